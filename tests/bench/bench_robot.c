/* How well the robots bid and lead.
 *
 *   bench_robot [LEADS]
 *
 * With KIBITZER_DATA, it also scores the public bidding cases. */
#include "base/numbers.h"
#include "base/statistics.h"
#include "base/threads.h"
#include "engine/bridge/par.h"
#include "engine/bridge/robot/room.h"
#include "shell/command.h"
#include "support/auctions.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SYSTEMS = 3, AUCTIONS = 10000, PAR_BOARDS = 500, LEAD_SAMPLES = 48 };

static uint64_t seed;
static struct robot robots[MAX_THREADS];
static int distances[PAR_BOARDS][SYSTEMS];
static signed char safe[AUCTIONS];

static struct deal bid_board(int system, int index, struct bidding *bidding)
{
    struct random random = random_from_seed(seed + (uint64_t)index);
    struct deal deal = deal_random(&random, HAND_SIZE);
    if (!auction_is_sound(system_built_in(system), &deal, index + 1, bidding)) {
        fprintf(stderr, "a bad auction on %s\n", deal_code(&deal, NORTH).text);
        exit(1);
    }
    return deal;
}

static void bid_only(void *context, int worker, int index)
{
    struct bidding bidding;
    (void)context;
    (void)worker;
    bid_board(index % SYSTEMS, index / SYSTEMS, &bidding);
}

static void measure_par(void *context, int worker, int index)
{
    struct trick_table table;
    (void)context;
    for (int system = 0; system < SYSTEMS; system++) {
        struct bidding bidding;
        struct contract contract;
        struct deal deal = bid_board(system, index, &bidding);
        if (!system)
            solver_table(robots[worker].solvers[0], &deal, &table, NULL);
        int score =
            auction_contract(&bidding.auction, &contract)
                ? contract_score_ns(&contract, table.tricks[contract.strain][contract.declarer],
                                    bidding.vulnerability)
                : 0;
        distances[index][system] = abs(imps_for(
            score - par_find(&table, bidding.auction.dealer, bidding.vulnerability).score));
    }
}

static void measure_lead(void *context, int worker, int index)
{
    struct bidding bidding;
    struct contract contract;
    struct seat_view view;
    struct card_values values;
    struct deal deal;
    struct random random = random_from_seed(seed - (uint64_t)index);
    (void)context;
    for (int board = index;
         deal = bid_board(0, board, &bidding), !auction_contract(&bidding.auction, &contract);)
        board += AUCTIONS;
    seat_view_make(&view, &bidding, &deal, &(struct card_line){0});
    int card = robot_choose(&robots[worker], &view, &random, NULL);
    struct position start = seat_view_position(&view, &deal);
    solver_cards(robots[worker].solvers[0], &start, &values, NULL);
    safe[index] = (signed char)(values.best >> card & 1);
}

int main(int argc, char **argv)
{
    int threads = min_int(machine_cores(), MAX_THREADS);
    int leads = 500;
    if (argc > 1 && !string_to_int(argv[1], 1, AUCTIONS, &leads))
        return 2;
    seed = (uint64_t)time(NULL) << 20;
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 0; i < threads; i++)
        robots[i] =
            robot_new(STYLE_SAMPLE, SCORING_MATCHPOINTS, LEAD_SAMPLES, 1, SOLVER_DEFAULT_MEMORY);
    if (getenv("KIBITZER_DATA")) {
        struct text path = {0};
        int cases;
        text_printf(&path, "%s/bidding/sayc.tsv", getenv("KIBITZER_DATA"));
        int right = count_right_calls(path.data, &cases);
        printf("SAYC cases: %d of %d right, %.1f%%\n", right, cases,
               100.0 * right / max_int(cases, 1));
        text_free(&path);
    }
    parallel_for(threads, SYSTEMS * AUCTIONS, bid_only, NULL);
    printf("%d auctions in each system: all legal, with no force or cue-bid passed\n", AUCTIONS);
    parallel_for(threads, PAR_BOARDS, measure_par, NULL);
    for (int system = 0; system < SYSTEMS; system++) {
        struct mean distance = {0};
        for (int i = 0; i < PAR_BOARDS; i++)
            mean_add(&distance, distances[i][system]);
        printf("%s: %.2f IMPs from par over %d boards, standard error %.2f\n",
               choice_name(SYSTEM_NAMES, system).text, mean_value(&distance), PAR_BOARDS,
               mean_error(&distance));
    }
    parallel_for(threads, leads, measure_lead, NULL);
    struct mean share = {0};
    for (int i = 0; i < leads; i++)
        mean_add(&share, 100 * safe[i]);
    printf("leads that cost no trick, of %d: %.1f%%, standard error %.1f\n", leads,
           mean_value(&share), mean_error(&share));
    return 0;
}
