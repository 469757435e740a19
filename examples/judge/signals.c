/*
 * Signals. The handler only sets a flag and writes to a pipe, so the judge
 * stops at a point of its own choosing, and can clear up after itself.
 */
#include "judge.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/*
 * The signals that are not caught. Any other would end the judge, or wakes it.
 */
static const int LEFT_ALONE[] = {
    SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH, /* these end nothing */
    SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,           /* these mean a bug */
#ifdef SIGINFO
    SIGINFO, /* Ctrl-T, on macOS and the BSDs */
#endif
};

static int alarm_pipe[2];
static volatile sig_atomic_t stop_signal, suspended;

/*
 * The child is not reaped, so its number stays its own. macOS also reports one
 * that is only stopped, though it is not asked to.
 */
enum child_state child_state(pid_t pid)
{
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
        return NO_CHILD;
    bool ended = info.si_code == CLD_EXITED || info.si_code == CLD_KILLED ||
                 info.si_code == CLD_DUMPED;
    return info.si_pid != 0 && ended ? CHILD_ENDED : CHILD_RUNS;
}

/* Each run is a process group that is led by a child of the judge. */
static bool sent_by_entry(const siginfo_t *info)
{
    return info->si_code == SI_USER &&
           child_state(getpgid(info->si_pid)) != NO_CHILD;
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    int saved = errno;
    (void)context;
    if (number != SIGCHLD && !sent_by_entry(info)) {
        if (number == SIGCONT)
            suspended = true;
        else
            stop_signal = number;
    }
    (void)!write(alarm_pipe[1], "", 1);
    errno = saved;
}

/* A signal that the judge was told to ignore, as by nohup, stays ignored. */
static bool should_stop_judge(int number)
{
    struct sigaction old;
    for (size_t i = 0; i < COUNT(LEFT_ALONE); i++)
        if (number == LEFT_ALONE[i])
            return false;
    return sigaction(number, NULL, &old) == 0 && old.sa_handler != SIG_IGN;
}

void signals_catch(void)
{
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO};
    sigemptyset(&action.sa_mask);
    pipe_open(alarm_pipe);
    fcntl(alarm_pipe[1], F_SETFL, O_NONBLOCK);
    for (int number = 1; number < NSIG; number++)
        if (should_stop_judge(number))
            sigaction(number, &action, NULL);

    /* These two only wake the judge, so they must not cut a write short. */
    action.sa_flags |= SA_RESTART;
    sigaction(SIGCHLD, &action, NULL);
    sigaction(SIGCONT, &action, NULL);
    sigprocmask(SIG_SETMASK, &action.sa_mask, NULL);
}

int signals_alarm(void)
{
    return alarm_pipe[0];
}

void signals_clear_alarm(void)
{
    char alarms[BUFSIZ];
    (void)!read(alarm_pipe[0], alarms, sizeof alarms);
}

void signals_obey(void)
{
    if (stop_signal)
        die("stopped by a signal: %s", strsignal((int)stop_signal));
}

bool signals_suspended(void)
{
    if (!suspended)
        return false;
    suspended = false;
    return true;
}
