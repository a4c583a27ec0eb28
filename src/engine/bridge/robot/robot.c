/*
 * Every legal card is solved double dummy in layouts that fit the calls and the cards so far, a
 * batch at a time until more are unlikely to change the choice. The partnership's agreements break
 * ties. Since that assumes that every later guess will be right, declarer then asks the planner
 * whether one line does better.
 */
#include "engine/bridge/robot/robot.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "engine/bridge/plan/ending.h"
#include "engine/bridge/plan/plan.h"
#include "engine/bridge/robot/carding.h"
#include "engine/bridge/robot/plain.h"
#include "engine/bridge/robot/thumb.h"

#include <math.h>
#include <stdlib.h>

/* By the tricks that are left, in proportion to the robot's samples: the fewest layouts and the
 * most, and the IMPs that a doubling of them must be expected to gain. Each trick gone halves their
 * cost. */
static const struct pace {
    double fewest, most, worth;
} paces[HAND_SIZE + 1] = {[13] = {0.55, 2.7, 0.038},
                          [12] = {0.55, 4, 0.025},
                          [11] = {0.7, 5.5, 0.018},
                          [10] = {0.8, 6.5, 0.011},
                          [9] = {1.1, 8, 0.008},
                          [8] = {1.4, 8, 0.005},
                          [7] = {2, 8, 0.003},
                          [6] = {2.7, 8, 0.002},
                          [5] = {6, 6, 0},
                          [4] = {6, 6, 0},
                          [3] = {6, 6, 0},
                          [2] = {6, 6, 0},
                          [1] = {6, 6, 0}};
enum { POOL_EACH_LAYOUT = 3, POOL_AT_LEAST = 100, SOLID_SEQUENCE = 3 };
static const double errors_against_a_sequence = 1.5;
/* In IMPs: a card that is within this of the best may be played for what it says. */
static const double signal_margin = 0.01;
static const double plan_seconds = 0.04; /* with the usual samples */
/* Of the layouts that make double dummy. A plan that gives up more has probably missed something in
 * its haste, or takes a guess that can wait. */
static const double most_given_up = 0.15;
/* A freak deal can be a hundred times slower to solve than most; the choice is then made with what
 * there is after the solvers have played so many cards. That is over a second's work. */
static const double most_cards = 24e6;

struct robot robot_new(enum play_style style, enum scoring scoring, int samples, int threads,
                       size_t memory)
{
    struct robot robot = {.style = style,
                          .scoring = scoring,
                          .samples = samples,
                          .solvers = alloc_zeroed((size_t)threads, sizeof(void *)),
                          .threads = threads};
    for (int i = 0; i < threads; i++)
        robot.solvers[i] = solver_new(memory);
    return robot;
}

void robot_free(struct robot *robot)
{
    for (int i = 0; i < robot->threads; i++)
        solver_free(robot->solvers[i]);
    free(robot->solvers);
}

/* With the cards showing, an unsound lead loses nothing that partner's doubt would lose at the
 * table. So only the agreed ones are candidates. */
static card_set candidates_of(const struct seat_view *view)
{
    card_set legal = position_legal(&view->position);
    struct occasion occasion = occasion_at(view, 0);
    return view->line.count ? legal : carding_opening_leads(&occasion, legal);
}

bool robot_is_sequence_lead(const struct seat_view *view, int card)
{
    return card_rank(card) >= RANK_JACK &&
           count_bits(seat_view_equals(view, card)) >= SOLID_SEQUENCE;
}

/* Double dummy, no lead gives a guess away. At the table it is a sequence that does not, so one of
 * these is led unless the best is clearly better. */
static card_set safe_leads(const struct survey *survey, int best)
{
    const struct seat_view *view = survey->view;
    card_set safe = 0;
    for (card_set left = candidates_of(view); left; left &= left - 1) {
        int card = lowest_bit(left);
        struct estimate cost = survey_cost(survey, card, best);
        if (robot_is_sequence_lead(view, card) &&
            cost.value <= errors_against_a_sequence * cost.error)
            safe |= card_bit(card);
    }
    return safe;
}

int robot_pick(const struct survey *survey, struct random *random)
{
    card_set best = survey_best(survey, candidates_of(survey->view), signal_margin);
    card_set safe = survey->view->line.count ? 0 : safe_leads(survey, lowest_bit(best));
    return carding_choose(survey->view, safe ? survey_best(survey, safe, signal_margin) : best,
                          random);
}

/* What the best card so far is expected to lose to the true best, if the errors are normal. */
static double doubt_in(const struct survey *survey)
{
    static const double root_of_two_pi = 2.5066282746;
    card_set candidates = candidates_of(survey->view);
    int best = lowest_bit(survey_best(survey, candidates, 0));
    double doubt = 0;
    for (; candidates; candidates &= candidates - 1) {
        struct estimate cost = survey_cost(survey, lowest_bit(candidates), best);
        if (cost.error <= 0)
            continue;
        double errors = cost.value / cost.error;
        double density = exp(-errors * errors / 2) / root_of_two_pi;
        doubt = fmax(doubt, cost.error * (density - errors * erfc(errors / sqrt(2)) / 2));
    }
    return doubt;
}

static int layouts_for(const struct robot *robot, double share)
{
    return clamp_int((int)ceil(share * robot->samples), 1, ROBOT_MAX_SAMPLES);
}

/* False if stopped. */
static bool survey_until_clear(const struct robot *robot, struct survey *survey,
                               const struct task *task)
{
    const struct pace *pace = &paces[position_tricks_left(&survey->view->position)];
    double effort = (double)robot->samples / ROBOT_USUAL_SAMPLES;
    int fewest = layouts_for(robot, pace->fewest);
    /* One is needed whatever it costs, and it guides the guesses at the rest. */
    uint64_t before = solver_cards_played(robot->solvers[0]);
    if (!survey_extend(survey, 1, robot->solvers, 1, task))
        return false;
    double spent = (double)(solver_cards_played(robot->solvers[0]) - before);
    survey->is_limited = true;
    survey->cards_left = (uint64_t)fmax(most_cards * fmax(effort, 1) - spent, 0);
    for (int wanted = fewest; survey->count < survey->layouts->count;
         wanted += max_int(fewest / 2, 1)) {
        if (!survey_extend(survey, wanted, robot->solvers, robot->threads, task) ||
            doubt_in(survey) * effort < pace->worth * sqrt((double)wanted / robot->samples))
            break;
    }
    return !task_stopped(task);
}

double robot_plan_margin(enum scoring scoring)
{
    static const double margins[] = {[SCORING_IMPS] = 0.02, [SCORING_MATCHPOINTS] = 0.15};
    return margins[scoring];
}

static bool is_worth_planning(const struct seat_view *view, const struct outlook *outlook)
{
    int target = BOOK + view->contract.level;
    return view->seat == view->contract.declarer && view->position.declarer_tricks < target &&
           outlook->cards[outlook->choice].makes.value > 0;
}

static void consult_planner(const struct robot *robot, const struct seat_view *view,
                            const struct layouts *pool, struct random *random,
                            struct outlook *outlook, const struct task *task)
{
    double seconds = plan_seconds * robot->samples / ROBOT_USUAL_SAMPLES;
    int card = plan_better_card(view, pool, outlook->choice, robot_plan_margin(robot->scoring),
                                seconds, random, task);
    double given_up =
        outlook->cards[outlook->choice].makes.value - outlook->cards[card].makes.value;
    if (card != outlook->choice && given_up <= most_given_up) {
        outlook->choice = card;
        outlook->is_planned = true;
    }
}

bool robot_consider(const struct robot *robot, const struct seat_view *view, struct random *random,
                    struct outlook *outlook, const struct task *task)
{
    int tricks = position_tricks_left(&view->position);
    int most = layouts_for(robot, paces[tricks].most);
    int pool_size = max_int(POOL_EACH_LAYOUT * most,
                            tricks > ENDING_TRICKS ? POOL_AT_LEAST : ENDING_MAX_LAYOUTS);
    struct layouts pool = layouts_infer(view, random, pool_size);
    struct layouts layouts = layouts_thin(&pool, random, most);
    layouts_shuffle(&layouts, random);
    struct survey survey = survey_begin(view, &layouts, robot->scoring);
    if (survey_until_clear(robot, &survey, task)) {
        survey_sum_up(&survey, outlook);
        outlook->choice = robot_pick(&survey, random);
        if (is_worth_planning(view, outlook))
            consult_planner(robot, view, &pool, random, outlook, task);
    }
    survey_end(&survey);
    layouts_free(&layouts);
    layouts_free(&pool);
    return !task_stopped(task);
}

int robot_choose(const struct robot *robot, const struct seat_view *view, struct random *random,
                 const struct task *task)
{
    struct outlook outlook;
    card_set legal = position_legal(&view->position);
    bool has_choice = seat_view_equals(view, lowest_bit(legal)) != legal;
    if (robot->style == STYLE_THUMB || (robot->style == STYLE_PLAIN && !has_choice))
        return thumb_choose(view, legal);
    if (robot->style == STYLE_PLAIN)
        return plain_choose(robot, view, random, task);
    if (!has_choice)
        return carding_choose(view, legal, random);
    return robot_consider(robot, view, random, &outlook, task) ? outlook.choice : NO_CARD;
}
