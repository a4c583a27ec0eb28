#include "engine/knight/tour.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

enum { BATCH = 4096 };

void tour_from_path(struct tour *tour, struct grid grid, const int *squares)
{
    *tour = (struct tour){grid, squares[0], alloc_zeroed((size_t)grid_area(grid), 1)};
    for (int i = 1; i < grid_area(grid); i++) {
        for (int move = 0; move < KNIGHT_MOVES; move++) {
            if (grid_move(grid, squares[i - 1], move) == squares[i]) {
                tour->links[squares[i - 1]] |= (unsigned char)(1 << move);
                tour->links[squares[i]] |= (unsigned char)(1 << (move ^ 4));
            }
        }
    }
}

void tour_free(struct tour *tour)
{
    free(tour->links);
    tour->links = NULL;
}

struct tour_walk tour_walk_begin(const struct tour *tour)
{
    return (struct tour_walk){tour, tour->start, 0, grid_area(tour->grid)};
}

int tour_walk_next(struct tour_walk *walk, int *squares, int most)
{
    const unsigned char *links = walk->tour->links;
    unsigned area = (unsigned)grid_area(walk->tour->grid);
    int offsets[KNIGHT_MOVES + 1] = {0};
    for (int move = 0; move < KNIGHT_MOVES; move++)
        offsets[move] = knight_dx[move] + knight_dy[move] * walk->tour->grid.width;
    int square = walk->square;
    unsigned came_by = walk->came_by;
    int count = 0;
    for (most = min_int(most, walk->left); count < most && (unsigned)square < area; count++) {
        int move = lowest_bit((links[square] ^ came_by) | 1U << KNIGHT_MOVES);
        squares[count] = square;
        square += offsets[move];
        came_by = 1U << (move ^ 4);
    }
    *walk = (struct tour_walk){walk->tour, square, came_by, walk->left - count};
    return count;
}

bool tour_verify(const struct tour *tour, bool closed, uint32_t *checksum, struct task *task,
                 struct error *error)
{
    struct grid grid = tour->grid;
    uint64_t *seen = alloc_zeroed((size_t)grid_area(grid) / 64 + 1, sizeof *seen);
    struct tour_walk walk = tour_walk_begin(tour);
    int squares[BATCH];
    int total = 0;
    int previous = NO_SQUARE;
    bool sound = true;
    *checksum = 0;
    for (int count;
         sound && !task_stopped(task) && (count = tour_walk_next(&walk, squares, BATCH));) {
        for (int i = 0; i < count; i++) {
            int square = squares[i];
            uint64_t bit = (uint64_t)1 << square % 64;
            sound &= !(seen[square / 64] & bit) &&
                     (total ? grid_is_move(grid, previous, square) : square == tour->start);
            seen[square / 64] |= bit;
            *checksum += (uint32_t)++total * (uint32_t)(square + 1 + grid.width);
            previous = square;
        }
        task_progress(task, (uint64_t)total, (uint64_t)grid_area(grid));
    }
    free(seen);
    if (task_stopped(task))
        return fail_interrupted(error);
    return (sound && total == grid_area(grid) &&
            (!closed || grid_is_move(grid, previous, tour->start))) ||
           fail(error, "the %s tour does not pass its check", grid_name(grid).text);
}
