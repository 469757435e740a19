#include "shell.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

/* Only so that a hang fails the suite. */
enum { HANG_SECONDS = 300 };

static struct result latest;

static void start_shell(const char *command, int in, int out, int err)
{
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        signal(SIGPIPE, SIG_DFL); /* or `yes` would complain on stderr */
        dup2(in, STDIN_FILENO);
        dup2(out, STDOUT_FILENO);
        dup2(err, STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    alarm(HANG_SECONDS);
}

static int wait_for_shell(void)
{
    int status = 0;
    assert_true(wait(&status) > 0);
    alarm(0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void remove_scratch(void)
{
    start_shell("rm -rf \"$T\"", STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO);
    wait_for_shell();
}

static void prepare(void)
{
    static char scratch[] = "/tmp/unscramble-test-XXXXXX";
    if (!latest.out) {
        assert_non_null(mkdtemp(scratch));
        setenv("T", scratch, 1);
        atexit(remove_scratch);
    }
    free(latest.out);
    free(latest.err);
}

/* Close the file and return all that was left in it. */
static char *drain(FILE *file)
{
    char *text = NULL;
    size_t size = 0;
    FILE *copy = open_memstream(&text, &size);
    for (int byte; (byte = getc(file)) != EOF;)
        putc(byte, copy);
    fclose(copy);
    fclose(file);
    assert_int_equal(strlen(text), size); /* no program here prints a NUL */
    return text;
}

const struct result *run(const char *input, const char *format, ...)
{
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    assert_in_range(length, 1, sizeof command - 1);

    FILE *in = tmpfile();
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    fputs(input, in);
    rewind(in);
    prepare();
    start_shell(command, fileno(in), fileno(out), fileno(err));
    latest.status = wait_for_shell();
    fclose(in);
    rewind(out);
    rewind(err);
    latest.out = drain(out);
    latest.err = drain(err);
    return &latest;
}

const struct result *run_on_terminal(const char *input, const char *command)
{
    int keyboard = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(keyboard >= 0 && !grantpt(keyboard) && !unlockpt(keyboard));
    int terminal = open(ptsname(keyboard), O_RDWR | O_NOCTTY);
    struct termios modes;
    assert_int_equal(tcgetattr(terminal, &modes), 0);
    modes.c_lflag &= ~(tcflag_t)ECHO;
    modes.c_oflag &= ~(tcflag_t)OPOST;
    tcsetattr(terminal, TCSANOW, &modes);

    prepare();
    start_shell(command, terminal, terminal, terminal);
    close(terminal);
    assert_int_equal(write(keyboard, input, strlen(input)), strlen(input));
    latest.out = drain(fdopen(keyboard, "r"));
    latest.err = strdup("");
    latest.status = wait_for_shell();
    return &latest;
}

void build_variant(const char *script)
{
    assert_prints(run("",
                      "sed '%s' unscramble.c >\"$T/variant.c\" && "
                      "${CC:-cc} -o \"$T/variant\" \"$T/variant.c\"",
                      script),
                  0, "");
}

void check_contains(const char *text, const char *part, const char *file,
                    int line)
{
    if (!strstr(text, part)) {
        print_error("\"%s\" is not in \"%s\"\n", part, text);
        _fail(file, line);
    }
}

void check_prints(const struct result *result, int status, const char *out,
                  const char *file, int line)
{
    _assert_string_equal(result->err, "", file, line);
    _assert_string_equal(result->out, out, file, line);
    _assert_int_equal(result->status, status, file, line);
}

void check_trouble(const struct result *result, const char *cause,
                   const char *file, int line)
{
    check_contains(result->err, cause, file, line);
    _assert_string_equal(result->out, "", file, line);
    _assert_int_equal(result->status, 2, file, line);
}
