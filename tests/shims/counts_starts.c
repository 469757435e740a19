/* The judge adds a byte to the file $STARTS for each process that it starts. */
#define _GNU_SOURCE

#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

/* It makes a pair of sockets to hear from each. */
int socketpair(int family, int kind, int protocol, int ends[2])
{
    const char *path = getenv("STARTS");
    if (path) {
        int fd = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);
        (void)!write(fd, "+", 1);
        close(fd);
    }
    return (int)syscall(SYS_socketpair, family, kind, protocol, ends);
}
