/* Run a program from outside, and say what it cost. */
#ifndef MEASURE_H
#define MEASURE_H

#define _DEFAULT_SOURCE /* for wait4 */

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct cost {
    double time, processor; /* in milliseconds */
    double memory;          /* in megabytes */
};

static inline void need(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "bench: %s failed\n", what);
        exit(2);
    }
}

static inline double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static inline double milliseconds(struct timeval time)
{
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

static inline struct cost measure(char *const argv[], FILE *out)
{
    posix_spawn_file_actions_t actions;
    struct rusage usage;
    pid_t child;
    int status;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    double start = now();
    need(!posix_spawnp(&child, argv[0], &actions, NULL, argv, (char *[]){NULL}),
         argv[0]);
    need(wait4(child, &status, 0, &usage) == child && status == 0, argv[0]);
    struct cost cost = {.time = now() - start,
                        .processor = milliseconds(usage.ru_utime) +
                                     milliseconds(usage.ru_stime),
                        .memory = (double)usage.ru_maxrss / 1024};
    posix_spawn_file_actions_destroy(&actions);
    return cost;
}

static inline FILE *open_file(const char *path, const char *mode)
{
    FILE *file = path ? fopen(path, mode) : tmpfile();
    need(file != NULL, path ? path : "tmpfile");
    return file;
}

static inline int compare(const void *one, const void *other)
{
    double difference = *(const double *)one - *(const double *)other;
    return (difference > 0) - (difference < 0);
}

static inline double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

#endif
