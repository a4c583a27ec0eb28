/* Equilibria, beside lrsnash.
 *
 *   bench_matrix KIBITZER LRSNASH
 *
 * It first checks that both find the same equilibria in 1,000 small games, most of them degenerate.
 * The larger games are those of KIBITZER_DATA, or without it random ones. */
#include "base/file.h"
#include "base/random.h"
#include "base/shared.h"
#include "engine/matrix/format/formats.h"
#include "engine/matrix/nash.h"
#include "timing.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char game_path[] = "bench-matrix.txt";
static const char answer_path[] = "bench-matrix.out";

static struct game *write_random_game(struct random *random, int rows, int columns, int most,
                                      bool zero_sum)
{
    struct error error;
    struct text text = {0};
    struct game *game = game_new(2, (int[]){rows, columns}, &error);
    for (int i = 0; i < 2 * rows * columns; i++) {
        mpq_set_si(game->payoffs.cells + i, random_below(random, most + 1), 1);
        if (zero_sum && i % 2)
            mpq_neg(game->payoffs.cells + i, game->payoffs.cells + i - 1);
    }
    game_write(&text, game, GAME_LRS, true, &error);
    file_write(game_path, &text, &error);
    text_free(&text);
    return game;
}

/* The number of a mixture that we found too, or else one past them all. */
static int find_mixture(struct points *ours, char *line)
{
    struct error error;
    struct table mixture = table_new(1, ours->items->columns);
    for (int i = 0; i < mixture.columns; i++)
        number_parse(mixture.cells + i, string_word(&line), &error);
    return points_add(ours, &mixture);
}

/* In each block of its answer, every line that starts with 2 pairs with the one that starts with 1.
 */
static bool agrees(struct equilibria *found, char *answer)
{
    int columns[1000];
    int count = 0;
    int matched = 0;
    for (char *line; (line = string_split(&answer, '\n'));) {
        if (string_starts_any_case(line, "2  ") && count < 1000)
            columns[count++] = find_mixture(&found->mixtures[1], line + 1);
        int row =
            string_starts_any_case(line, "1  ") ? find_mixture(&found->mixtures[0], line + 1) : -1;
        for (; row >= 0 && count; count--) {
            int i = 0;
            while (i < found->count && (found->items[i].mixtures[0] != row ||
                                        found->items[i].mixtures[1] != columns[count - 1]))
                i++;
            if (i == found->count)
                return false;
            matched += found->items[i].component > 0;
            found->items[i].component = 0;
        }
    }
    return matched == found->count;
}

static void check_small_games(const char *peer, struct random *random)
{
    int degenerate = 0;
    for (int i = 0; i < 1000; i++) {
        int rows = 2 + random_below(random, 5);
        struct game *game =
            write_random_game(random, rows, 2 + random_below(random, 5), 3, i % 10 == 0);
        struct equilibria found = nash_solve(game, NULL);
        struct text answer = {0};
        struct error error;
        run_program_into((const char *[]){peer, game_path, NULL}, answer_path);
        if (!file_read(answer_path, 1 << 24, &answer, &error) || !agrees(&found, answer.data)) {
            fprintf(stderr, "the solvers disagree on %s\n", game_path);
            exit(1);
        }
        degenerate += found.component_count < found.count;
        text_free(&answer);
        equilibria_free(&found);
        shared_release(game);
    }
    printf("1,000 small games: the same equilibria as lrsnash; %d have continua\n", degenerate);
}

int main(int argc, char **argv)
{
    const char *data = getenv("KIBITZER_DATA");
    struct random random = random_from_seed(1);
    struct error error;
    if (argc < 3 || !file_write(answer_path, &(struct text){0}, &error)) {
        fputs("usage: bench_matrix KIBITZER LRSNASH [check]\n", stderr);
        return 2;
    }
    check_small_games(argv[2], &random);
    for (int size = 12; size <= 16 && argc == 3; size += 4) {
        double ours = 0;
        double theirs = 0;
        for (int i = 1; i <= 3; i++) {
            struct text path = {0};
            shared_release(write_random_game(&random, size, size, 999, false));
            text_printf(&path, "%s/matrix/bench/random%d-%d.txt", data ? data : "", size, i);
            ours += run_program((const char *[]){argv[1], "matrix", "nash",
                                                 data ? path.data : game_path, NULL})
                        .cpu;
            theirs +=
                run_program((const char *[]){argv[2], data ? path.data : game_path, NULL}).cpu;
            text_free(&path);
        }
        printf("three %dx%d games: %.3f s; lrsnash %.2f s, %.1fx\n", size, size, ours, theirs,
               theirs / ours);
    }
    double slowest = 0;
    for (int i = 0; i < 5 && argc == 3; i++) {
        shared_release(write_random_game(&random, 100, 100, 999, true));
        double seconds =
            run_program((const char *[]){argv[1], "matrix", "nash", game_path, NULL}).cpu;
        slowest = seconds > slowest ? seconds : slowest;
    }
    if (argc == 3)
        printf("the slowest of five 100x100 zero-sum games: %.2f s\n", slowest);
    unlink(game_path);
    unlink(answer_path);
    return 0;
}
