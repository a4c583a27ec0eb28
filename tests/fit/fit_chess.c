/* Fits the chess evaluation to the engine's own games.
 *
 *   fit_chess ROUNDS GAMES NODES THREADS [plain] > src/engine/chess/weights.inc
 *
 * Each round plays GAMES from random openings at NODES a move, and fits the weights so that they
 * predict a blend of each quiet position's search score and its game's result. It starts from the
 * weights built in, or with `plain` from the beginner's piece values alone. */
#include "base/alloc.h"
#include "base/machine.h"
#include "base/random.h"
#include "base/threads.h"
#include "engine/chess/evaluate.h"
#include "engine/chess/fen.h"
#include "engine/chess/moves.h"
#include "engine/chess/think.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPENING_PLIES = 7, MAX_PLIES = 300, DECISIVE_SCORE = 1200, ROUNDS_KEPT = 4 };
enum { EPOCHS = 12, BATCH = 4096, MAX_SAMPLE_TERMS = 160 };
static const double result_share = 0.4;
/* Holds the weights of rare terms near zero. */
static const double shrinkage = 0.02;

struct sample {
    float target, middle_share, end_share;
    int count;
    struct {
        uint16_t term;
        int16_t times;
    } terms[];
};

struct game {
    struct sample *samples[MAX_PLIES];
    int count;
};

struct round {
    weight_pair weights[CHESS_TERM_COUNT];
    struct game *games;
    uint64_t seed;
    int nodes;
};

/* This sets the scale of the weights. */
static double expected_result(double score)
{
    return 1 / (1 + exp(-score / 140));
}

static struct sample *sample_of(const weight_pair *weights, const struct chess_board *board,
                                double chance)
{
    struct evaluation_trace trace;
    chess_trace(weights, board, &trace);
    int count = 0;
    for (int term = 0; term < CHESS_TERM_COUNT; term++)
        count += trace.counts[term] != 0;
    struct sample *sample = alloc_zeroed(1, sizeof *sample + (size_t)count * sizeof *sample->terms);
    sample->target = (float)(board->mover == WHITE ? chance : 1 - chance);
    sample->middle_share = (float)trace.phase / FULL_PHASE;
    sample->end_share = (1 - sample->middle_share) * (float)trace.scale / FULL_SCALE;
    for (int term = 0; term < CHESS_TERM_COUNT; term++) {
        if (trace.counts[term]) {
            sample->terms[sample->count].term = (uint16_t)term;
            sample->terms[sample->count++].times = trace.counts[term];
        }
    }
    return sample;
}

static void play_game(void *context, int worker, int index)
{
    const struct round *round = context;
    struct game *game = &round->games[index];
    struct random random = random_from_seed(round->seed + (uint64_t)index);
    struct chess_position position = {.board = chess_start()};
    const struct chess_board *board = &position.board;
    void *engine = chess_engine_with(MEGABYTE, round->weights);
    int opening = OPENING_PLIES + random_below(&random, 4);
    struct outcome outcome = {.winner = NO_WINNER};
    (void)worker;
    for (int ply = 0; ply < MAX_PLIES && !(outcome = chess_outcome(&position)).over; ply++) {
        chess_move moves[CHESS_MAX_MOVES];
        struct thought thought;
        if (ply < opening) {
            int count = chess_moves(board, moves);
            chess_advance(&position, moves[random_below(&random, count)]);
            continue;
        }
        chess_think(engine, &position, &(struct effort){.nodes = (uint64_t)round->nodes}, NULL,
                    &thought);
        const struct variation *best = &thought.variations[0];
        if (abs(best->score) > DECISIVE_SCORE) {
            outcome.winner = board->mover ^ (best->score < 0);
            break;
        }
        if (board->quiet_plies > 40 && abs(best->score) < 40)
            break;
        if (!board->checkers && !move_is_noisy(board, (chess_move)best->moves[0]) &&
            board->kinds[PAWN] && board->quiet_plies < 24)
            game->samples[game->count++] =
                sample_of(round->weights, board, expected_result(best->score));
        chess_advance(&position, (chess_move)best->moves[0]);
    }
    double result = outcome.winner == NO_WINNER ? 0.5 : outcome.winner == WHITE;
    for (int i = 0; i < game->count; i++)
        game->samples[i]->target +=
            (float)(result_share * (result - (double)game->samples[i]->target));
    chess_engine_free(engine);
}

struct fit {
    double weights[CHESS_TERM_COUNT][2];
    double gradient[CHESS_TERM_COUNT][2], momentum[CHESS_TERM_COUNT][2], scale[CHESS_TERM_COUNT][2];
};

/* Returns the squared error. */
static double add_gradient(struct fit *fit, const struct sample *sample)
{
    const double shares[] = {sample->middle_share, sample->end_share};
    double score = 0;
    for (int i = 0; i < sample->count; i++) {
        const double *pair = fit->weights[sample->terms[i].term];
        score += sample->terms[i].times * (pair[0] * shares[0] + pair[1] * shares[1]);
    }
    double miss = expected_result(score) - (double)sample->target;
    for (int i = 0; i < sample->count; i++)
        for (int half = 0; half < 2; half++)
            fit->gradient[sample->terms[i].term][half] +=
                miss * sample->terms[i].times * shares[half];
    return miss * miss;
}

/* One step of Adam. `share` is the part of all the samples that the gradient sums. */
static void take_step(struct fit *fit, double rate, double share)
{
    for (int term = 0; term < CHESS_TERM_COUNT; term++) {
        for (int half = 0; half < 2; half++) {
            double *weight = &fit->weights[term][half];
            double slope = fit->gradient[term][half] +
                           (term > TERM_MATERIAL_LAST ? shrinkage * share * *weight : 0);
            fit->momentum[term][half] += 0.1 * (slope - fit->momentum[term][half]);
            fit->scale[term][half] += 0.01 * (slope * slope - fit->scale[term][half]);
            *weight -= rate * fit->momentum[term][half] / sqrt(fit->scale[term][half] + 1e-9);
            fit->gradient[term][half] = 0;
        }
    }
}

static void fit_games(struct fit *fit, const struct game *games, int game_count,
                      struct random *random)
{
    const struct sample **samples = NULL;
    int count = 0;
    double error = 0;
    for (int i = 0; i < game_count; i++) {
        for (int k = 0; k < games[i].count; k++) {
            samples = alloc_grow(samples, (size_t)count, sizeof(struct sample *));
            samples[count++] = games[i].samples[k];
        }
    }
    int steps = max_int(EPOCHS * (count / BATCH), 1000);
    for (int step = 0; step < steps && count; step++) {
        error = 0;
        for (int i = 0; i < BATCH; i++)
            error += add_gradient(fit, samples[random_below(random, count)]) / BATCH;
        take_step(fit, 1.0 - (double)step / steps, (double)BATCH / count);
    }
    fprintf(stderr, "%d positions, error %.4f, pawn %.0f and %.0f\n", count, sqrt(error),
            fit->weights[0][0], fit->weights[0][1]);
    free(samples);
}

static void print_weights(const weight_pair *weights)
{
#define TERM_START(name, count) [TERM_##name] = #name,
    static const char *const starts[CHESS_TERM_COUNT] = {CHESS_TERMS(TERM_START)};
    printf("/* Written by tests/fit/fit_chess.c. */");
    for (int term = 0, column = 0; term < CHESS_TERM_COUNT; term++, column++) {
        if (starts[term]) {
            printf("\n/* %s */", starts[term]);
            column = 0;
        }
        printf("%sWEIGHTS(%d, %d),", column % 4 ? " " : "\n", middle_weight(weights[term]),
               end_weight(weights[term]));
    }
    puts("");
}

static void empty_games(struct game *games, int count)
{
    for (int i = 0; i < count; i++)
        while (games[i].count)
            free(games[i].samples[--games[i].count]);
}

int main(int argc, char **argv)
{
    static struct fit fit;
    static struct round round;
    int rounds;
    int count;
    int threads;
    if (argc < 5 || !string_to_int(argv[1], 1, 1000, &rounds) ||
        !string_to_int(argv[2], 1, 1000000, &count) ||
        !string_to_int(argv[3], 1, 100000000, &round.nodes) ||
        !string_to_int(argv[4], 1, MAX_THREADS, &threads)) {
        fputs("usage: fit_chess ROUNDS GAMES NODES THREADS [plain]\n", stderr);
        return 2;
    }
    for (int term = 0; term < CHESS_TERM_COUNT; term++) {
        int plain = term <= TERM_MATERIAL_LAST ? chess_plain_values[PAWN + term] : 0;
        round.weights[term] = argc > 5 ? WEIGHTS(plain, plain) : chess_weights[term];
        fit.weights[term][0] = middle_weight(round.weights[term]);
        fit.weights[term][1] = end_weight(round.weights[term]);
    }
    struct random random = random_from_seed((uint64_t)round.nodes);
    struct game *games = alloc_zeroed((size_t)count * ROUNDS_KEPT, sizeof *games);
    for (int number = 0; number < rounds; number++) {
        round.games = games + (size_t)count * (size_t)(number % ROUNDS_KEPT);
        round.seed = random_next(&random);
        empty_games(round.games, count);
        parallel_for(threads, count, play_game, &round);
        fit_games(&fit, games, count * ROUNDS_KEPT, &random);
        for (int term = 0; term < CHESS_TERM_COUNT; term++)
            round.weights[term] =
                WEIGHTS((int)lround(fit.weights[term][0]), (int)lround(fit.weights[term][1]));
    }
    print_weights(round.weights);
    empty_games(games, count * ROUNDS_KEPT);
    free(games);
    return 0;
}
