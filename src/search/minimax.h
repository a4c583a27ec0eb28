/* Textbook minimax, one step at a time, with each refinement behind a switch. None of them but
 * quiescence and the selective plies changes the value found. */
#ifndef KIBITZER_SEARCH_MINIMAX_H
#define KIBITZER_SEARCH_MINIMAX_H

#include "base/task.h"

#include <stddef.h>

enum { MINIMAX_MAX_MOVES = 324, MINIMAX_POSITION_BYTES = 192, MINIMAX_MAX_PLY = 31 };
enum { MINIMAX_WIN = 30000, MINIMAX_INFINITY = 31000, MINIMAX_TABLE_SIZE = 4096 };

typedef uint16_t minimax_move; /* never 0 */

struct minimax_game {
    size_t position_size;
    int (*moves)(const void *position, minimax_move *moves);
    void (*play)(void *position, minimax_move move);
    /* For the side to move. */
    int (*value)(const void *position);
    /* Of a position with no moves, which is otherwise drawn. */
    bool (*is_lost)(const void *position);
    uint64_t (*key)(const void *position);
    /* Above 0 for the moves that quiescence follows; the most urgent is tried first. */
    int (*urgency)(const void *position, minimax_move move);
    /* The percentage chance that a selective ply tries the move. */
    int (*interest)(const void *position, minimax_move move);
};

enum minimax_switch {
    SWITCH_ALPHA_BETA,
    SWITCH_ORDERING,
    SWITCH_KILLERS,
    SWITCH_TABLE,
    SWITCH_DEEPENING,
    SWITCH_QUIESCENCE,
    SWITCHES,
};

struct minimax_settings {
    bool on[SWITCHES];
    int depth;
    int selective; /* more plies: all but the last try only some moves, picked at random */
};

/* What the latest step did, to the deepest position on the path. */
enum minimax_event {
    MINIMAX_STARTED,
    MINIMAX_OPENED,    /* it was entered, and has moves to try */
    MINIMAX_EVALUATED, /* ... and is at the horizon */
    MINIMAX_GAME_OVER,
    MINIMAX_RECALLED,  /* ... and was in the table */
    MINIMAX_STOOD_PAT, /* ... and is too good already for its captures to matter */
    MINIMAX_IMPROVED,  /* a value came back to it, and is its best so far */
    MINIMAX_NO_BETTER,
    MINIMAX_CUT_OFF,
    MINIMAX_DEEPENED,
};

/* Why a move was tried when it was. */
enum minimax_reason { TRIED_IN_TURN, TRIED_AS_URGENT, TRIED_AS_KILLER, TRIED_AS_REMEMBERED };

/* Values are for the side to move there. */
struct minimax_frame {
    _Alignas(uint64_t) unsigned char position[MINIMAX_POSITION_BYTES];
    minimax_move moves[MINIMAX_MAX_MOVES];
    int count, tried;
    int first_alpha, alpha, beta, best;
    minimax_move line[MINIMAX_MAX_PLY + 1]; /* the best so far; ends with 0 */
    minimax_move remembered;
    enum minimax_reason reason; /* for the move that led here */
    bool finished, quiescent, selective;
};

/* Plain data, so a search is copied by assignment. */
struct minimax {
    const struct minimax_game *game;
    struct minimax_settings settings;
    uint64_t steps, nodes, cut_offs, recalls;
    int depth; /* of this pass */
    int ply;
    enum minimax_event event;
    int returned; /* the value that last came back */
    struct minimax_frame frames[MINIMAX_MAX_PLY + 1];
    minimax_move killers[MINIMAX_MAX_PLY + 1][2];
    struct minimax_memory {
        uint64_t key;
        int16_t low, high;
        minimax_move move;
        uint8_t ply, depth;
    } table[MINIMAX_TABLE_SIZE];
};

void minimax_begin(struct minimax *search, const struct minimax_game *game, const void *position,
                   struct minimax_settings settings);
bool minimax_is_done(const struct minimax *search);
/* Does nothing when the search is done. */
void minimax_step(struct minimax *search);
/* Steps until it has made so many in all, is done or is stopped. */
void minimax_run(struct minimax *search, uint64_t steps, const struct task *task);

#endif
