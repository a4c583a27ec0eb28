/* Plays the chess engine against itself from random openings, for fit_chess to learn from.
 *
 *   play_chess GAMES NODES SEED > FILE
 *
 * Each search ends with the first depth that takes it past NODES. */
#include "base/machine.h"
#include "base/random.h"
#include "base/text.h"
#include "engine/chess/fen.h"
#include "engine/chess/moves.h"
#include "tools/chess/chess_games.h"

#include <stdio.h>
#include <stdlib.h>

enum { FEWEST_RANDOM_PLIES = 5, LOPSIDED_OPENING = 220, DECISIVE_SCORE = 900, DEEPEST = 20 };

static struct scored_ply choose(struct searcher *searcher, const struct chess_position *position,
                                int nodes)
{
    searcher->table->age++;
    searcher_begin(searcher, position);
    searcher->root_count = chess_moves(&position->board, searcher->root_moves);
    int score = 0;
    for (int depth = 1; depth <= DEEPEST && searcher->nodes < (uint64_t)nodes; depth++) {
        score = searcher_run(searcher, &position->board, depth, -NO_SCORE, NO_SCORE);
        searcher_put_first(searcher, searcher_root(searcher)->line[0]);
    }
    return (struct scored_ply){searcher->root_moves[0], (int16_t)score};
}

/* Has no plies if the opening has decided it. */
static struct game_header play_game(struct searcher *searcher, int nodes, struct random *random,
                                    struct scored_ply *plies)
{
    struct chess_position position = {.board = chess_start()};
    const struct chess_board *board = &position.board;
    int opening = FEWEST_RANDOM_PLIES + random_below(random, 4);
    struct outcome outcome = {.winner = NO_WINNER};
    int count = 0;
    while (count < MAX_GAME_PLIES && !(outcome = chess_outcome(&position)).over) {
        struct scored_ply *ply = &plies[count++];
        if (count <= opening) {
            chess_move moves[CHESS_MAX_MOVES];
            int choices = chess_moves(board, moves);
            *ply = (struct scored_ply){moves[random_below(random, choices)], NO_SCORE};
        } else {
            *ply = choose(searcher, &position, nodes);
            if (count == opening + 1 && abs(ply->score) > LOPSIDED_OPENING)
                return (struct game_header){0};
            if (abs(ply->score) > DECISIVE_SCORE) {
                outcome.winner = board->mover ^ (ply->score < 0);
                break;
            }
            if (board->quiet_plies > (abs(ply->score) < 40 ? 20 : 50))
                break;
        }
        chess_advance(&position, ply->move);
    }
    int points = outcome.winner == NO_WINNER ? 1 : 2 * (outcome.winner == WHITE);
    return (struct game_header){(int16_t)count, (int16_t)points};
}

int main(int argc, char **argv)
{
    static struct searcher searcher;
    struct transpositions table;
    int games;
    int nodes;
    int seed;
    if (argc != 4 || !string_to_int(argv[1], 1, INT32_MAX, &games) ||
        !string_to_int(argv[2], 1, INT32_MAX, &nodes) ||
        !string_to_int(argv[3], 0, INT32_MAX, &seed)) {
        fputs("usage: play_chess GAMES NODES SEED > FILE\n", stderr);
        return 2;
    }
    if (!transpositions_init(&table, MEGABYTE / 4))
        return 1;
    struct random random = random_from_seed((uint64_t)seed);
    searcher_init(&searcher, &table);
    while (games) {
        struct scored_ply plies[MAX_GAME_PLIES];
        struct game_header header = play_game(&searcher, nodes, &random, plies);
        if (!header.plies)
            continue;
        fwrite(&header, sizeof header, 1, stdout);
        fwrite(plies, sizeof *plies, (size_t)header.plies, stdout);
        games--;
    }
    transpositions_free(&table);
    return fclose(stdout) != 0;
}
