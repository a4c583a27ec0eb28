/* Solves layouts for all their cards, and takes weighted averages of the results. */
#include "engine/bridge/robot/survey.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/threads.h"

#include <math.h>
#include <stdlib.h>

struct survey survey_begin(const struct seat_view *view, const struct layouts *layouts,
                           enum scoring scoring)
{
    struct survey survey = {.view = view,
                            .layouts = layouts,
                            .scoring = scoring,
                            .values = alloc_zeroed((size_t)layouts->count, sizeof *survey.values)};
    int sign = same_side(view->seat, NORTH) ? 1 : -1;
    for (int tricks = 0; tricks <= HAND_SIZE; tricks++)
        survey.scores[tricks] =
            sign * contract_score_ns(&view->contract, tricks, view->vulnerability);
    for (int tricks = 0; tricks <= HAND_SIZE; tricks++) {
        for (int best = 0; best <= HAND_SIZE; best++) {
            int imps = imps_for(survey.scores[best] - survey.scores[tricks]);
            survey.losses[tricks][best] =
                scoring == SCORING_IMPS ? imps : SURVEY_TOP * (tricks != best);
        }
    }
    return survey;
}

void survey_end(struct survey *survey)
{
    free(survey->values);
}

struct solving {
    struct survey *survey;
    struct solver *const *solvers;
    const struct task *task;
    _Atomic uint64_t *costs; /* in cards played, by item; 0 until it has ended */
};

static struct position position_in(const struct survey *survey, int index)
{
    return seat_view_position(survey->view, &survey->layouts->items[index].deal);
}

static void solve_layout(void *context, int worker, int item)
{
    const struct solving *solving = context;
    struct survey *survey = solving->survey;
    int index = survey->count + item;
    struct position position = position_in(survey, index);
    struct solver_outset outset = {.surprise = survey->surprise};
    if (survey->is_limited) {
        uint64_t spent = 0;
        for (int earlier = 0; earlier < item; earlier++)
            spent += solving->costs[earlier];
        if (spent >= survey->cards_left) {
            solving->costs[item] = survey->cards_left + 1;
            return;
        }
        outset.most_cards = survey->cards_left - spent;
    }
    solving->costs[item] = solver_cards_afresh(solving->solvers[worker], &position, outset,
                                               &survey->values[index], solving->task);
}

/* Counts the next layout as solved, unless it cost more than was left. */
static bool accept_layout(struct survey *survey, uint64_t cost)
{
    if (survey->is_limited) {
        if (cost > survey->cards_left)
            return false;
        survey->cards_left -= cost;
    }
    struct position position = position_in(survey, survey->count);
    int surprise = survey->values[survey->count++].best_tricks - solver_estimate(&position);
    survey->surprise += (surprise - survey->surprise) / survey->count;
    return true;
}

bool survey_extend(struct survey *survey, int count, struct solver *const *solvers, int threads,
                   const struct task *task)
{
    int items = clamp_int(count, survey->count, survey->layouts->count) - survey->count;
    struct solving solving = {.survey = survey,
                              .solvers = solvers,
                              .task = task,
                              .costs = alloc_zeroed((size_t)items, sizeof *solving.costs)};
    parallel_for(threads, items, solve_layout, &solving);
    /* In order, so that it does not matter which thread was quicker. */
    bool is_whole = !task_stopped(task);
    for (int i = 0; is_whole && i < items; i++)
        is_whole = accept_layout(survey, solving.costs[i]);
    free(solving.costs);
    return is_whole;
}

/* Starts as {0}. */
struct weighted_mean {
    double weight, sum;
    double squares[3]; /* of the weights, times the values to the power 0, 1 and 2 */
};

static void add_value(struct weighted_mean *mean, double weight, double value)
{
    mean->weight += weight;
    mean->sum += weight * value;
    mean->squares[0] += weight * weight;
    mean->squares[1] += weight * weight * value;
    mean->squares[2] += weight * weight * value * value;
}

static bool is_exhaustive(const struct survey *survey)
{
    return survey->layouts->is_all && survey->count == survey->layouts->count;
}

static struct estimate estimate_of(const struct survey *survey, const struct weighted_mean *mean)
{
    double value = mean->sum / mean->weight;
    double spread =
        mean->squares[2] - 2 * value * mean->squares[1] + value * value * mean->squares[0];
    return (struct estimate){
        .value = value, .error = is_exhaustive(survey) ? 0 : sqrt(fmax(spread, 0)) / mean->weight};
}

static double loss_in(const struct survey *survey, int index, int card)
{
    const struct card_values *values = &survey->values[index];
    return survey->losses[(int)values->tricks[card]][values->best_tricks];
}

card_set survey_best(const struct survey *survey, card_set cards, double margin)
{
    double losses[CARD_LIMIT] = {0};
    double least = HUGE_VAL;
    for (card_set left = cards; left; left &= left - 1) {
        struct weighted_mean mean = {0};
        for (int i = 0; i < survey->count; i++)
            add_value(&mean, survey->layouts->items[i].weight,
                      loss_in(survey, i, lowest_bit(left)));
        losses[lowest_bit(left)] = mean.sum / mean.weight;
        least = fmin(least, losses[lowest_bit(left)]);
    }
    card_set best = 0;
    for (card_set left = cards; left; left &= left - 1)
        best |= losses[lowest_bit(left)] <= least + margin ? left & -left : 0;
    return best;
}

struct estimate survey_cost(const struct survey *survey, int card, int other)
{
    struct weighted_mean mean = {0};
    for (int i = 0; i < survey->count; i++)
        add_value(&mean, survey->layouts->items[i].weight,
                  loss_in(survey, i, card) - loss_in(survey, i, other));
    return estimate_of(survey, &mean);
}

struct estimate survey_cost_in_tricks(const struct survey *survey, int card, int other)
{
    int sign = survey->view->seat == survey->view->contract.declarer ? 1 : -1;
    struct weighted_mean mean = {0};
    for (int i = 0; i < survey->count; i++)
        add_value(&mean, survey->layouts->items[i].weight,
                  sign * (survey->values[i].tricks[other] - survey->values[i].tricks[card]));
    return estimate_of(survey, &mean);
}

static struct prospect prospect_of(const struct survey *survey, int card)
{
    struct weighted_mean tricks = {0};
    struct weighted_mean makes = {0};
    struct weighted_mean score = {0};
    struct weighted_mean best = {0};
    for (int i = 0; i < survey->count; i++) {
        double weight = survey->layouts->items[i].weight;
        int taken = (int)survey->values[i].tricks[card];
        add_value(&tricks, weight, taken);
        add_value(&makes, weight, taken >= BOOK + survey->view->contract.level);
        add_value(&score, weight, survey->scores[taken]);
        add_value(&best, weight, taken == survey->values[i].best_tricks);
    }
    return (struct prospect){.tricks = estimate_of(survey, &tricks),
                             .makes = estimate_of(survey, &makes),
                             .score = estimate_of(survey, &score),
                             .best = estimate_of(survey, &best)};
}

void survey_sum_up(const struct survey *survey, struct outlook *outlook)
{
    *outlook = (struct outlook){.legal = position_legal(&survey->view->position),
                                .choice = NO_CARD,
                                .samples = survey->count,
                                .is_exhaustive = is_exhaustive(survey)};
    for (card_set left = outlook->legal; left; left &= left - 1)
        outlook->cards[lowest_bit(left)] = prospect_of(survey, lowest_bit(left));
}
