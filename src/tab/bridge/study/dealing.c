/* Dealing to order, and the Deal page. */
#include "base/utf8.h"
#include "engine/bridge/format/writer.h"
#include "engine/bridge/sketch.h"
#include "shell/parts/scroll.h"
#include "tab/bridge/arguments.h"
#include "tab/bridge/state.h"
#include "tab/bridge/study/dealt.h"
#include "tab/bridge/study/simulator.h"

#include <string.h>

enum { SAMPLE_PATIENCE = 3000000, HAND_WIDTH = 20, ROOMY_WIDTH = 24 };

static bool check_setup(const struct study *study, struct script *script, struct error *error)
{
    bool ok = script_parse_condition(script, study->condition, error);
    for (int seat = 0; seat < SEATS && ok; seat++)
        ok = script_predeal(script, seat, study->fixed.hands[seat], error);
    return ok;
}

static bool accept_setup(struct call *call)
{
    struct script script;
    bool ok = check_setup(study_of_call(call), &script, call->error);
    if (ok && *script.doubt.text)
        report_warn(call->report, "The condition, %s.", script.doubt.text);
    script_free(&script);
    call->page = PAGE_DEAL;
    return ok;
}

static bool run_where(struct call *call)
{
    const char *condition = call_text(call, "EXPR", "");
    if (strlen(condition) > CONDITION_MAX_BYTES || strpbrk(condition, "\r\n"))
        return fail(
            call->error,
            "the page's condition is one line of at most %d characters; dealer runs longer scripts",
            CONDITION_MAX_BYTES);
    study_set_condition(study_of_call(call), condition);
    return accept_setup(call);
}

static bool run_fix(struct call *call)
{
    const struct bridge *bridge = call->state;
    struct deal *fixed = &study_of_call(call)->fixed;
    const char *hand = call_text(call, "HAND", "");
    int seat = -1;
    if (!bridge_read_seat(call, "SEAT", &seat))
        return false;
    if (seat < 0) {
        *fixed = (struct deal){.hands = {0}};
        return accept_setup(call);
    }
    fixed->hands[seat] = 0;
    struct label dealt = hand_code(bridge->deal.hands[seat]);
    struct written_deal written = {.deal = *fixed};
    card_set spots = 0;
    if (!deal_read_written_hand(&written, seat,
                                string_equal_any_case(hand, "table") ? dealt.text : hand,
                                call->error) ||
        !sketch_fill_spots(&written, &spots, call->error))
        return false;
    *fixed = written.deal;
    return accept_setup(call);
}

struct dealing {
    struct call *call;
    struct dealt dealt;
    int dealer, vulnerability;
    long index;
    struct text out;
};

static struct label hand_symbols(card_set hand, const char *gap)
{
    struct label line = {""};
    for (int suit = 0; suit < SUITS; suit++)
        line = label_printf("%s%s%s%s", line.text, suit ? gap : "", strain_symbol(suit),
                            holding_code(hand, suit).text);
    return line;
}

static void print_deal(struct dealing *dealing, const struct deal *deal, long index)
{
    struct call *call = dealing->call;
    struct text *out = &dealing->out;
    if (call_has(call, "--to")) {
        struct board board = dealt_board(deal, index, dealing->dealer, dealing->vulnerability);
        if (call_int(call, "--to", 0))
            lin_write_board(out, &board, index + 1);
        else
            pbn_write_board(out, &board, index + 1);
        board_free(&board);
    } else if (!report_is_text(call->report)) {
        report_begin(call->report);
        report_int(call->report, "index", index);
        report_string(call->report, "deal", deal_code(deal, NORTH).text);
        report_end(call->report);
    } else if (!call->to_terminal) {
        text_add(out, deal_code(deal, NORTH).text);
        text_add_char(out, '\n');
    } else if (!call->on_screen) {
        const card_set *hands = deal->hands;
        report_line(call->report, "%s%-4ld N %s\n     E %s\n     S %s\n     W %s",
                    index ? "\n" : "", index + 1, hand_symbols(hands[NORTH], " ").text,
                    hand_symbols(hands[EAST], " ").text, hand_symbols(hands[SOUTH], " ").text,
                    hand_symbols(hands[WEST], " ").text);
    }
    dealt_send_when_full(call->report, out);
}

static void take_deal(void *context, const struct deal *deal, const int *values)
{
    struct dealing *dealing = context;
    long index = dealing->index++;
    (void)values;
    dealt_keep(&dealing->dealt, deal, dealing->dealer, dealing->vulnerability);
    if (options_in_shard(&dealing->call->options, index))
        print_deal(dealing, deal, index);
}

static bool run_deal(struct call *call)
{
    struct dealing dealing = {.call = call, .dealer = -1, .vulnerability = -1};
    struct simulator simulator = {0};
    int64_t count = call_int64(call, "--count", 1);
    if (call->on_screen && count > COLLECTION_MAX_BOARDS)
        return fail(call->error, "the table holds %d boards; add --output FILE for more",
                    COLLECTION_MAX_BOARDS);
    bool ok = simulator_read_auction(call, false, &simulator.auction) &&
              simulator_read_hands(&simulator, call, NORTH, NULL);
    if (ok && !call_has(call, "--dealer") && simulator.script.dealer >= 0)
        simulator.auction.dealer = simulator.script.dealer;
    ok = ok && simulator_open(&simulator, call, NORTH);
    if (ok) {
        struct generation generation = simulator_generation(&simulator, call);
        bool has_dealer =
            simulator.auction.count || call_has(call, "--dealer") || simulator.script.dealer >= 0;
        dealing.dealer = has_dealer ? simulator.auction.dealer : -1;
        dealing.vulnerability = simulator.auction.count
                                    ? max_int(simulator.vulnerability, VULNERABLE_NONE)
                                    : simulator.vulnerability;
        generation.produce = count;
        generation.take = take_deal;
        generation.context = &dealing;
        dealing.dealt = dealt_begin(count <= COLLECTION_MAX_BOARDS);
        if (call_int(call, "--to", -1) == 0)
            pbn_write_header("UTF-8", &dealing.out);
        ok = study_generate(call, &generation);
        if (generation.produced)
            report_raw(call->report, text_string(&dealing.out));
    }
    text_free(&dealing.out);
    simulator_close(&simulator);
    return dealt_finish(&dealing.dealt, call, ok);
}

struct samples {
    struct deal deals[SAMPLE_DEALS];
    int count;
};

static void take_sample(void *context, const struct deal *deal, const int *values)
{
    struct samples *samples = context;
    (void)values;
    samples->deals[samples->count++] = *deal;
}

static struct label draw_samples(const struct study *study, const struct options *options,
                                 struct samples *samples, const struct task *task)
{
    struct task own = {.parent = task};
    struct script script;
    struct error error;
    bool ok = check_setup(study, &script, &error);
    struct generation generation = study_generation(options, &script, &own);
    generation.produce = SAMPLE_DEALS;
    generation.generate = SCRIPT_MAX_COUNT;
    generation.patience = SAMPLE_PATIENCE;
    generation.take = take_sample;
    generation.context = samples;
    ok = ok && generation_run(&generation, &error);
    script_free(&script);
    if (!ok)
        return label_printf("%.90s", error.message);
    if (!samples->count)
        return label_printf(generation.impossible
                                ? "No deal can meet the condition."
                                : "A brief search found no deal; d looks for longer.");
    if (generation.generated == samples->count)
        return label_printf(
            "Random deals. Fix a hand or set a condition, then deal boards or try them.");
    return label_printf("Some that fit: very roughly 1 deal in %s. o gives the odds.",
                        label_grouped((uint64_t)(generation.generated / samples->count)).text);
}

bool dealing_work_ahead(const struct study *study, const struct options *options,
                        const struct task *task)
{
    struct lab *lab = study->lab;
    struct samples samples = {.count = 0};
    pthread_mutex_lock(&lab->lock);
    bool ready = dealt_for_is(&lab->sampled_for, study);
    pthread_mutex_unlock(&lab->lock);
    if (ready)
        return false;
    struct label remark = draw_samples(study, options, &samples, task);
    if (task_stopped(task))
        return false;
    pthread_mutex_lock(&lab->lock);
    dealt_for_set(&lab->sampled_for, &study->fixed, study->condition);
    memcpy(lab->samples, samples.deals, sizeof lab->samples);
    lab->sample_count = samples.count;
    lab->remark = remark;
    pthread_mutex_unlock(&lab->lock);
    return true;
}

static int column_of(const struct canvas *canvas, int seat)
{
    return 1 + seat * (canvas->width >= SEATS * ROOMY_WIDTH ? ROOMY_WIDTH : HAND_WIDTH);
}

/* With letters for suits, a hand needs gaps or dots to be read. */
static void draw_hands(const struct deal *deal, struct canvas *canvas, int y, const char *unknown)
{
    bool roomy = column_of(canvas, 1) > ROOMY_WIDTH;
    for (int seat = 0; seat < SEATS; seat++) {
        card_set hand = deal->hands[seat];
        struct label cards =
            canvas->ascii && !roomy ? hand_code(hand) : hand_symbols(hand, roomy ? " " : "");
        canvas_text(canvas, column_of(canvas, seat), y, hand ? ROLE_PLAIN : ROLE_DIM,
                    hand ? cards.text : unknown);
    }
}

static void draw(const void *state, struct canvas *canvas)
{
    const struct study *study = study_of_state(state);
    struct lab *lab = study->lab;
    for (int seat = 0; seat < SEATS; seat++) {
        int points = cards_hcp(study->fixed.hands[seat]);
        canvas_printf(canvas, column_of(canvas, seat), 0, ROLE_TITLE, "%s %.0d", seat_name(seat),
                      points);
    }
    draw_hands(&study->fixed, canvas, 1, "any cards");
    canvas_text(canvas, 1, 2, ROLE_TITLE, "Where");
    struct canvas condition = canvas_part(canvas, 7, 2, canvas->width - 8, 2);
    canvas_paragraph(&condition, 0, 0, *study->condition ? ROLE_PLAIN : ROLE_DIM,
                     *study->condition
                         ? study->condition
                         : "no condition; for example hcp(north) >= 15 and balanced(north)");
    int y = utf8_width(study->condition) > condition.width ? 4 : 3;
    canvas_repeat(canvas, 1, y++, ROLE_DIM, "─", canvas->width - 2);
    pthread_mutex_lock(&lab->lock);
    if (dealt_for_is(&lab->tried_for, study) && lab->trial.count) {
        struct canvas below = canvas_part(canvas, 0, y, canvas->width, canvas->height - y);
        trial_draw(&lab->trial, &below);
    } else if (dealt_for_is(&lab->sampled_for, study)) {
        canvas_text(canvas, 1, y++, lab->sample_count ? ROLE_DIM : ROLE_BAD, lab->remark.text);
        struct canvas rows = canvas_part(canvas, 0, y, canvas->width, canvas->height - y);
        int first = scroll_window(&rows, lab->sample_count);
        for (int i = first; i < lab->sample_count; i++)
            draw_hands(&lab->samples[i], &rows, i - first, "");
    } else {
        canvas_text(canvas, 1, y, ROLE_DIM, "Dealing");
    }
    pthread_mutex_unlock(&lab->lock);
}

static void hints(const void *state, struct text *out)
{
    (void)state;
    text_add(out,
             "f fix a hand  w where  d deal  t try contracts  l leads  o odds  c clear  s script");
}

static const struct binding keys[] = {
    {"f", ":fix ", "fix a hand, or part of one", NULL},
    {"w", ":where ", "set the condition", NULL},
    {"c", "where; fix", "clear the hands and the condition", NULL},
    {"d Enter", "deal --count 16", "deal 16 such boards, and play them", NULL},
    {"t", ":trial ", "compare contracts, such as 3NT 4S:N", NULL},
    {"l", ":leads ", "compare the opening leads against a contract", NULL},
    {"o", "odds condition", "the chance of the condition", NULL},
    {"s", ":dealer ", "run a dealer script", NULL},
    SCROLL_KEYS,
    {0},
};

const struct page bridge_deal_page = {.name = "Deal", .draw = draw, .hints = hints, .keys = keys};

const struct command bridge_dealing_commands[] = {
    {"deal", "Deal boards that fit an auction or a condition, by default the Deal page's",
     "deal --count 8 --where 'hcp(north) >= 20'",
     PARAMETERS(
         {"--count", "how many (default 1)", VALUE_INTEGER, .low = 1, .high = SCRIPT_MAX_COUNT},
         {"--to", "print them in this format", VALUE_CHOICE, .choices = FORMAT_CHOICES},
         SIMULATOR_PARAMETERS),
     run_deal, EFFECT_CHANGE, .slow = true, .bulk = true},
    {"where", "Set the Deal page's condition", "where hcp(north) >= 15 and spades(south) == 5",
     PARAMETERS({"EXPR", "in dealer's language; without it there is no condition", .optional = true,
                 .joins = true}),
     run_where, .effect = EFFECT_CHANGE},
    {"fix", "Give a seat on the Deal page some or all of its cards", "fix S AQ542.KJ87.32.AK",
     PARAMETERS({"SEAT", "without it, all are freed", .optional = true, .choices = SEAT_CHOICES},
                {"HAND",
                 "its cards, or table for the hand being played; without it, the seat is freed",
                 .optional = true, .joins = true, .choices = "table"}),
     run_fix, .effect = EFFECT_CHANGE},
    {0},
};
