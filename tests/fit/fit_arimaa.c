/* Fits Arimaa's evaluation by self-play: fit_arimaa ROUNDS GAMES > weights.inc
 *
 * Each round plays quick games, and takes one Gauss-Newton step that brings the evaluation of their
 * quiet positions toward what the search found in the turns after them. It starts from the weights
 * that are built in. */
#include "base/alloc.h"
#include "base/machine.h"
#include "base/random.h"
#include "base/threads.h"
#include "engine/arimaa/evaluate.h"
#include "engine/arimaa/position.h"
#include "engine/arimaa/searcher.h"
#include "engine/arimaa/tactics.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WEIGHT_COUNT = COUNT_OF(arimaa_weights.all), MAX_PLIES = 150, DEPTH = 4, WHIM_ODDS = 14 };
/* How much of a position's target comes from the turns after the next. */
static const double patience = 0.88;
/* How strongly a step is held back, and how much of the earlier rounds' evidence is added to that.
 */
static const double damping = 0.04;
static const double memory = 0.6;

struct equations {
    double left[WEIGHT_COUNT][WEIGHT_COUNT], right[WEIGHT_COUNT];
    double positions, plies;
};

struct round {
    union arimaa_weights weights;
    uint64_t seed;
    struct equations *equations; /* for each thread */
};

static double scale_of(int weight)
{
    return 3 + 0.1 * fabs((double)arimaa_weights.all[weight]);
}

static bool is_quiet(struct arimaa_board board)
{
    arimaa_steps captures[MAX_CAPTURES];
    if (find_captures(&board, STEPS_IN_A_TURN, captures) || find_goal(&board, STEPS_IN_A_TURN))
        return false;
    board.mover ^= 1;
    return !find_goal(&board, STEPS_IN_A_TURN);
}

static void learn(struct equations *equations, union arimaa_weights weights,
                  const struct arimaa_board *board, double target)
{
    double score = (double)arimaa_weigh(board, &weights);
    double chance = arimaa_chance(score);
    double slopes[WEIGHT_COUNT];
    int used[WEIGHT_COUNT];
    int count = 0;
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        float old = weights.all[i];
        weights.all[i] += (float)(scale_of(i) / 4);
        slopes[count] = 4 * (arimaa_chance((double)arimaa_weigh(board, &weights)) - chance);
        weights.all[i] = old;
        used[count] = i;
        count += slopes[count] != 0;
    }
    for (int i = 0; i < count; i++) {
        equations->right[used[i]] += slopes[i] * (target - chance);
        for (int j = 0; j < count; j++)
            equations->left[used[i]][used[j]] += slopes[i] * slopes[j];
    }
    equations->positions++;
}

static void play(void *context, int worker, int item)
{
    struct round *round = context;
    struct random random = random_from_seed(round->seed + (uint64_t)item);
    struct transpositions table;
    struct arimaa_searcher searcher = {&table, .weights = &round->weights};
    struct arimaa_position position = {0};
    struct arimaa_board boards[MAX_PLIES];
    double chances[MAX_PLIES];
    bool whims[MAX_PLIES];
    int plies = 0;
    if (!transpositions_init(&table, MEGABYTE))
        return;
    while (position.ply < SETUP_PLIES)
        arimaa_advance(&position,
                       suggested_setup(&position.board, random_below(&random, SUGGESTED_SETUPS)));
    for (; plies < MAX_PLIES && !arimaa_outcome(&position).over; plies++) {
        arimaa_steps moves[ARIMAA_MAX_MOVES];
        struct partial_turn turn = empty_turn(&position);
        table.age++;
        chances[plies] = arimaa_chance(search_turn(&searcher, &position.board, DEPTH));
        boards[plies] = position.board;
        make_steps(&turn.board, turn.steps = remembered_turn(&table, &position.board));
        /* Whims show it positions that it would otherwise never judge. */
        whims[plies] =
            plies < 2 || !random_below(&random, WHIM_ODDS) || !turn_may_end(&turn, &position, NULL);
        turn = whims[plies] ? empty_turn(&position) : turn;
        for (int count; whims[plies] &&
                        (count = arimaa_moves(&turn.board, STEPS_IN_A_TURN - step_count(turn.steps),
                                              ~(bitboard)0, moves)) &&
                        step_count(turn.steps) < STEPS_IN_A_TURN - 1;) {
            arimaa_steps move = moves[random_below(&random, count)];
            make_steps(&turn.board, move);
            turn.steps = steps_then(turn.steps, move);
        }
        arimaa_advance(&position, turn.steps);
    }
    round->equations[worker].plies += plies;
    double target = plies ? chances[plies - 1] : 0;
    while (plies--) {
        target =
            whims[plies] ? chances[plies] : chances[plies] + patience * (target - chances[plies]);
        if (is_quiet(boards[plies]))
            learn(&round->equations[worker], round->weights, &boards[plies], target);
        target = 1 - target;
    }
    transpositions_free(&table);
}

/* By Gauss-Seidel, which converges since the matrix is positive definite. */
static void take_step(union arimaa_weights *weights, const struct equations *equations)
{
    double steps[WEIGHT_COUNT] = {0};
    for (int pass = 0; pass < 300; pass++)
        for (int i = 0; i < WEIGHT_COUNT; i++) {
            double rest = equations->right[i] - damping * steps[i];
            for (int j = 0; j < WEIGHT_COUNT; j++)
                rest -= equations->left[i][j] * steps[j];
            steps[i] += rest / (equations->left[i][i] + damping);
        }
    for (int i = 0; i < WEIGHT_COUNT; i++)
        weights->all[i] += (float)(steps[i] * scale_of(i));
}

int main(int count, char **arguments)
{
    struct random random = random_from_system();
    int threads = machine_cores();
    int rounds;
    int games;
    if (count != 3 || !string_to_int(arguments[1], 1, 100000, &rounds) ||
        !string_to_int(arguments[2], 1, 100000, &games)) {
        fputs("usage: fit_arimaa ROUNDS GAMES\n", stderr);
        return 2;
    }
    struct round round = {arimaa_weights};
    struct equations *all = alloc_zeroed(1, sizeof *all);
    for (int done = 1; done <= rounds; done++) {
        round.equations = alloc_zeroed((size_t)threads, sizeof *all);
        round.seed = random_next(&random);
        parallel_for(threads, games, play, &round);
        for (int i = 0; i < WEIGHT_COUNT; i++) {
            all->right[i] = 0;
            for (int j = 0; j < WEIGHT_COUNT; j++)
                all->left[i][j] *= memory;
            for (const struct equations *part = round.equations; part < round.equations + threads;
                 part++) {
                all->right[i] += part->right[i];
                for (int j = 0; j < WEIGHT_COUNT; j++)
                    all->left[i][j] += part->left[i][j];
            }
        }
        take_step(&round.weights, all);
        fprintf(stderr, "%d: one thread had %.0f quiet positions of %.0f\n", done,
                round.equations->positions, round.equations->plies);
        free(round.equations);
    }
    puts("/* Written by tests/fit/fit_arimaa.c. */");
    for (int i = 0; i < WEIGHT_COUNT; i++)
        printf("%.1fF,%c", (double)round.weights.all[i],
               i % 8 == 7 || i == WEIGHT_COUNT - 1 ? '\n' : ' ');
    free(all);
    return 0;
}
