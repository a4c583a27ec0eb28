/* The robots' card play against the plain player's, in the same contracts.
 *
 *   bench_card_play BOARDS SEED SAMPLES [RECORD]
 *
 * A board is played three ways: with the robot declaring, with it defending, and by the plain
 * player alone. The first two are the duplicate match, and the third parts its result into
 * declaring and defending. Wherever a player meets a position that it has met in an earlier way,
 * its card is taken from there, and its time counted again. Each board adds a line to RECORD, and
 * the reports, which come as it goes, cover all of that file. */
#include "base/shared.h"
#include "base/statistics.h"
#include "base/threads.h"
#include "engine/bridge/robot/room.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { DECLARING, DEFENDING, NEITHER, WAYS };
enum { ROBOT, PLAIN, PLAYERS };
enum { BOARDS_BETWEEN_REPORTS = 50 };

struct way {
    struct room room;
    int players[PACK_SIZE];
    double seconds[PACK_SIZE];
};

struct result {
    uint64_t seed;
    int board;
    int scores[WAYS];        /* declarer's */
    double seconds[PLAYERS]; /* in the two rooms of the match */
    double slowest;          /* of the robot's cards */
};

struct duel {
    uint64_t seed;
    int dealt, boards, samples;
    const struct system *system;
    struct robot robots[MAX_THREADS];
    FILE *record;
};

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* An earlier way in which the same player had this position, or NULL. */
static const struct way *precedent(const struct way *ways, int way, int player)
{
    const struct card_line *line = &ways[way].room.line;
    for (const struct way *earlier = ways; earlier < ways + way; earlier++)
        if (card_line_shared(&earlier->room.line, line) == line->count &&
            earlier->players[line->count] == player)
            return earlier;
    return NULL;
}

static void play_way(struct way *ways, int way, const struct room_setting *setting,
                     const struct bidding *bidding, struct robot robot)
{
    struct way *own = &ways[way];
    own->room = (struct room){.auction = bidding->auction};
    for (int i = 0; i < PACK_SIZE; i++) {
        struct seat_view view;
        seat_view_make(&view, bidding, &setting->deal, &own->room.line);
        int role = view.seat == view.contract.declarer ? DECLARING : DEFENDING;
        if (way != DEFENDING) /* As in a match, the plain player is known to give no signals. */
            view.signals[!(view.contract.declarer % 2)] = CARDING_NONE;
        own->players[i] = role == way ? ROBOT : PLAIN;
        robot.style = role == way ? STYLE_SAMPLE : STYLE_PLAIN;
        const struct way *earlier = precedent(ways, way, own->players[i]);
        struct random random = room_random(&own->room, setting);
        double start = thread_seconds();
        card_line_add(&own->room.line, earlier ? earlier->room.line.cards[i]
                                               : robot_choose(&robot, &view, &random, NULL));
        own->seconds[i] = earlier ? earlier->seconds[i] : thread_seconds() - start;
    }
}

static bool next_board(void *context, void *item)
{
    struct duel *duel = context;
    *(struct result *)item = (struct result){.seed = duel->seed, .board = ++duel->dealt};
    return duel->dealt <= duel->boards;
}

static void play_board(void *context, int worker, void *item)
{
    struct duel *duel = context;
    struct result *result = item;
    struct random random = random_from_seed(result->seed << 32 | (uint64_t)result->board);
    struct room_setting setting = {.vulnerability = board_vulnerability(result->board),
                                   .seed = random_next(&random)};
    struct bidding bidding;
    struct contract contract;
    struct way ways[WAYS];
    if (!duel->robots[worker].solvers)
        duel->robots[worker] =
            robot_new(STYLE_SAMPLE, SCORING_IMPS, duel->samples, 1, SOLVER_DEFAULT_MEMORY);
    do {
        setting.deal = deal_random(&random, HAND_SIZE);
        bidding_begin(&bidding, (const struct system *[]){duel->system, duel->system},
                      board_dealer(result->board), setting.vulnerability);
        bidding_go_on(&bidding, &setting.deal, (1U << SEATS) - 1);
    } while (!auction_contract(&bidding.auction, &contract));
    for (int way = 0; way < WAYS; way++) {
        play_way(ways, way, &setting, &bidding, duel->robots[worker]);
        result->scores[way] = room_score(&ways[way].room, &setting.deal, setting.vulnerability) *
                              (same_side(contract.declarer, NORTH) ? 1 : -1);
        for (int i = 0; i < PACK_SIZE && way != NEITHER; i++) {
            result->seconds[ways[way].players[i]] += ways[way].seconds[i];
            if (ways[way].players[i] == ROBOT)
                result->slowest = fmax(result->slowest, ways[way].seconds[i]);
        }
    }
}

static void report(FILE *record)
{
    enum { SCORES = 2, SECONDS = SCORES + WAYS, SLOWEST = SECONDS + PLAYERS, FIELDS };
    struct mean match = {0};
    struct mean declaring = {0};
    struct mean defending = {0};
    struct mean seconds[PLAYERS] = {{0}};
    double slowest = 0;
    rewind(record);
    for (char line[256]; fgets(line, sizeof line, record);) {
        double fields[FIELDS];
        char *rest = line;
        for (int i = 0; i < FIELDS; i++)
            fields[i] = strtod(rest, &rest);
        const double *scores = fields + SCORES;
        mean_add(&match, imps_for((int)(scores[DECLARING] - scores[DEFENDING])));
        mean_add(&declaring, imps_for((int)(scores[DECLARING] - scores[NEITHER])));
        mean_add(&defending, imps_for((int)(scores[NEITHER] - scores[DEFENDING])));
        for (int player = 0; player < PLAYERS; player++)
            mean_add(&seconds[player], fields[SECONDS + player]);
        slowest = fmax(slowest, fields[SLOWEST]);
    }
    printf(
        "sample against plain, %.0f duplicated boards: %+.2f IMPs a board, standard error %.2f\n",
        match.count, mean_value(&match), mean_error(&match));
    printf("declaring %+.2f, standard error %.2f; defending %+.2f, standard error %.2f\n",
           mean_value(&declaring), mean_error(&declaring), mean_value(&defending),
           mean_error(&defending));
    printf("CPU seconds a board: sample %.2f, plain %.2f; the slowest card %.2f\n",
           mean_value(&seconds[ROBOT]), mean_value(&seconds[PLAIN]), slowest);
    fflush(stdout);
}

static void record_board(void *context, void *item)
{
    const struct duel *duel = context;
    const struct result *result = item;
    fprintf(duel->record, "%" PRIu64 " %d %d %d %d %.3f %.3f %.3f\n", result->seed, result->board,
            result->scores[DECLARING], result->scores[DEFENDING], result->scores[NEITHER],
            result->seconds[ROBOT], result->seconds[PLAIN], result->slowest);
    fflush(duel->record);
    if (result->board % BOARDS_BETWEEN_REPORTS == 0 && result->board < duel->boards)
        report(duel->record);
}

int main(int argc, char **argv)
{
    static struct duel duel;
    int seed = 0;
    if (argc < 4 || !string_to_int(argv[1], 0, INT32_MAX - 1, &duel.boards) ||
        !string_to_int(argv[2], 0, INT32_MAX, &seed) ||
        !string_to_int(argv[3], 1, ROBOT_MAX_SAMPLES, &duel.samples)) {
        fputs("usage: bench_card_play BOARDS SEED SAMPLES [RECORD]\n", stderr);
        return 2;
    }
    duel.seed = (uint64_t)seed;
    duel.system = system_built_in(0);
    duel.record = argc > 4 ? fopen(argv[4], "a+") : tmpfile();
    if (!duel.record) {
        perror("the record");
        return 1;
    }
    pipeline_run(&(struct pipeline){.item_size = sizeof(struct result),
                                    .context = &duel,
                                    .produce = next_board,
                                    .work = play_board,
                                    .deliver = record_board},
                 min_int(machine_cores(), MAX_THREADS));
    report(duel.record);
    for (int i = 0; i < MAX_THREADS; i++)
        robot_free(&duel.robots[i]);
    shared_release(duel.system);
    return fclose(duel.record) != 0;
}
