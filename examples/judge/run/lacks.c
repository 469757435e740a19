/*
 * What a confined run lacks on this system, though a plain machine has it. An
 * entry whose error shows that it needed such a thing is not to blame.
 */
#include "private.h"

/* A line that says both, in either order. */
#define DENIED(path)                                                           \
    path "[^\n]*[Pp]ermission denied|[Pp]ermission denied[^\n]*" path

#define TEMPORARY_FILE "(/tmp|/var/tmp|/dev/shm)(/[^/ \n]*)?([':\" \n]|$)"

static const struct lack NO_NAMESPACE = {
    .remark = "Entries had no /tmp of their own, since this system allows no "
              "mount namespace.",
    .excuse = "it needs a /tmp, a /dev/shm or a user's name of its own, and "
              "this system allows no mount namespace",
    .sign = DENIED(
        TEMPORARY_FILE) "|SemLock|forkserver|(sem_open|shm_open|tmpfile)[:(]"
                        "|unable to generate a unique filename"
                        "|cannot find name for user|getpwuid"
                        "|uv_os_get_passwd|No username set"};

static const struct lack NO_LISTENER = {
    .remark = "Entries could not make every call on their own processes, since "
              "this system's seccomp listener is taken.",
    .excuse = "it needs a call that the judge cannot serve, since this "
              "system's seccomp listener is taken",
    .sign = "[Ff]unction not implemented|ENOSYS"};

/* Landlock's rules are settled before the first process starts any other. */
static const struct lack PART_OF_PROC = {
    .excuse = "it needs more of /proc than an entry may read; see --allow-read",
    .sign = DENIED("/proc/(self|thread-self)/")};

/* The filter knows only the numbers of 64-bit calls, and ends any other. */
static const struct lack NO_32_BITS = {
    .excuse = "it makes 32-bit system calls, which the judge cannot confine",
    .sign = "Bad system call|[(]signal SYS[)]"};

bool outcome_shows_lack(const struct outcome *outcome, const struct lack *lack)
{
    char ending[CAUSE_SIZE];
    outcome_describe(outcome, ending);
    return text_matches(bytes_text(outcome->err), lack->sign) ||
           text_matches(ending, lack->sign);
}

/* Return how many there are. */
size_t site_lacks(const struct site *site, const struct lack *lack[MAX_LACKS])
{
    const struct allowances *allow = site->access->allow;
    size_t count = 0;
    if (allow->all)
        return 0;
    if (site->temporary.count == 0 && !set_holds(allow->write, "/tmp"))
        lack[count++] = &NO_NAMESPACE;
    if (!site->sandbox.has_listener)
        lack[count++] = &NO_LISTENER;
    lack[count++] = &PART_OF_PROC;
    lack[count++] = &NO_32_BITS;
    return count;
}
