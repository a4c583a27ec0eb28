/*
 * Makes a review. The engine looks at each position once, and a move is suspect if the value drops
 * across it. But a search flatters the side to move, so a suspect gets a second and fairer look:
 * the positions after it and after the best move are both searched, with the same side to move. A
 * fault is a loss that both looks see, and that is more than their errors could explain.
 */
#include "base/shared.h"
#include "tab/board/review.h"
#include "tab/board/thinker.h"

#include <math.h>

static const double usual_seconds = 0.2;
/* Standard errors of a loss that count as noise. */
static const double errors_of_noise = 2;
/* The least points that each kind of fault gives away, for each line of the board. */
static const double points_to_a_line[] = {
    [FAULT_INACCURACY] = 0.65, [FAULT_MISTAKE] = 0.9, [FAULT_BLUNDER] = 1.2};

/* Of one position, for the first side. */
struct opinion {
    double chance, chance_error;
    double lead, lead_error;
    bool has_lead;
    bool has_no_value; /* another program has named a move and said no more */
    struct label value;
    struct variation best; /* of no length where the game is over */
};

/* From one opinion to another, for one side. */
struct drop {
    double chance, chance_noise;
    double points, points_noise;
    bool has_points;
};

static bool ask_opinion(struct call *call, const struct tree *tree, int node,
                        struct opinion *opinion)
{
    const struct rules *rules = ((const struct desk *)call->state)->game->rules;
    void *position = rules_position_at(rules, tree, node);
    struct outcome outcome = rules->outcome(position);
    struct effort effort = desk_effort(call, usual_seconds);
    struct thought thought = {0};
    bool answered = outcome.over || desk_consult(call, tree, node, &effort, &thought);
    const struct variation *best = &thought.variations[0];
    bool is_first = rules->mover(position) == 0;
    if (answered && thought.count)
        *opinion = (struct opinion){.chance = is_first ? best->chance : 1 - best->chance,
                                    .chance_error = best->chance_error,
                                    .lead = (is_first ? best->score : -best->score) / 100.0,
                                    .lead_error = best->score_error / 100.0,
                                    .has_lead = thought.counts_points,
                                    .has_no_value = best->has_no_value,
                                    .value = rules_name_value(rules, position, best),
                                    .best = *best};
    else
        *opinion = (struct opinion){.chance = outcome.winner == NO_WINNER ? 0.5 : !outcome.winner,
                                    .value = rules->name_result(&outcome)};
    shared_release(position);
    return answered;
}

/* The move goes into a copy of the record, so that an engine can be told how the game got there. */
static bool ask_opinion_after(struct call *call, int node, board_move move, struct opinion *opinion)
{
    struct tree *tree = tree_own(shared_hold(((const struct desk *)call->state)->tree));
    int child = tree_add(tree, node, move);
    bool answered = child == NO_NODE ? fail(call->error, "the record is too large to review")
                                     : ask_opinion(call, tree, child, opinion);
    shared_release(tree);
    return answered;
}

static struct drop drop_between(const struct opinion *from, const struct opinion *to, int side)
{
    if (from->has_no_value || to->has_no_value)
        return (struct drop){.chance_noise = 1};
    double sign = side ? -1 : 1;
    bool has_points = from->has_lead && to->has_lead;
    return (struct drop){.chance = fmax(sign * (from->chance - to->chance), 0),
                         .chance_noise =
                             errors_of_noise * hypot(from->chance_error, to->chance_error),
                         .points = has_points ? fmax(sign * (from->lead - to->lead), 0) : 0,
                         .points_noise = errors_of_noise * hypot(from->lead_error, to->lead_error),
                         .has_points = has_points};
}

static enum fault fault_of_points(double lost, int lines)
{
    int fault = FAULT_BLUNDER;
    while (fault > FAULT_NONE && lost < points_to_a_line[fault] * lines)
        fault--;
    return (enum fault)fault;
}

static struct loss loss_of(struct drop drop, int lines)
{
    enum fault by_chance = fault_of_chance(drop.chance);
    enum fault by_points = fault_of_points(drop.points, lines);
    struct loss loss = {.chance = drop.chance,
                        .noise = fmin(drop.chance_noise, 1),
                        .points = drop.points,
                        .has_points = drop.has_points};
    /* Where there are points, they tell a real loss from a lucky run of wins. */
    bool has_lost_points = !drop.has_points || drop.points >= drop.points_noise / errors_of_noise;
    if (drop.chance > drop.chance_noise && has_lost_points)
        loss.fault = by_chance;
    if (drop.points > drop.points_noise && by_points > loss.fault)
        loss.fault = by_points;
    loss.is_unclear = !loss.fault && (by_chance || by_points);
    return loss;
}

/* A node that sets up stones, or moves out of turn, is nobody's choice. */
static bool is_a_choice(const struct rules *rules, const void *position, board_move played)
{
    struct error none;
    board_move read;
    return rules->read_move(position, rules->name_move(position, played).text, &read, &none);
}

/* Weighs the move that led to the review's last position. */
static bool weigh(struct call *call, const void *position, const struct opinion *before,
                  const struct opinion *after)
{
    struct desk *desk = call->state;
    struct verdict *verdict = &desk->review->verdicts[desk->review->count - 2];
    int played = verdict[1].node;
    int lines = desk->game->size(position);
    struct drop drop = drop_between(before, after, verdict->mover);
    if (verdict->played_best ||
        !is_a_choice(desk->game->rules, position, desk->tree->nodes[played].move))
        drop.chance = drop.points = 0;
    if (loss_of(drop, lines).fault) {
        struct opinion after_best;
        struct opinion after_played;
        if (!ask_opinion_after(call, verdict->node, verdict->line[0], &after_best) ||
            !ask_opinion(call, desk->tree, played, &after_played))
            return false;
        struct drop again = drop_between(&after_best, &after_played, verdict->mover);
        drop.chance = fmin(drop.chance, again.chance);
        drop.points = fmin(drop.points, again.points);
    }
    verdict->loss = loss_of(drop, lines);
    verdict->is_weighed = true;
    return true;
}

static bool judge(struct call *call, int node, const void *position, struct opinion *opinion)
{
    struct desk *desk = call->state;
    if (!ask_opinion(call, desk->tree, node, opinion))
        return false;
    struct verdict *verdict = review_add(desk, node, position);
    verdict->chance = opinion->chance;
    if (opinion->has_no_value) /* The plot goes on level. */
        verdict->chance = node == TREE_ROOT ? 0.5 : verdict[-1].chance;
    verdict->value = opinion->value;
    review_set_best(desk, verdict, position, opinion->best.moves, opinion->best.length);
    return true;
}

bool review_make(struct call *call)
{
    struct desk *desk = call->state;
    const struct rules *rules = desk->game->rules;
    int length = tree_depth(desk->tree, tree_line_end(desk->tree, TREE_ROOT));
    struct opinion before;
    shared_release(desk->review);
    desk->review = NULL;
    void *position = rules_position_at(rules, desk->tree, TREE_ROOT);
    bool judged = judge(call, TREE_ROOT, position, &before);
    bool has_values = judged && !before.has_no_value;
    for (int node = desk->tree->nodes[TREE_ROOT].child;
         judged && node != NO_NODE && !task_stopped(call->task);
         node = desk->tree->nodes[node].child) {
        void *next = rules_position_at(rules, desk->tree, node);
        struct opinion after = {0};
        task_progress(call->task, (uint64_t)desk->review->count, (uint64_t)length + 1);
        judged = judge(call, node, next, &after) && weigh(call, position, &before, &after);
        shared_release(position);
        position = next;
        before = after;
        has_values |= after.best.length && !after.has_no_value;
    }
    shared_release(position);
    if (!judged && (call->error->kind != ERROR_INTERRUPTED || !desk->review))
        return false;
    *call->error = (struct error){0};
    desk->review->judge = desk_engine_name(desk);
    if (!has_values)
        return fail(call->error, "the engine names moves but gives no values, so it cannot review");
    /* The position that was interrupted got no proper look. */
    if (task_stopped(call->task) && desk->review->count > 1)
        desk->review->count--;
    return true;
}
