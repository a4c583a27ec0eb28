/* What a review says, how it is stored, and the commands that report it or write it into the game.
 */
#include "tab/board/review.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/shared.h"
#include "tab/board/panel.h"
#include "tab/board/thinker.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const fault_names[] = {"", "inaccuracy", "mistake", "blunder"};

enum fault fault_of_chance(double lost)
{
    /* The least chance of winning that each kind of fault gives away. */
    static const double inaccuracy = 0.09;
    static const double mistake = 0.17;
    static const double blunder = 0.3;
    if (lost >= blunder)
        return FAULT_BLUNDER;
    if (lost >= mistake)
        return FAULT_MISTAKE;
    return lost >= inaccuracy ? FAULT_INACCURACY : FAULT_NONE;
}

struct loss review_loss(const struct review *review, int index)
{
    if (index < 0 || index + 1 >= review->count)
        return (struct loss){0};
    const struct verdict *verdict = &review->verdicts[index];
    if (verdict->is_weighed)
        return verdict->loss;
    double drop = (verdict->chance - verdict[1].chance) * (verdict->mover ? -1 : 1);
    double lost = verdict->played_best ? 0 : fmax(drop, 0);
    return (struct loss){.chance = lost, .fault = fault_of_chance(lost)};
}

enum fault review_fault(const struct review *review, int index)
{
    return review_loss(review, index).fault;
}

static double accuracy_of(struct loss loss)
{
    /* A move's score halves with each loss of so much. */
    static const double halving = 0.15;
    double lost = loss.fault ? loss.chance : fmax(loss.chance - loss.noise, 0);
    return 100 * exp2(-lost / halving);
}

double review_accuracy(const struct review *review, int side)
{
    double sum = 0;
    int moves = 0;
    for (int i = 0; i + 1 < review->count; i++) {
        if (review->verdicts[i].mover != side)
            continue;
        sum += accuracy_of(review_loss(review, i));
        moves++;
    }
    return moves ? sum / moves : -1;
}

struct label review_doubts(const struct review *review)
{
    int moves = review->count - 1;
    int unclear = 0;
    int blurred = 0; /* moves at which the noise could hide an inaccuracy */
    for (int i = 0; i < moves; i++) {
        struct loss loss = review_loss(review, i);
        unclear += loss.is_unclear;
        blurred += fault_of_chance(loss.noise) != FAULT_NONE;
    }
    if (blurred && 4 * blurred >= moves)
        return label_printf("The engine is too weak, or the time too short, to judge any but large "
                            "mistakes.");
    if (unclear)
        return label_printf("The time was too short to judge %d doubtful move%s.", unclear,
                            plural(unclear));
    return (struct label){""};
}

int review_find(const struct review *review, int node)
{
    for (int i = 0; review && i < review->count; i++)
        if (review->verdicts[i].node == node)
            return i;
    return -1;
}

const char *fault_symbol(enum fault fault)
{
    static const char *const symbols[] = {"", "?!", "?", "??"};
    return symbols[fault];
}

struct label review_shortfall(const struct desk *desk)
{
    int reviewed = desk->review->count - 1;
    int length = tree_depth(desk->tree, tree_line_end(desk->tree, TREE_ROOT));
    if (reviewed >= length)
        return (struct label){""};
    return label_printf("Only %d of the %d moves %s reviewed.", reviewed, length,
                        reviewed == 1 ? "was" : "were");
}

struct verdict *review_add(struct desk *desk, int node, const void *position)
{
    const struct rules *rules = desk->game->rules;
    int count = desk->review ? desk->review->count : 0;
    size_t size = sizeof(struct review) + (size_t)(count + 1) * sizeof(struct verdict);
    desk->review = desk->review ? shared_change(desk->review, size) : shared_new(size);
    struct verdict *verdict = &desk->review->verdicts[desk->review->count++];
    int child = desk->tree->nodes[node].child;
    *verdict = (struct verdict){.node = node, .mover = rules->mover(position)};
    if (child != NO_NODE)
        verdict->played_name =
            label_printf("%s%s", rules->number_move(position, true).text,
                         rules->name_move(position, desk->tree->nodes[child].move).text);
    return verdict;
}

void review_set_best(const struct desk *desk, struct verdict *verdict, const void *position,
                     const board_move *line, int length)
{
    const struct rules *rules = desk->game->rules;
    int child = desk->tree->nodes[verdict->node].child;
    verdict->line_length = min_int(length, BETTER_LINE_MOVES);
    verdict->played_best = !length;
    if (!length)
        return;
    memcpy(verdict->line, line, (size_t)verdict->line_length * sizeof *line);
    verdict->best_name = rules->name_move(position, line[0]);
    verdict->played_best = child != NO_NODE &&
                           rules_same_move(rules, position, desk->tree->nodes[child].move, line[0]);
}

/* The last node of the main line that has a value, or NO_NODE. */
static int last_valued_node(const struct desk *desk)
{
    struct variation value;
    int last = NO_NODE;
    int node = desk->tree->nodes[TREE_ROOT].child;
    for (int i = 0; desk->game->recorded_value && node != NO_NODE && i < REVIEW_MAX_MOVES; i++) {
        if (desk->game->recorded_value(desk->tree, node, 0, &value))
            last = node;
        node = desk->tree->nodes[node].child;
    }
    return last;
}

/* False if the record gives none. */
static bool take_recorded_value(const struct desk *desk, const void *position,
                                struct verdict *verdict)
{
    struct variation value;
    if (!desk->game->recorded_value(desk->tree, verdict->node, verdict->mover, &value))
        return false;
    verdict->chance = verdict->mover ? 1 - value.chance : value.chance;
    verdict->value = desk->game->rules->name_score(position, &value);
    return true;
}

struct review *review_to_show(const struct desk *desk)
{
    int last = desk->review ? NO_NODE : last_valued_node(desk);
    if (last == NO_NODE)
        return shared_hold(desk->review);
    const struct rules *rules = desk->game->rules;
    struct desk scratch = *desk;
    void *position = rules_position_at(rules, desk->tree, TREE_ROOT);
    for (int node = TREE_ROOT;;) {
        struct verdict *verdict = review_add(&scratch, node, position);
        verdict->chance = node == TREE_ROOT ? 0.5 : verdict[-1].chance;
        verdict->value = (struct label){"?"};
        /* The moves either side of a gap are weighed at no loss. */
        verdict->is_weighed = !take_recorded_value(desk, position, verdict);
        if (verdict->is_weighed && node != TREE_ROOT)
            verdict[-1].is_weighed = true;
        if (node == last)
            break;
        node = desk->tree->nodes[node].child;
        rules->enter(position, desk->tree, node);
    }
    shared_release(position);
    scratch.review->judge = (struct label){"the record"};
    return scratch.review;
}

static bool is_judged(const struct desk *desk, int node)
{
    return strpbrk(desk->game->symbols(desk->tree, node).text, "!?") != NULL;
}

/* False if the record has its first move already. It ends where the rules would end it. */
static bool add_better_line(struct desk *desk, const struct verdict *verdict)
{
    const struct rules *rules = desk->game->rules;
    void *position = rules_position_at(rules, desk->tree, verdict->node);
    int node = verdict->node;
    bool is_new = rules_child_with(rules, desk->tree, node, position, verdict->line[0]) == NO_NODE;
    for (int i = 0; is_new && i < verdict->line_length && node != NO_NODE; i++) {
        struct error none;
        board_move move;
        if (!rules->read_move(position, rules->name_move(position, verdict->line[i]).text, &move,
                              &none))
            break;
        node = tree_add(desk->tree, node, move);
        rules->play(position, move);
    }
    shared_release(position);
    return is_new;
}

static void annotate(struct desk *desk, int index)
{
    static const double notable_difference = 0.1;
    const struct verdict *verdict = &desk->review->verdicts[index];
    struct loss loss = review_loss(desk->review, index);
    struct tree *tree = desk->tree = tree_own(desk->tree);
    struct text comment = {0};
    if (!is_judged(desk, verdict[1].node)) /* The annotator's own mark stays. */
        desk->game->mark_fault(tree, verdict[1].node, loss.fault);
    if (!add_better_line(desk, verdict))
        return;
    text_add(&comment, tree_note(tree, verdict[1].node, NOTE_COMMENT));
    text_separate(&comment, " ");
    text_printf(&comment, "From %s to %s by %s", verdict->value.text, verdict[1].value.text,
                desk->review->judge.text);
    if (fabs(verdict->chance - verdict[1].chance) > loss.chance + notable_difference)
        text_printf(&comment, ", but only %.0f%% worse than the best move on a second look",
                    100 * loss.chance);
    if (loss.has_points)
        text_printf(&comment, ", losing about %.0f points", loss.points);
    text_add_char(&comment, '.');
    tree_set_note(tree, verdict[1].node, NOTE_COMMENT, comment.data);
    text_free(&comment);
}

static void report_verdict(struct report *report, const struct review *review, int index)
{
    const struct verdict *verdict = &review->verdicts[index];
    struct loss loss = review_loss(review, index);
    report_begin(report);
    report_int(report, "ply", index + 1);
    report_string(report, "move", verdict->played_name.text);
    report_string(report, "fault", fault_names[loss.fault]);
    report_string(report, "before", verdict->value.text);
    report_string(report, "after", verdict[1].value.text);
    report_number(report, "chance", verdict[1].chance, 3);
    report_string(report, "best", verdict->best_name.text);
    report_number(report, "loss", loss.chance, 3);
    report_number(report, "noise", loss.noise, 3);
    if (loss.has_points)
        report_number(report, "points", loss.points, 1);
    else
        report_null(report, "points");
    report_number(report, "accuracy", accuracy_of(loss), 1);
    report_end(report);
}

static void report_side(struct call *call, int side, const int *counts)
{
    const struct desk *desk = call->state;
    double accuracy = review_accuracy(desk->review, side);
    int slips = counts[FAULT_INACCURACY];
    report_say(call->report, "%s: %d inaccurac%s, %d mistake%s, %d blunder%s%s.",
               desk->game->rules->sides[side], slips, slips == 1 ? "y" : "ies",
               counts[FAULT_MISTAKE], plural(counts[FAULT_MISTAKE]), counts[FAULT_BLUNDER],
               plural(counts[FAULT_BLUNDER]),
               accuracy < 0 ? "" : label_printf("; accuracy %.0f%%", accuracy).text);
}

static void report_review(struct call *call)
{
    static const struct column plain[] = {{"move", "Move", -12},
                                          {"fault", "Fault", -10},
                                          {"before", "Before", 7},
                                          {"after", "After", 7},
                                          {"best", "Best", -1}};
    static const struct column with_points[] = {{"move", "Move", -12},   {"fault", "Fault", -10},
                                                {"before", "Before", 7}, {"after", "After", 7},
                                                {"points", "Points", 7}, {"best", "Best", -1}};
    struct desk *desk = call->state;
    int counts[2][FAULT_BLUNDER + 1] = {{0}};
    call_draw(call, desk_draw_review_plot, 72, 9);
    if (review_loss(desk->review, 0).has_points)
        report_columns(call->report, with_points, COUNT_OF(with_points));
    else
        report_columns(call->report, plain, COUNT_OF(plain));
    for (int i = 0; i + 1 < desk->review->count; i++) {
        enum fault fault = review_fault(desk->review, i);
        counts[desk->review->verdicts[i].mover][fault]++;
        if (!report_is_text(call->report) || (fault && !call->on_screen))
            report_verdict(call->report, desk->review, i);
        if (fault && call_has(call, "--annotate"))
            annotate(desk, i);
    }
    struct label shortfall = review_shortfall(desk);
    report_say(call->report, "Judged by %s.%s%s", desk->review->judge.text,
               *shortfall.text ? " " : "", shortfall.text);
    for (int side = 0; side < 2; side++)
        report_side(call, side, counts[side]);
    struct label doubts = review_doubts(desk->review);
    if (*doubts.text)
        report_say(call->report, "%s", doubts.text);
}

static bool run_review(struct call *call)
{
    struct desk *desk = call->state;
    int length = tree_depth(desk->tree, tree_line_end(desk->tree, TREE_ROOT));
    if (!length || length > REVIEW_MAX_MOVES)
        return fail(call->error, "a review needs a game of 1 to %d moves; load opens one",
                    REVIEW_MAX_MOVES);
    if (!review_make(call))
        return false;
    call->page = PAGE_REVIEW;
    if (call->on_screen)
        desk_go_to(desk, desk->tree->nodes[TREE_ROOT].child);
    report_review(call);
    return true;
}

static bool go_to_mistake(struct call *call, const struct review *review)
{
    struct desk *desk = call->state;
    int step = call_int(call, "WHICH", 0) ? -1 : 1;
    if (!review)
        return fail(call->error, "the game has not been reviewed; review does that");
    for (int at = max_int(review_find(review, desk->node), 0) + step; at > 0 && at < review->count;
         at += step) {
        if (review_fault(review, at - 1) &&
            tree_on_main_line(desk->tree, review->verdicts[at].node)) {
            desk_go_to(desk, review->verdicts[at].node);
            return true;
        }
    }
    return fail(call->error, "there is no %s mistake", step > 0 ? "later" : "earlier");
}

static bool run_mistake(struct call *call)
{
    struct review *review = review_to_show(call->state);
    bool found = go_to_mistake(call, review);
    shared_release(review);
    return found;
}

/* Only as far as the review is still of the main line. */
static bool covers(const struct review *review, int index, int node)
{
    return review && index < review->count && review->verdicts[index].node == node;
}

/* In ten-thousandths. */
static double code_fraction(struct codec *codec, double value, int most)
{
    return (double)code_int(codec, lround(10000 * fmin(value, most)), 0, 10000L * most) / 10000;
}

static void describe_loss(struct codec *codec, struct loss *loss)
{
    enum { MOST_POINTS = 2000 };
    loss->chance = code_fraction(codec, loss->chance, 1);
    loss->noise = code_fraction(codec, loss->noise, 1);
    CODE_CHOICE(loss->fault, "none|inaccuracy|mistake|blunder");
    CODE_FLAG(loss->is_unclear);
    loss->has_points = code_more(codec, loss->has_points);
    if (loss->has_points)
        loss->points = code_fraction(codec, loss->points, MOST_POINTS);
}

static void describe_judge(struct codec *codec, struct review *review)
{
    struct label judge = review->judge; /* One that is being written is shared. */
    CODE_STRING(judge.text);
    if (codec_reads(codec))
        review->judge = judge;
}

void review_describe(struct codec *codec, void *state)
{
    struct desk *desk = state;
    const struct rules *rules = desk->game->rules;
    void *position = rules_position_at(rules, desk->tree, TREE_ROOT);
    int node = TREE_ROOT;
    for (int i = 0; code_line_if(codec, "reviewed", covers(desk->review, i, node)); i++) {
        if (!codec_require(codec, node != NO_NODE && i <= REVIEW_MAX_MOVES))
            break;
        struct verdict stored =
            codec_reads(codec) ? (struct verdict){0} : desk->review->verdicts[i];
        stored.chance = code_fraction(codec, stored.chance, 1);
        CODE_STRING(stored.value.text);
        CODE_STRING(stored.best_name.text);
        stored.is_weighed = code_line_if(codec, "lost", stored.is_weighed);
        if (stored.is_weighed)
            describe_loss(codec, &stored.loss);

        int child = desk->tree->nodes[node].child;
        if (codec_reads(codec)) {
            struct verdict *verdict = review_add(desk, node, position);
            struct error none;
            board_move best;
            verdict->chance = stored.chance;
            verdict->value = stored.value;
            verdict->played_best = true;
            verdict->is_weighed = stored.is_weighed;
            verdict->loss = stored.loss;
            if (*stored.best_name.text &&
                rules->read_move(position, stored.best_name.text, &best, &none))
                review_set_best(desk, verdict, position, &best, 1);
            if (child != NO_NODE)
                rules->enter(position, desk->tree, child);
        }
        node = child;
    }
    shared_release(position);
    if (desk->review && code_line_if(codec, "judge", *desk->review->judge.text))
        describe_judge(codec, desk->review);
}

const struct command desk_review_commands[] = {
    {"review", "Mark the mistakes of the main line, and plot who stood better", "review --time 0.5",
     PARAMETERS(
         TIME_OPTION("how long to think about each position; 0.2"),
         {"--annotate", "write the marks and better lines into the record", .type = VALUE_FLAG}),
     run_review, EFFECT_CHANGE, .slow = true},
    {"mistake", "Go to another mistake of the review", "mistake next",
     PARAMETERS({"WHICH", "which way", VALUE_CHOICE, .choices = "next|previous"}), run_mistake,
     EFFECT_SETTING},
    {0},
};
