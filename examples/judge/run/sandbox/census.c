/*
 * A look at the processes of each run, through /proc. The kernel's own limits
 * will not do: that on processes does not bind root, and those on memory count
 * what is reserved, whether or not it is used.
 */
#include "private.h"

#ifdef ARCHITECTURE

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { STATUS_SIZE = 8192, COMPARE_MEMORY = 1 };

/* What the kernel says of a process. It is empty if that has gone. */
static struct bytes process_read(pid_t pid, const char *file)
{
    struct bytes text = {0};
    char *path = string_print("/proc/%d/%s", (int)pid, file);
    file_read(path, STATUS_SIZE, &text);
    free(path);
    return text;
}

/* `label` starts with a newline, which no process's name can fake. */
static uint64_t status_number(struct bytes status, const char *label)
{
    const char *line = strstr(bytes_text(status), label);
    return line ? strtoull(line + strlen(label), NULL, 10) : 0;
}

static pid_t related_process(pid_t pid, const char *label)
{
    struct bytes status = process_read(pid, "status");
    pid_t related = (pid_t)status_number(status, label);
    bytes_free(&status);
    return related;
}

pid_t census_process_of(pid_t thread)
{
    return related_process(thread, "\nTgid:");
}

/* 0 after the last. */
static pid_t next_process(DIR *processes)
{
    for (const struct dirent *item = readdir(processes); item;
         item = readdir(processes)) {
        long pid = strtol(item->d_name, NULL, 10);
        if (pid > 0)
            return (pid_t)pid;
    }
    return 0;
}

static pid_t last_thread(pid_t pid)
{
    char *path = string_print("/proc/%d/task", (int)pid);
    DIR *threads = opendir(path);
    pid_t last = pid;
    free(path);
    if (threads) {
        for (pid_t next = next_process(threads); next;
             next = next_process(threads))
            last = next;
        closedir(threads);
    }
    return last;
}

/* A process, as its status shows it. Sizes are in kilobytes. */
struct process {
    pid_t thread; /* one that still runs */
    pid_t parent;
    uint64_t threads;
    uint64_t size; /* what has been swapped out still counts */
    uint64_t peak;
};

static struct process thread_look(pid_t thread)
{
    struct bytes status = process_read(thread, "status");
    struct process process = {.thread = thread,
                              .parent = (pid_t)status_number(status, "\nPPid:"),
                              .threads = status_number(status, "\nThreads:"),
                              .size = status_number(status, "\nVmRSS:") +
                                      status_number(status, "\nVmSwap:"),
                              .peak = status_number(status, "\nVmHWM:")};
    bytes_free(&status);
    return process;
}

/* Once the first thread has ended, only the others show the memory. */
static struct process process_look(pid_t pid)
{
    struct process process = thread_look(pid);
    if (process.threads > 1 && process.peak == 0)
        return thread_look(last_thread(pid));
    return process;
}

uint64_t census_own_kilobytes(void)
{
    return process_look(getpid()).peak;
}

static void census_add(struct census *census, pid_t pid)
{
    struct process process = process_look(pid);
    census->processes++;
    census->tasks += process.threads;
    census->sum += process.size;
    if (process.peak > census->peak)
        census->peak = process.peak;
}

/*
 * It ends at the first run with too many tasks, which is to be killed at once.
 */
void census_take(struct census *census, size_t count)
{
    DIR *processes = opendir("/proc");
    bool is_urgent = false;
    if (!processes)
        return;
    for (pid_t pid = next_process(processes); pid && !is_urgent;
         pid = next_process(processes)) {
        pid_t group = getpgid(pid);
        for (size_t i = 0; i < count; i++) {
            if (census[i].group == group) {
                census_add(&census[i], pid);
                is_urgent = census[i].tasks > MAX_TASKS;
            }
        }
    }
    closedir(processes);
}

/*
 * Its size, with each page split among all who have it. Until its exec, a child
 * of vfork is in its parent's memory, and adds none. A process that hides its
 * pages has them all counted.
 */
static uint64_t process_portion(pid_t pid)
{
    struct process process = process_look(pid);
    if (syscall(SYS_kcmp, process.thread, process.parent, COMPARE_MEMORY, 0,
                0) == 0)
        return 0;
    struct bytes pages = process_read(process.thread, "smaps_rollup");
    uint64_t portion =
        status_number(pages, "\nPss:") + status_number(pages, "\nSwapPss:");
    if (pages.size == 0)
        portion = process_look(pid).size;
    bytes_free(&pages);
    return portion;
}

/* The kernel walks every page for this, so it is slower than a census. */
uint64_t census_kilobytes(pid_t group)
{
    uint64_t kilobytes = 0;
    DIR *processes = opendir("/proc");
    if (!processes)
        return 0;
    for (pid_t pid = next_process(processes); pid;
         pid = next_process(processes))
        if (getpgid(pid) == group)
            kilobytes += process_portion(pid);
    closedir(processes);
    return kilobytes;
}

static bool descends_from(pid_t pid, pid_t head)
{
    for (int generation = 0; pid > 1 && generation < MAX_TASKS; generation++) {
        if (pid == head)
            return true;
        pid = related_process(pid, "\nPPid:");
    }
    return false;
}

/* All are found before any is signalled, since an orphan shows no descent. */
void census_signal_family(pid_t group, pid_t head, int number)
{
    pid_t family[MAX_TASKS];
    size_t count = 0;
    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    for (pid_t pid = next_process(processes); pid && count < MAX_TASKS;
         pid = next_process(processes))
        if (getpgid(pid) == group && descends_from(pid, head))
            family[count++] = pid;
    closedir(processes);
    for (size_t i = 0; i < count; i++)
        kill(family[i], number);
}

#endif
