#include "engine/bridge/robot/commit.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/threads.h"
#include "engine/bridge/analysis.h"

#include <math.h>
#include <stdlib.h>

/* Earlier than this, a play-out costs too much and the layouts part too soon. */
enum { MOST_TRICKS_LEFT = 8, MOST_CANDIDATES = 5 };
/* A card's plain worth may trail the best by this share of the spread of results. */
static const double near_enough = 0.08;

struct playout {
    const struct robot *robot;
    const struct seat_view *view;
    const struct world *worlds;
    int count;
    int cards[MOST_CANDIDATES];
    double totals[MOST_CANDIDATES];
    const struct task *task;
};

struct line_of_play {
    struct position position;
    int seen; /* what declarer made of the defender's last card */
};

/* Declarer reads nothing into spot cards, nor into which suit is thrown. */
static int impression_of(const struct position *position, int card)
{
    bool discards = position->played && card_suit(card) != card_suit(position->trick[0]) &&
                    card_suit(card) != position->strain;
    int trick[SEATS] = {position->trick[0], position->trick[1], position->trick[2]};
    trick[position->played] = card;
    int leads = trick_winner(trick, position->played + 1, position->strain) == position->played;
    return discards
               ? 0
               : 2 * (card_rank(card) >= RANK_TEN ? card : card_of(card_suit(card), 1)) + leads;
}

static int by_impression(const void *a, const void *b)
{
    const struct line_of_play *first = a;
    const struct line_of_play *second = b;
    return first->seen != second->seen ? first->seen - second->seen
                                       : first->position.leader - second->position.leader;
}

static int common_choice(const struct playout *playout, struct solver *solver,
                         struct line_of_play *lines, int count)
{
    card_set legal = position_legal(&lines->position);
    double worths[CARD_LIMIT] = {0};
    card_set best = legal & -legal;
    for (int i = 0; i < count && legal != best; i++) {
        struct card_values values;
        if (!solver_cards(solver, &lines[i].position, &values, playout->task))
            break;
        for (card_set left = legal; left; left &= left - 1)
            worths[lowest_bit(left)] +=
                robot_worth(playout->robot, playout->view, values.tricks[lowest_bit(left)]);
    }
    for (card_set left = legal; left; left &= left - 1) {
        double lead = worths[lowest_bit(left)] - worths[lowest_bit(best)];
        best = lead > 0 ? left & -left : lead < 0 ? best : best | (left & -left);
    }
    /* Among equals, a choice that owes nothing to any one layout. */
    struct position blind = lines->position;
    blind.deal.hands[blind.declarer ^ 1] = blind.deal.hands[blind.declarer ^ 3] = 0;
    return analysis_natural_card(&blind, best);
}

/* The total worth of layouts that look alike to declarer. */
static double play_out(const struct playout *playout, struct solver *solver,
                       struct line_of_play *lines, int count)
{
    double total = 0;
    if (task_stopped(playout->task))
        return 0;
    if (count == 1 || position_tricks_left(&lines->position) <= 1) {
        for (int i = 0; i < count; i++)
            total += robot_worth(
                playout->robot, playout->view,
                max_int(solver_tricks(solver, &lines[i].position, UNSOLVED, playout->task), 0));
        return total;
    }
    bool declaring = same_side(position_mover(&lines->position), lines->position.declarer);
    int common = declaring ? common_choice(playout, solver, lines, count) : NO_CARD;
    for (struct line_of_play *line = lines; line < lines + count; line++) {
        struct card_values values = {.best = position_legal(&line->position)};
        if (!declaring && count_bits(values.best) > 1 &&
            !solver_cards(solver, &line->position, &values, playout->task))
            return 0;
        int card = declaring ? common : analysis_natural_card(&line->position, values.best);
        line->seen = declaring ? 0 : impression_of(&line->position, card);
        position_play(&line->position, card);
    }
    qsort(lines, (size_t)count, sizeof *lines, by_impression);
    for (int first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && by_impression(&lines[first], &lines[end]) == 0;)
            end++;
        total += play_out(playout, solver, lines + first, end - first);
    }
    return total;
}

static void try_candidate(void *context, int worker, int item)
{
    struct playout *playout = context;
    struct line_of_play *lines = alloc_zeroed((size_t)playout->count, sizeof *lines);
    for (int i = 0; i < playout->count; i++) {
        lines[i].position = playout->worlds[i].position;
        position_play(&lines[i].position, playout->cards[item]);
    }
    playout->totals[item] =
        play_out(playout, playout->robot->solvers[worker], lines, playout->count);
    free(lines);
}

/* The leading cards, but only one of those in a suit that do alike in every layout and are low. */
static int list_candidates(struct playout *playout, card_set alike[MOST_CANDIDATES])
{
    double worths[CARD_LIMIT] = {0};
    double least = INFINITY;
    double most = -INFINITY;
    card_set left = playout->worlds->values.legal;
    for (const struct world *world = playout->worlds; world < playout->worlds + playout->count;
         world++) {
        for (card_set each = left; each; each &= each - 1) {
            double worth =
                robot_worth(playout->robot, playout->view, world->values.tricks[lowest_bit(each)]);
            worths[lowest_bit(each)] += worth / playout->count;
        }
        least =
            fmin(least, robot_worth(playout->robot, playout->view, world->values.best_tricks - 1));
        most = fmax(most, robot_worth(playout->robot, playout->view, world->values.best_tricks));
    }
    int count = 0;
    for (; left && count < MOST_CANDIDATES; count++) {
        int card = lowest_bit(left);
        for (card_set each = left; each; each &= each - 1)
            card = worths[lowest_bit(each)] > worths[card] + 1e-9 ? lowest_bit(each) : card;
        if (count && worths[card] < worths[playout->cards[0]] - near_enough * (most - least))
            break;
        card_set rivals =
            cards_in_suit(seat_view_hidden(playout->view), card_suit(card)) & -card_bit(card);
        alike[count] = card_bit(card);
        for (card_set each =
                 cards_in_suit(left, card_suit(card)) & -card_bit(card) & ((rivals & -rivals) - 1);
             each; each &= each - 1)
            alike[count] |= fabs(worths[lowest_bit(each)] - worths[card]) < 1e-9 ? each & -each : 0;
        playout->cards[count] = card;
        left &= ~alike[count];
    }
    return count;
}

card_set commit_choose(const struct robot *robot, const struct seat_view *view,
                       const struct world *worlds, int count, card_set best,
                       const struct task *task)
{
    struct playout playout = {robot, view, worlds, count, .task = task};
    card_set alike[MOST_CANDIDATES];
    int candidates = position_tricks_left(&worlds->position) > MOST_TRICKS_LEFT
                         ? 0
                         : list_candidates(&playout, alike);
    if (candidates < 2)
        return best;
    parallel_for(robot->threads, candidates, try_candidate, &playout);
    int leader = 0;
    card_set chosen = 0;
    for (int i = 1; i < candidates; i++)
        leader = playout.totals[i] > playout.totals[leader] ? i : leader;
    for (int i = 0; i < candidates; i++)
        chosen |= playout.totals[i] >= playout.totals[leader] ? alike[i] : 0;
    return chosen & best ? chosen & best : chosen;
}
