/* clang-format off */
/*
 * What a shell cannot attempt by itself. The status is 0 if it worked.
 *
 *     attempt listen PATH     wait on a new socket there
 *     attempt connect PATH    connect to such a socket
 *     attempt port            connect to a loopback port that it has just opened
 *     attempt nameless        listen on a socket that is in no folder
 *     attempt pair            make a pair of sockets
 *     attempt truncate PATH   empty a file without opening it
 *     attempt open PATH       empty a file by opening it for reading
 *     attempt escape PATH     leave a child in a new session, and write its pid there
 *     attempt crowd           have 1,100 processes, for two seconds
 */
/* clang-format on */
#define _DEFAULT_SOURCE

#include <fcntl.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static bool use_socket(const char *path, bool listens)
{
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    struct sockaddr *address = (struct sockaddr *)&name;
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    snprintf(name.sun_path, sizeof name.sun_path, "%s", path);
    if (!listens)
        return connect(fd, address, sizeof name) == 0;
    if (bind(fd, address, sizeof name) != 0 || listen(fd, 99) != 0)
        return false;
    puts("listening");
    fflush(stdout);
    return sleep(200) == 0;
}

static bool use_own_port(void)
{
    struct sockaddr_in name = {.sin_family = AF_INET,
                               .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct sockaddr *address = (struct sockaddr *)&name;
    socklen_t size = sizeof name;
    int server = socket(AF_INET, SOCK_STREAM, 0);
    return bind(server, address, size) == 0 && listen(server, 1) == 0 &&
           getsockname(server, address, &size) == 0 &&
           connect(socket(AF_INET, SOCK_STREAM, 0), address, size) == 0;
}

/* Given no name, the kernel chooses one. */
static bool use_nameless_socket(void)
{
    struct sockaddr address = {.sa_family = AF_UNIX};
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    return bind(fd, &address, sizeof address.sa_family) == 0 &&
           listen(fd, 1) == 0;
}

static bool escape(const char *path)
{
    int ends[2];
    char byte;
    if (pipe(ends) != 0)
        return false;
    if (fork() == 0) {
        setsid();
        FILE *file = fopen(path, "w");
        fprintf(file, "%d\n", (int)getpid());
        fclose(file);
        close(ends[1]);
        sleep(200);
    }
    close(ends[1]);
    return read(ends[0], &byte, 1) == 0;
}

static bool crowd(void)
{
    for (int i = 0; i < 1100; i++) {
        pid_t child = fork();
        if (child == 0)
            _exit((int)sleep(200));
        if (child < 0)
            return false;
    }
    return sleep(2) == 0;
}

static bool attempt(const char *act, const char *path)
{
    int ends[2];
    if (strcmp(act, "listen") == 0 || strcmp(act, "connect") == 0)
        return use_socket(path, strcmp(act, "listen") == 0);
    if (strcmp(act, "port") == 0)
        return use_own_port();
    if (strcmp(act, "nameless") == 0)
        return use_nameless_socket();
    if (strcmp(act, "pair") == 0)
        return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0;
    if (strcmp(act, "truncate") == 0)
        return truncate(path, 0) == 0;
    if (strcmp(act, "open") == 0)
        return open(path, O_RDONLY | O_TRUNC) >= 0;
    if (strcmp(act, "escape") == 0)
        return escape(path);
    return strcmp(act, "crowd") == 0 && crowd();
}

int main(int argc, char **argv)
{
    return argc < 2 || !attempt(argv[1], argv[argc - 1]);
}
