/*
 * Signals. The handler only sets a flag and writes to a pipe, so the judge
 * stops at a point of its own choosing, and can clear up after itself. Only a
 * signal that suspends it is obeyed at once.
 */
#include "private.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* These are not caught. Any other would end, suspend or wake the judge. */
static const int LEFT_ALONE[] = {
    SIGURG,  SIGWINCH,                 /* these end nothing */
    SIGSEGV, SIGBUS,   SIGFPE, SIGILL, /* these mean a bug */
#ifdef SIGINFO
    SIGINFO, /* Ctrl-T, on macOS and the BSDs */
#endif
};

/* A handler takes no argument of ours, so what it touches is static. */
static pid_t judge;
static int alarm_pipe[2];
static struct keeper *volatile watched_keeper;
static volatile sig_atomic_t stop_signal, suspended;

/*
 * Under --allow-all, an entry can signal the judge. Each run is a process group
 * that is led by a child of the judge, and that child is not reaped here.
 */
static bool sent_by_entry(const siginfo_t *info)
{
    siginfo_t child;
    return (info->si_code == SI_USER || info->si_code == SI_QUEUE) &&
           waitid(P_PID, (id_t)getpgid(info->si_pid), &child,
                  WEXITED | WNOHANG | WNOWAIT) == 0;
}

static bool suspends(int number)
{
    return number == SIGTSTP || number == SIGTTIN || number == SIGTTOU;
}

static void signal_runs(int number)
{
    if (watched_keeper)
        keeper_signal_groups(watched_keeper, number);
}

/* Take the signal's usual effect, and suspend the runs for as long. */
static void suspend_with_runs(int number)
{
    struct sigaction usual = {.sa_handler = SIG_DFL};
    struct sigaction ours;
    sigset_t just_this;
    sigemptyset(&just_this);
    sigaddset(&just_this, number);

    signal_runs(SIGSTOP);
    sigaction(number, &usual, &ours);
    sigprocmask(SIG_UNBLOCK, &just_this, NULL);
    raise(number);
    sigaction(number, &ours, NULL);
    signal_runs(SIGCONT);
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    int saved = errno;
    (void)context;
    if (getpid() != judge) /* a child that has yet to become its command */
        return;
    if (number != SIGCHLD && !sent_by_entry(info)) {
        if (suspends(number))
            suspend_with_runs(number);
        if (suspends(number) || number == SIGCONT)
            suspended = true;
        else
            stop_signal = number;
    }
    (void)!write(alarm_pipe[1], "", 1);
    errno = saved;
}

static bool is_ignored(int number)
{
    struct sigaction old;
    return sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_IGN;
}

/* A signal that the judge was told to ignore, as by nohup, stays ignored. */
static bool should_catch(int number)
{
    if (number == SIGCHLD || number == SIGCONT)
        return true;
    for (size_t i = 0; i < COUNT(LEFT_ALONE); i++)
        if (number == LEFT_ALONE[i])
            return false;
    return !is_ignored(number);
}

static void on_exit_clear_up(void)
{
    if (watched_keeper)
        keeper_dismiss(watched_keeper);
}

/* Its runs are suspended with the judge. If that dies, it is dismissed. */
void signals_watch(struct keeper *keeper)
{
    watched_keeper = keeper;
}

/* A signal that does not end the judge must not cut a write short. */
void signals_catch(sigset_t *ignored)
{
    struct sigaction action = {.sa_sigaction = on_signal};
    sigemptyset(&action.sa_mask);
    sigemptyset(ignored);
    judge = getpid();
    pipe_open(alarm_pipe);
    fcntl(alarm_pipe[1], F_SETFL, O_NONBLOCK);
    for (int number = 1; number < NSIG; number++) {
        bool goes_on =
            number == SIGCHLD || number == SIGCONT || suspends(number);
        action.sa_flags = goes_on ? SA_SIGINFO | SA_RESTART : SA_SIGINFO;
        if (should_catch(number))
            sigaction(number, &action, NULL);
        else if (is_ignored(number))
            sigaddset(ignored, number);
    }
    sigprocmask(SIG_SETMASK, &action.sa_mask, NULL);
    atexit(on_exit_clear_up);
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
