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
#include <unistd.h>

enum { STATUS_SIZE = 8192 };

/* What the kernel says of a process. It is empty if that has gone. */
static struct bytes status_read(pid_t pid)
{
    struct bytes status = {0};
    char path[sizeof "/proc/-2147483648/status"];
    snprintf(path, sizeof path, "/proc/%d/status", (int)pid);
    file_read(path, STATUS_SIZE, &status);
    return status;
}

/* `label` starts with a newline, which no process's name can fake. */
static uint64_t status_number(struct bytes status, const char *label)
{
    const char *line = strstr(bytes_text(status), label);
    return line ? strtoull(line + strlen(label), NULL, 10) : 0;
}

static pid_t related_process(pid_t pid, const char *label)
{
    struct bytes status = status_read(pid);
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

/* Once the first thread has ended, only the others show the memory. */
static struct bytes status_of_last_thread(pid_t pid)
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
    return status_read(last);
}

/* What has been swapped out still counts. */
static uint64_t status_kilobytes(struct bytes status)
{
    uint64_t peak = status_number(status, "\nVmHWM:");
    uint64_t now =
        status_number(status, "\nVmRSS:") + status_number(status, "\nVmSwap:");
    return now > peak ? now : peak;
}

uint64_t census_own_kilobytes(void)
{
    struct bytes status = status_read(getpid());
    uint64_t kilobytes = status_kilobytes(status);
    bytes_free(&status);
    return kilobytes;
}

static void census_add(struct census *census, pid_t pid)
{
    struct bytes status = status_read(pid);
    uint64_t threads = status_number(status, "\nThreads:");
    if (threads > 1 && status_kilobytes(status) == 0) {
        bytes_free(&status);
        status = status_of_last_thread(pid);
    }
    census->processes++;
    census->tasks += threads;
    if (status_kilobytes(status) > census->kilobytes)
        census->kilobytes = status_kilobytes(status);
    bytes_free(&status);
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
