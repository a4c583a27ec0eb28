/* One thread's alpha-beta search. */
#ifndef KIBITZER_ENGINE_CHESS_SEARCHER_H
#define KIBITZER_ENGINE_CHESS_SEARCHER_H

#include "base/task.h"
#include "engine/chess/evaluate.h"
#include "engine/chess/position.h"
#include "search/table.h"

enum {
    MAX_PLY = 120,
    MAX_DEPTH = 100,
    MATE = 32000,
    SURE_MATE = MATE - MAX_PLY,
    NO_SCORE = MATE + 1
};
enum { BY_PAWNS = 2, CORRECTION_GROUPS, CORRECTION_BITS = 13 };

/* By the piece that moves, and where to. */
typedef int16_t move_history[16][64];

struct ply {
    int evaluation;
    chess_move killer, excluded;
    chess_move played;
    bool was_quiet;
    bitboard threatened;
    move_history *replies; /* to that move */
    chess_move line[MAX_PLY];
    int line_length;
};

struct searcher {
    struct transpositions *table;
    evaluate_function *evaluate;
    const struct task *task;
    uint64_t node_limit;
    int noise; /* the most that the evaluation is off by, to play worse */
    uint64_t noise_seed;
    chess_move root_moves[CHESS_MAX_MOVES];
    int root_count;

    uint64_t nodes;
    _Atomic uint64_t nodes_shown; /* for other threads */
    bool may_stop, stopped;
    int root_depth, root_score;
    uint64_t keys[CHESS_HISTORY + MAX_PLY + 1];
    int root_key;
    struct ply plies[MAX_PLY + 3]; /* the root is at 2 */
    uint8_t reductions[64][64];

    /* What it has learnt, which lasts from one search to the next. */
    struct {
        int16_t quiet[2][4096][4]; /* last by whether each of its squares is threatened */
        move_history captures[KINDS];
        move_history replies[16][64];
        /* How far the evaluation tends to be off, for each mover. */
        int16_t corrections[CORRECTION_GROUPS][1 << CORRECTION_BITS][2];
    } history;
    struct evaluator evaluator;
};

/* The searcher must be zeroed. */
void searcher_init(struct searcher *searcher, struct transpositions *table);
void searcher_begin(struct searcher *searcher, const struct chess_position *position);
/* Makes this the first root move to be tried. */
void searcher_put_first(struct searcher *searcher, chess_move move);
/* Searches the root moves. Whenever one beats alpha, the root's line and score are set, and they
 * hold even if the search is then stopped. */
int searcher_run(struct searcher *searcher, const struct chess_board *board, int depth, int alpha,
                 int beta);

static inline struct ply *searcher_root(struct searcher *searcher)
{
    return &searcher->plies[2];
}

#endif
