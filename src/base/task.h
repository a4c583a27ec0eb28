/* What long work shares with whoever waits for it: a way to stop it, and how far it has got. */
#ifndef KIBITZER_BASE_TASK_H
#define KIBITZER_BASE_TASK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Starts as {0}. Every function accepts NULL, for work that nobody watches. */
struct task {
    atomic_bool cancelled;
    _Atomic uint64_t done;
    _Atomic uint64_t total;    /* 0 while unknown */
    double deadline;           /* on clock_now; 0 for none */
    const struct task *parent; /* stopping that stops this too */
};

/* Safe in a signal handler. */
void task_cancel(struct task *task);
bool task_stopped(const struct task *task);
void task_progress(struct task *task, uint64_t done, uint64_t total);

/* Seconds on the monotonic clock. */
double clock_now(void);
/* Nanoseconds since 1970, for what other runs of the program will read. */
int64_t clock_date(void);

#endif
