/*
 * A seccomp filter, for what Landlock does not cover. It is a table of rules,
 * of which the first that matches a system call decides.
 */
#include "private.h"

#ifdef ARCHITECTURE

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#define ALLOW 0x7FFF0000U
#define END_BY_SIGSYS 0x80000000U
#define ASK_BROKER 0x7FC00000U
#define FAIL(error) (0x00050000U | (error))
#define IGNORE FAIL(0) /* the call does nothing, and succeeds */
#define ALL_BITS 0xFFFFFFFFU
#define SIGN_BIT 0x80000000U

/* From Linux 5.1 on, calls have the same numbers on every processor. */
enum { FIRST_NEW_CALL = 424, CLOSE_RANGE = 436, FACCESSAT2 = 439 };

enum { KEEP_SIZE = 1, PUNCH_HOLE = 2 }; /* modes of fallocate */

struct rule {
    uint32_t call;
    uint32_t action;
    /* Unless the mask is 0, it depends on these bits of an argument. */
    uint32_t argument, mask, value;
    bool unless_equal; /* it matches if they have any other value */
    bool high_half;    /* they are of the argument's upper 32 bits */
};

/* clang-format off */
#define ALWAYS(call, action) {call, action, 0, 0, 0, false, false}
#define IF_BITS(call, argument, mask, value, action) {call, action, argument, mask, value, false, false}
#define IF_EQUAL(call, argument, value, action) IF_BITS(call, argument, ALL_BITS, value, action)
#define UNLESS_EQUAL(call, argument, value, action) {call, action, argument, ALL_BITS, value, true, false}

/* `limit` is a power of two. */
#define UNLESS_BELOW(call, argument, limit, action) \
    {call, action, argument, ~((limit) - 1U), 0, true, false}, \
    {call, action, argument, ALL_BITS, 0, true, true}

/* A process may do it to itself. For any other, the broker decides. */
#define ON_OWN_PROCESSES(call) IF_EQUAL(call, 0, 0, ALLOW), ALWAYS(call, ASK_BROKER)

static const struct rule RULES[] = {
    /* A pair of streams leads nowhere, but a datagram can be sent anywhere. */
    ALWAYS(SYS_socket, FAIL(EACCES)),
    ALWAYS(SYS_bind, FAIL(EACCES)),
    ALWAYS(SYS_listen, FAIL(EACCES)),
    ALWAYS(SYS_connect, FAIL(EACCES)),
    IF_BITS(SYS_socketpair, 1, 0xE, SOCK_DGRAM, FAIL(EACCES)), /* or SOCK_RAW */
    IF_EQUAL(SYS_socketpair, 0, AF_UNIX, ALLOW),
    ALWAYS(SYS_socketpair, FAIL(EACCES)),

    /* A run is killed as one process group, which no process may leave. */
    ALWAYS(SYS_setsid, ASK_BROKER),
    ALWAYS(SYS_setpgid, ASK_BROKER),

    /* Other processes. */
    ON_OWN_PROCESSES(SYS_prlimit64),
    ON_OWN_PROCESSES(SYS_sched_setaffinity),
    ON_OWN_PROCESSES(SYS_sched_setattr),
    ON_OWN_PROCESSES(SYS_sched_setparam),
    ON_OWN_PROCESSES(SYS_sched_setscheduler),
    ALWAYS(SYS_setpriority, IGNORE),
    ALWAYS(SYS_ioprio_set, IGNORE),
    IF_EQUAL(SYS_fcntl, 1, F_SETOWN, FAIL(EPERM)),
    IF_EQUAL(SYS_fcntl, 1, F_SETOWN_EX, FAIL(EPERM)),
    IF_EQUAL(SYS_fcntl, 1, F_SETLEASE, FAIL(EPERM)),

    /*
     * Room that is set aside beyond a file's end would pass the limit on its size.
     * Nothing shows whether it was, so a fair amount is only said to be.
     */
    IF_EQUAL(SYS_fallocate, 1, 0, ALLOW),
    IF_EQUAL(SYS_fallocate, 1, KEEP_SIZE | PUNCH_HOLE, ALLOW),
    UNLESS_EQUAL(SYS_fallocate, 1, KEEP_SIZE, FAIL(ENOTSUP)),
    UNLESS_BELOW(SYS_fallocate, 3, MAX_FILE_MEGABYTES * MEGABYTE, FAIL(EFBIG)),
    ALWAYS(SYS_fallocate, IGNORE),

    /* A file's attributes. */
    ALWAYS(SYS_setxattr, FAIL(ENOTSUP)),
    ALWAYS(SYS_lsetxattr, FAIL(ENOTSUP)),
    ALWAYS(SYS_fsetxattr, FAIL(ENOTSUP)),
    ALWAYS(SYS_removexattr, FAIL(ENOTSUP)),
    ALWAYS(SYS_lremovexattr, FAIL(ENOTSUP)),
    ALWAYS(SYS_fremovexattr, FAIL(ENOTSUP)),
    IF_BITS(SYS_ioctl, 1, 0xFF00, 'T' << 8, ALLOW), /* the requests of a terminal or a pipe */
    ALWAYS(SYS_ioctl, FAIL(ENOTTY)),

    /* What the kernel keeps for all processes, and after a run has ended. */
    ALWAYS(SYS_shmget, FAIL(ENOSYS)),
    ALWAYS(SYS_shmat, FAIL(ENOSYS)),
    ALWAYS(SYS_shmctl, FAIL(ENOSYS)),
    ALWAYS(SYS_semget, FAIL(ENOSYS)),
    ALWAYS(SYS_semop, FAIL(ENOSYS)),
    ALWAYS(SYS_semtimedop, FAIL(ENOSYS)),
    ALWAYS(SYS_semctl, FAIL(ENOSYS)),
    ALWAYS(SYS_msgget, FAIL(ENOSYS)),
    ALWAYS(SYS_msgsnd, FAIL(ENOSYS)),
    ALWAYS(SYS_msgrcv, FAIL(ENOSYS)),
    ALWAYS(SYS_msgctl, FAIL(ENOSYS)),
    ALWAYS(SYS_mq_open, FAIL(ENOSYS)),
    ALWAYS(SYS_mq_unlink, FAIL(ENOSYS)),
    ALWAYS(SYS_add_key, FAIL(ENOSYS)),
    ALWAYS(SYS_request_key, FAIL(ENOSYS)),
    ALWAYS(SYS_keyctl, FAIL(ENOSYS)),

    /* Watching the rest of the machine, and gaining privileges. */
    ALWAYS(SYS_inotify_add_watch, FAIL(ENOSYS)),
    ALWAYS(SYS_fanotify_init, FAIL(ENOSYS)),
    ALWAYS(SYS_syslog, FAIL(EPERM)),
    ALWAYS(SYS_perf_event_open, FAIL(EPERM)),
    ALWAYS(SYS_bpf, FAIL(EPERM)),
    ALWAYS(SYS_unshare, FAIL(EPERM)),
    IF_BITS(SYS_clone, 0, CLONE_NEWUSER, CLONE_NEWUSER, FAIL(EPERM)),
};

/* These come before RULES. Landlock says where a socket may be made. */
static const struct rule OWN_SOCKET_RULES[] = {
    IF_BITS(SYS_socket, 1, 0xE, SOCK_DGRAM, FAIL(EACCES)),
    IF_EQUAL(SYS_socket, 0, AF_UNIX, ALLOW),
    ALWAYS(SYS_bind, ALLOW),
    ALWAYS(SYS_listen, ASK_BROKER),
    ALWAYS(SYS_connect, ASK_BROKER),
};

/* One grid's process must leave nothing in the server for the next. */
static const struct rule SERVER_RULES[] = {
    ALWAYS(SYS_ptrace, FAIL(EPERM)),
    ALWAYS(SYS_process_vm_writev, FAIL(EPERM)),
};

/* With no namespace, no read-only mount guards a file's mode, owner and times. */
static const struct rule UNGUARDED_FILE_RULES[] = {
    ALWAYS(SYS_fchmod, ASK_BROKER),
    ALWAYS(SYS_fchmodat, ASK_BROKER),
    ALWAYS(SYS_utimensat, ASK_BROKER),
    ALWAYS(SYS_fchown, ASK_BROKER),
    ALWAYS(SYS_fchownat, ASK_BROKER),
#ifdef SYS_chmod /* only x86-64 has these older calls */
    ALWAYS(SYS_chown, ASK_BROKER),
    ALWAYS(SYS_lchown, ASK_BROKER),
    ALWAYS(SYS_chmod, ASK_BROKER),
    ALWAYS(SYS_utime, FAIL(EPERM)),
    ALWAYS(SYS_utimes, FAIL(EPERM)),
    ALWAYS(SYS_futimesat, FAIL(EPERM)),
#endif
};

/*
 * Programs do without the calls that an old kernel lacks. So all other new calls
 * fail as if it did: io_uring, the pidfd calls, and whatever is added in future.
 */
static const struct rule NEW_CALL_RULES[] = {
    ALWAYS(CLOSE_RANGE, ALLOW),
    ALWAYS(FACCESSAT2, ALLOW),
};

/* Landlock guards the target. Only the broker knows what a group stands for. */
static const struct rule GUARDED_SIGNAL_RULES[] = {
    IF_EQUAL(SYS_kill, 0, 0, ASK_BROKER),
    IF_BITS(SYS_kill, 0, SIGN_BIT, SIGN_BIT, ASK_BROKER),
};

static const struct rule UNGUARDED_SIGNAL_RULES[] = {
    ALWAYS(SYS_kill, ASK_BROKER),
    ALWAYS(SYS_tkill, ASK_BROKER),
    ALWAYS(SYS_tgkill, ASK_BROKER),
    ALWAYS(SYS_rt_sigqueueinfo, ASK_BROKER),
    ALWAYS(SYS_rt_tgsigqueueinfo, ASK_BROKER),
};

/* O_TRUNC empties a file even if it is not opened for writing. */
#define TRUNCATING_OPEN(call, flags) \
    IF_BITS(call, flags, O_TRUNC | 3, O_TRUNC | O_RDONLY, FAIL(EACCES)), \
    IF_BITS(call, flags, O_TRUNC | 3, O_TRUNC | 3, FAIL(EACCES))

static const struct rule UNGUARDED_TRUNCATION_RULES[] = {
    ALWAYS(SYS_truncate, ASK_BROKER),
    TRUNCATING_OPEN(SYS_openat, 2),
#ifdef SYS_open
    TRUNCATING_OPEN(SYS_open, 1),
#endif
};
/* clang-format on */

/* ==== From rules to the kernel's code ===================================== */

enum opcode {
    LOAD = 0x20,
    AND = 0x54,
    IF_SAME = 0x15,
    IF_AT_LEAST = 0x35,
    RETURN = 0x06,
};

/* Where a call's parts are loaded from. An argument takes eight bytes. */
enum { CALL_AT = 0, ARCHITECTURE_AT = 4, ARGUMENTS_AT = 16 };

enum { SET_FILTER = 1, NEW_LISTENER = 1 << 3, WAIT_THROUGH_SIGNALS = 1 << 5 };
enum {
    MAX_RULES = COUNT(RULES) + COUNT(SERVER_RULES) + COUNT(OWN_SOCKET_RULES) +
                COUNT(UNGUARDED_FILE_RULES) + COUNT(UNGUARDED_SIGNAL_RULES) +
                COUNT(UNGUARDED_TRUNCATION_RULES),
    RULE_STEPS = 6,
    FEW_RULES = 8,
};

_Static_assert((RULE_STEPS + 2) * MAX_RULES <= MAX_STEPS, "the filter fits");

static struct step *add_step(struct filter *filter, enum opcode opcode,
                             uint32_t operand)
{
    struct step *step = &filter->code[filter->steps++];
    *step = (struct step){.opcode = (uint16_t)opcode, .operand = operand};
    return step;
}

/* If the test fails, so many steps are skipped. */
static void add_test(struct filter *filter, enum opcode opcode,
                     uint32_t operand, uint8_t skipped)
{
    add_step(filter, opcode, operand)->skip_if_false = skipped;
}

/* The call's number is loaded both before and after. */
static void add_rule(struct filter *filter, const struct rule *rule)
{
    if (rule->mask == 0) {
        add_test(filter, IF_SAME, rule->call, 1);
        add_step(filter, RETURN, rule->action);
        return;
    }
    add_test(filter, IF_SAME, rule->call, RULE_STEPS - 1);
    add_step(filter, LOAD,
             ARGUMENTS_AT + 8 * rule->argument + (rule->high_half ? 4 : 0));
    add_step(filter, AND, rule->mask);
    if (rule->unless_equal)
        add_step(filter, IF_SAME, rule->value)->skip_if_true = 1;
    else
        add_test(filter, IF_SAME, rule->value, 1);
    add_step(filter, RETURN, rule->action);
    add_step(filter, LOAD, CALL_AT);
}

static void add_rules(struct filter *filter, const struct rule *rules,
                      size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_rule(filter, &rules[i]);
}

/*
 * For each run the kernel tries the filter on every call, so a plain list would
 * take longer than a quick entry does. This halves the rules, which are sorted
 * by call, until few are left.
 */
static void add_search(struct filter *filter, const struct rule *rules,
                       size_t count)
{
    if (count <= FEW_RULES) {
        add_rules(filter, rules, count);
        add_step(filter, RETURN, ALLOW);
        return;
    }
    size_t half = count / 2;
    while (rules[half - 1].call == rules[half].call)
        half--;
    struct step *test = add_step(filter, IF_AT_LEAST, rules[half].call);
    int start = filter->steps;
    add_search(filter, rules, half);
    if (filter->steps - start > UINT8_MAX)
        die("bug: the filter has too many rules");
    test->skip_if_true = (uint8_t)(filter->steps - start);
    add_search(filter, rules + half, count - half);
}

struct sorted_rules {
    struct rule rule[MAX_RULES];
    size_t count;
};

/* The rules for one call keep their order. */
static void sort_in(struct sorted_rules *sorted, const struct rule *rules,
                    size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t place = sorted->count++;
        for (; place > 0 && sorted->rule[place - 1].call > rules[i].call;
             place--)
            sorted->rule[place] = sorted->rule[place - 1];
        sorted->rule[place] = rules[i];
    }
}

void filter_make(struct filter *filter, int landlock,
                 const struct cage_plan *plan)
{
    struct sorted_rules sorted = {.count = 0};
    if (plan->has_server)
        sort_in(&sorted, SERVER_RULES, COUNT(SERVER_RULES));
    if (plan->own.count > 0)
        sort_in(&sorted, OWN_SOCKET_RULES, COUNT(OWN_SOCKET_RULES));
    sort_in(&sorted, RULES, COUNT(RULES));
    if (landlock >= SIGNALLING_VERSION)
        sort_in(&sorted, GUARDED_SIGNAL_RULES, COUNT(GUARDED_SIGNAL_RULES));
    else
        sort_in(&sorted, UNGUARDED_SIGNAL_RULES, COUNT(UNGUARDED_SIGNAL_RULES));
    if (plan->grafts == 0)
        sort_in(&sorted, UNGUARDED_FILE_RULES, COUNT(UNGUARDED_FILE_RULES));
    if (plan->grafts == 0 && landlock < TRUNCATING_VERSION)
        sort_in(&sorted, UNGUARDED_TRUNCATION_RULES,
                COUNT(UNGUARDED_TRUNCATION_RULES));

    add_step(filter, LOAD, ARCHITECTURE_AT);
    add_step(filter, IF_SAME, ARCHITECTURE)->skip_if_true = 1;
    add_step(filter, RETURN, END_BY_SIGSYS); /* a 32-bit call; see lacks.c */
    add_step(filter, LOAD, CALL_AT);
    add_rules(filter, NEW_CALL_RULES, COUNT(NEW_CALL_RULES));
    add_test(filter, IF_AT_LEAST, FIRST_NEW_CALL, 1);
    add_step(filter, RETURN, FAIL(ENOSYS));
    add_search(filter, sorted.rule, sorted.count);
}

/*
 * A signal must not cut short a call that the broker has heard. Linux can see
 * to that from 5.19 on, and before then refuses to be asked.
 */
bool filter_enter(const struct filter *filter, int *listener)
{
    struct {
        unsigned short steps;
        const struct step *code;
    } program = {filter->steps, filter->code};
    *listener = -1;
    if (!filter->listens)
        return syscall(SYS_seccomp, SET_FILTER, 0, &program) == 0;
    *listener = (int)syscall(SYS_seccomp, SET_FILTER,
                             NEW_LISTENER | WAIT_THROUGH_SIGNALS, &program);
    if (*listener < 0 && errno == EINVAL)
        *listener =
            (int)syscall(SYS_seccomp, SET_FILTER, NEW_LISTENER, &program);
    return *listener >= 0;
}

#endif
