/* A search being watched: one moment of it, which never changes, and the stepper that all of its
 * moments share. */
#ifndef KIBITZER_TAB_KNIGHT_WATCH_H
#define KIBITZER_TAB_KNIGHT_WATCH_H

#include "base/machine.h"
#include "base/shared.h"
#include "engine/knight/trail.h"

enum { WATCH_MAX_SQUARES = 128 * 128, QUEUE_SHOWN = 48 };
#define QUEUE_DEFAULT_MEMORY (256 * MEGABYTE)

struct moment {
    struct timeline *timeline;
    struct quest quest;
    struct search_status status;
    int *squares;      /* the path, with its start: status.depth + 1 of them */
    uint64_t frontier; /* moves waiting on the stack or in the queue */
    int queue_count;
    struct label *queue; /* the ends of the first paths in it */
};

/* `memory` limits a breadth-first queue; 0 is the default. */
struct moment *moment_first(const struct quest *quest, size_t memory);
/* NULL if the status and path are not of that quest. */
struct moment *moment_resume(const struct quest *quest, const struct search_status *status,
                             const int *moves);
/* Both replace the moment with a later or earlier one. */
enum search_stop moment_run(struct moment **moment, struct search_until until, struct task *task);
enum search_stop moment_seek(struct moment **moment, uint64_t step, struct task *task);

/* A moment's trail and stack, made afresh for looking at. */
struct replay {
    struct trail *trail;
    struct stepper *stepper;
};
struct replay replay_begin(const struct quest *quest, size_t memory);
struct replay replay_moment(const struct moment *moment);
void replay_end(struct replay *replay);

#endif
