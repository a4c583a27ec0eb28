/* A knight on its way round a board, and the search space that this makes. */
#ifndef KIBITZER_ENGINE_KNIGHT_TRAIL_H
#define KIBITZER_ENGINE_KNIGHT_TRAIL_H

#include "engine/knight/grid.h"
#include "search/stepper.h"

/* How Warnsdorff's rule chooses among squares with equally few ways onward. */
enum tie_break { TIE_FIRST, TIE_LAST, TIE_FAR, TIE_LOOK_AHEAD, TIE_BREAKS };

/* What a search is asked, and how it goes about it. */
struct quest {
    struct grid grid;
    int start;
    int target; /* of a route; NO_SQUARE for a tour */
    bool closed;
    enum search_method method;
    enum tie_break tie_break;
    int order[KNIGHT_MOVES]; /* the moves as they are tried */
};

struct trail {
    struct quest quest;
    int length;
    int *squares;
    bool *visited;
    unsigned char *onward;           /* each square's unvisited neighbours */
    int (*neighbours)[KNIGHT_MOVES]; /* in the quest's order, ending early with NO_SQUARE */
};

struct quest quest_for_tour(struct grid grid, int start);
/* "A" (clockwise), "B" (by dx, then dy), or the digits 1 to 8 of the clockwise moves in any order.
 */
bool quest_parse_order(struct quest *quest, const char *word, struct error *error);
struct label quest_order_name(const struct quest *quest);

/* Starts with the knight on the quest's first square. */
struct trail *trail_new(const struct quest *quest);
void trail_free(struct trail *trail);
void trail_push(struct trail *trail, int square);
void trail_pop(struct trail *trail);
int trail_end(const struct trail *trail);
int trail_moves(const struct trail *trail, int squares[KNIGHT_MOVES]);
bool trail_is_done(const struct trail *trail);
int64_t trail_rank(const struct trail *trail, int square);
/* Marks the unvisited squares that the knight can still get to. */
void trail_reach(const struct trail *trail, bool *reachable);
struct space trail_space(struct trail *trail);

#endif
