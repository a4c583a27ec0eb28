/* Textbook searches of a state space, one step at a time and in either direction. */
#ifndef KIBITZER_SEARCH_STEPPER_H
#define KIBITZER_SEARCH_STEPPER_H

#include "base/task.h"

#include <stddef.h>

enum { SPACE_MAX_MOVES = 8 };

/* A game's side of a search. It has one current state, which moves change and undo restores. */
struct space {
    void *context;
    int max_depth; /* the most moves on any path */
    /* If a move's number names the state that it leads to, how many there are; else 0.
     * Breadth-first search then queues each state once. */
    int named_states;
    int (*moves)(void *context, int moves[SPACE_MAX_MOVES]);
    /* For informed search: lower is tried sooner, and ties keep their order. */
    int64_t (*rank)(void *context, int move);
    void (*apply)(void *context, int move);
    void (*undo)(void *context);
    bool (*is_goal)(void *context);
};

enum search_method { SEARCH_DEPTH_FIRST, SEARCH_BREADTH_FIRST, SEARCH_DEEPENING, SEARCH_INFORMED };

enum search_event {
    EVENT_START,
    EVENT_MOVE,       /* in breadth-first search, the next path is taken from the queue */
    EVENT_DEAD_END,   /* back from a state with no moves */
    EVENT_ALL_FAILED, /* back from one whose moves have all been tried */
    EVENT_AT_LIMIT,   /* back from one at the depth limit */
    EVENT_PAST_GOAL,  /* back from a goal, to look for the next */
    EVENT_DEEPER,     /* the limit is raised */
};

/* With its path, this is all there is to a depth-first search. */
struct search_status {
    uint64_t steps;
    uint64_t nodes; /* states entered, the first included */
    uint64_t backtracks;
    uint64_t goals;
    uint64_t queued; /* breadth-first only */
    int depth, deepest;
    int limit;    /* on the depth */
    bool cut_off; /* the limit has hidden something since it was last raised */
    int left;     /* the move just taken back, or -1 */
    bool at_goal;
    enum search_event event;
};

/* Why a run stopped. */
enum search_stop { STOP_ARRIVED, STOP_EXHAUSTED, STOP_MEMORY, STOP_CANCELLED };

/* A run stops at a goal, or as soon as any of these holds. Zero turns one off. */
struct search_until {
    uint64_t steps;
    bool dead_end;
    int shallower_than;
};

/* The moves from one state on the path, in the order they are tried. */
struct search_frame {
    int count;
    int tried;
    int moves[SPACE_MAX_MOVES];
};

struct stepper;

/* The space must be in its first state, and outlive the stepper. */
struct stepper *stepper_new(const struct space *space, enum search_method method, size_t memory);
void stepper_free(struct stepper *stepper);

const struct search_status *stepper_status(const struct stepper *stepper);
const struct search_frame *stepper_frames(const struct stepper *stepper);
/* Breadth-first: writes a waiting path, counted from the queue's head, and returns its length. */
int stepper_queued_path(const struct stepper *stepper, uint64_t place, int *path);
/* The most states that it has had to hold at once. */
uint64_t stepper_peak_held(const struct stepper *stepper);

enum search_stop stepper_run(struct stepper *stepper, struct search_until until, struct task *task);
/* Goes to a step that has been reached before. It replays from a checkpoint, so it is quick. */
enum search_stop stepper_seek(struct stepper *stepper, uint64_t step, struct task *task);
/* Takes up a search from its status and path. False if they are not of this search. */
bool stepper_resume(struct stepper *stepper, const struct search_status *status, const int *path);

#endif
