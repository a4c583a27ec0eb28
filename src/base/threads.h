/* Threads. Work goes on, more slowly, when some of them cannot be started. */
#ifndef KIBITZER_BASE_THREADS_H
#define KIBITZER_BASE_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

enum { MAX_THREADS = 256 };

/* The new thread has every signal blocked, so that they all reach the main thread. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

/* A condition whose timed waits use clock_now. The wait is false once the deadline has passed. */
void condition_init(pthread_cond_t *condition);
bool condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline);

/* Calls work once for each item from 0, started in order; `worker` is below `threads`. */
void parallel_for(int threads, int items, void (*work)(void *context, int worker, int item),
                  void *context);

/* A stream of items worked on in parallel and delivered in order, in constant memory. */
struct pipeline {
    size_t item_size;
    void *context;
    /* Fills a zeroed item on the calling thread; false at the end. */
    bool (*produce)(void *context, void *item);
    void (*work)(void *context, int worker, void *item);
    /* Gets every item produced, one at a time, on any thread. */
    void (*deliver)(void *context, void *item);
};
/* With no threads, the caller does all the work itself. */
void pipeline_run(const struct pipeline *pipeline, int threads);

#endif
