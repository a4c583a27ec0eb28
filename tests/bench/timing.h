/* Clocks and child processes for the benchmarks. */
#ifndef KIBITZER_TESTS_BENCH_TIMING_H
#define KIBITZER_TESTS_BENCH_TIMING_H

#include <stdbool.h>

/* CPU seconds used by this process. */
double cpu_now(void);
/* Sorts the values. */
double median(double *values, int count);

struct usage {
    double wall, cpu; /* seconds */
    double peak_megabytes;
};
/* Runs a program with its output thrown away, and ends the benchmark if it fails. */
struct usage run_program(const char *const *arguments);
/* Likewise, with its output in a file. */
struct usage run_program_into(const char *const *arguments, const char *path);
/* In a child process. */
_Noreturn void become_program(const char *const *arguments);

#endif
