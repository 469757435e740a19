/* As on macOS, waitid reports a stopped child though it is not asked to. */
#define _GNU_SOURCE

#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

int waitid(idtype_t type, id_t id, siginfo_t *info, int options)
{
    return (int)syscall(SYS_waitid, type, id, info, options | WSTOPPED, NULL);
}
