/* The statements of a script. */
#include "base/alloc.h"
#include "base/names.h"
#include "base/numbers.h"
#include "engine/bridge/contract.h"
#include "engine/bridge/dealing/parser.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_RANK_POINTS = 1000000, MAX_BOUND = 1000000000 };

bool script_predeal(struct script *script, int seat, card_set cards, struct error *error)
{
    card_set *hands = script->predealt.hands;
    for (int other = 0; other < SEATS; other++)
        if (other != seat && (hands[other] & cards))
            return fail(error, "%s is given to both %s and %s",
                        card_code(highest_bit(hands[other] & cards)).text, seat_name(other),
                        seat_name(seat));
    if (count_bits(hands[seat] | cards) > HAND_SIZE)
        return fail(error, "%s is given %d cards", seat_name(seat),
                    count_bits(hands[seat] | cards));
    hands[seat] |= cards;
    return true;
}

/* Adds "left <= right". False at the limit on terms. */
static bool require_at_most(struct script *script, struct term left, struct term right)
{
    struct terms *terms = &script->terms;
    struct term at_most = {.operation = TERM_AT_MOST, .operands = {terms_add(terms, left)}};
    at_most.operands[1] = terms_add(terms, right);
    if (at_most.operands[0] == NO_TERM || at_most.operands[1] == NO_TERM)
        return false;
    struct term both = {.operation = TERM_AND,
                        .operands = {terms_add(terms, at_most), script->condition}};
    if (both.operands[0] == NO_TERM)
        return false;
    script->condition = terms_add(terms, both);
    return script->condition != NO_TERM;
}

bool script_limit(struct script *script, int seat, int suit, int low, int high, struct error *error)
{
    bool is_points = suit == ALL_SUITS;
    struct term measure = {.operation = TERM_MEASURE,
                           .seat = seat,
                           .suit = suit,
                           .value = is_points ? MEASURE_HCP : MEASURE_LENGTH};
    struct term least = {.operation = TERM_NUMBER, .value = low};
    struct term most = {.operation = TERM_NUMBER, .value = high};
    if ((low > 0 && !require_at_most(script, least, measure)) ||
        (high < (is_points ? MAX_HCP : HAND_SIZE) && !require_at_most(script, measure, most)))
        return fail(error, "%s is too large to take an auction as well", script->name.text);
    terms_finish(&script->terms);
    return true;
}

static void parse_holding(struct parser *parser, int seat)
{
    struct label word = token_text(parser->token);
    const char *cursor = word.text;
    int suit = suit_scan(&cursor);
    card_set cards = 0;
    struct error error;
    for (int rank; suit >= 0 && (rank = rank_scan(&cursor)) >= 0;)
        cards |= card_bit(card_of(suit, rank));
    if (suit < 0 || *cursor)
        parser_expected(parser, "a holding such as SAQ5");
    else if (!script_predeal(parser->script, seat, cards, &error))
        parser_fail(parser, "%s", error.message);
    parser_advance(parser);
}

/* Whether spades(north)==1 comes next, and is not the start of a longer condition. */
static bool length_is_next(struct token token)
{
    struct token tokens[7] = {token};
    for (int i = 1; i < COUNT_OF(tokens); i++)
        tokens[i] = token_after(tokens[i - 1]);
    if (token_suit(token) < 0 || !token_is(tokens[4], "==") || !is_digit(*tokens[5].start))
        return false;
    struct token after = tokens[6];
    if (after.kind == TOKEN_SIGN)
        return token_is(after, ",");
    return !token_is(after, "and") && !token_is(after, "or");
}

static void parse_predeal(struct parser *parser)
{
    struct script *script = parser->script;
    int seat = -1;
    for (bool more = true; more && !parser->failed;) {
        struct token place = parser->token;
        if (length_is_next(place)) {
            int length = parser_expression(parser);
            script->lengths =
                script->lengths == NO_TERM
                    ? length
                    : parser_term(parser, place,
                                  (struct term){.operation = TERM_AND,
                                                .operands = {script->lengths, length}});
        } else {
            if (seat < 0 || token_seat(place) >= 0) {
                seat = parser_seat(parser);
                parser_accept(parser, ",");
            }
            parse_holding(parser, seat);
        }
        more = parser_accept(parser, ",") || token_seat(parser->token) >= 0 ||
               length_is_next(parser->token);
    }
}

static void parse_points(struct parser *parser, int count)
{
    int *points = parser->script->terms.points[count];
    for (int rank = RANK_ACE; rank >= RANK_TWO; rank--) {
        bool given = is_digit(*parser->token.start) || token_is(parser->token, "-");
        points[rank] = given ? (int)parser_number(parser, -MAX_RANK_POINTS, MAX_RANK_POINTS) : 0;
    }
    if (is_digit(*parser->token.start))
        parser_fail(parser, "a suit has only thirteen ranks to give points to");
}

static struct script_action *add_action(struct parser *parser, enum script_action_kind kind)
{
    struct script *script = parser->script;
    if (script->action_count == SCRIPT_MAX_ACTIONS)
        parser_fail(parser, "a script may have %d actions and printed items", SCRIPT_MAX_ACTIONS);
    script->actions =
        alloc_grow(script->actions, (size_t)script->action_count, sizeof *script->actions);
    script->actions[script->action_count] = (struct script_action){.kind = kind};
    return &script->actions[script->action_count++];
}

static void parse_label(struct parser *parser, struct script_action *action)
{
    if (parser->token.kind != TOKEN_STRING)
        return;
    action->label = alloc_substring(parser->token.start + 1, (size_t)parser->token.length - 2);
    parser_advance(parser);
}

static struct action_value *add_value(struct parser *parser, struct script_action *action, int term)
{
    struct script *script = parser->script;
    struct action_value *value = &action->values[action->value_count++];
    value->output = script->output_count;
    script->outputs = alloc_grow(script->outputs, (size_t)script->output_count, sizeof(int));
    script->outputs[script->output_count++] = term;
    return value;
}

static struct action_value *parse_value(struct parser *parser, struct script_action *action)
{
    return add_value(parser, action, parser_expression(parser));
}

static double cells_of(const struct script_action *action)
{
    double cells = action->kind == ACTION_FREQUENCY;
    for (int i = 0; i < action->value_count; i++)
        cells *= (double)action->values[i].high - action->values[i].low + 3;
    return cells;
}

static void parse_frequency(struct parser *parser, struct script_action *action)
{
    parse_label(parser, action);
    parser_expect(parser, "(");
    do {
        struct action_value *value = parse_value(parser, action);
        parser_expect(parser, ",");
        value->low = (int)parser_number(parser, -MAX_BOUND, MAX_BOUND);
        parser_expect(parser, ",");
        value->high = (int)parser_number(parser, value->low, MAX_BOUND);
    } while (action->value_count < 2 && parser_accept(parser, ","));
    double cells = 0;
    for (int i = 0; i < parser->script->action_count; i++)
        cells += cells_of(&parser->script->actions[i]);
    if (cells > SCRIPT_MAX_CELLS)
        parser_fail(parser, "a script's frequency tables may have %d cells", SCRIPT_MAX_CELLS);
    parser_expect(parser, ")");
}

static void parse_printed_items(struct parser *parser)
{
    bool bracketed = parser_accept(parser, "(");
    do {
        struct script_action *action = add_action(parser, ACTION_PRINT_TEXT);
        if (parser_accept(parser, "\\n"))
            action->label = alloc_string("\n");
        else if (parser->token.kind == TOKEN_STRING)
            parse_label(parser, action);
        else
            parse_value(parser, action);
    } while (parser_accept(parser, ","));
    if (bracketed)
        parser_expect(parser, ")");
}

static unsigned seats_named(struct token token)
{
    enum { NORTH_SOUTH = 1 << NORTH | 1 << SOUTH };
    int side = choice_index("ns|ew", token_text(token).text);
    if (token_seat(token) >= 0)
        return 1U << token_seat(token);
    if (side >= 0)
        return (unsigned)NORTH_SOUTH << side;
    if (token_is(token, "deal"))
        return ANY_SEAT;
    return 0;
}

/* For each seat, its tricks from clubs up to notrump. */
static void parse_all_tricks(struct parser *parser, const char *gap)
{
    struct token place = parser->token;
    parser_expect(parser, "(");
    unsigned seats = seats_named(parser->token);
    if (!seats)
        parser_expected(parser, "a seat, or deal");
    parser_advance(parser);
    parser_expect(parser, ")");
    for (int i = 0; i < SEATS * STRAINS; i++) {
        if (!(seats >> i / STRAINS & 1))
            continue;
        struct script_action *action = add_action(parser, ACTION_PRINT_TEXT);
        struct term tricks = {.operation = TERM_TRICKS,
                              .seat = i / STRAINS,
                              .suit = i % STRAINS == NOTRUMP ? NOTRUMP : CLUBS - i % STRAINS};
        action->label = alloc_string(gap);
        add_value(parser, action, parser_term(parser, place, tricks));
        gap = ",";
    }
}

/* DealerV2 starts the line with a blank, and has single quotes round text. */
static void parse_report(struct parser *parser)
{
    const char *gap = " ";
    parser_expect(parser, "(");
    do {
        struct token token = parser->token;
        if (parser_accept(parser, "trix")) {
            parse_all_tricks(parser, gap);
        } else if (token.kind == TOKEN_STRING) {
            add_action(parser, ACTION_PRINT_TEXT)->label =
                string_printf("%s'%.*s'", gap, token.length - 2, token.start + 1);
            parser_advance(parser);
        } else if (seats_named(token) && !parser_has_defined(parser, token)) {
            *add_action(parser, ACTION_PRINT_HANDS) =
                (struct script_action){.kind = ACTION_PRINT_HANDS,
                                       .label = alloc_string(gap),
                                       .seats = seats_named(token)};
            parser_advance(parser);
        } else {
            struct script_action *action = add_action(parser, ACTION_PRINT_TEXT);
            action->label = alloc_string(gap);
            parse_value(parser, action);
        }
        gap = ",";
    } while (parser_accept(parser, ","));
    parser_expect(parser, ")");
    add_action(parser, ACTION_PRINT_TEXT)->label = alloc_string("\n");
}

/* False if it is none of those that DealerV2 added. */
static bool parse_newer_action(struct parser *parser)
{
    if (parser_accept(parser, "csvrpt") || parser_accept(parser, "printrpt")) {
        parse_report(parser);
    } else if (parser_accept(parser, "printns")) {
        add_action(parser, ACTION_PRINT_SIDE)->side = NORTH;
    } else if (parser_accept(parser, "printside")) {
        parser_expect(parser, "(");
        int side = parser_side(parser);
        add_action(parser, ACTION_PRINT_SIDE)->side = side;
        parser_expect(parser, ")");
    } else {
        return false;
    }
    return true;
}

static void parse_action(struct parser *parser)
{
    static const char *const names[] = {"average",      "frequency", "printall",
                                        "printew",      "printpbn",  "printcompact",
                                        "printoneline", "print",     "printes"};
    int kind = 0;
    while (kind < COUNT_OF(names) && !parser_accept(parser, names[kind]))
        kind++;
    if (kind == COUNT_OF(names)) {
        if (!parse_newer_action(parser))
            parser_expected(parser, "an action such as printall, average or frequency");
        return;
    }
    if (kind == ACTION_PRINT_TEXT) {
        parse_printed_items(parser);
        return;
    }
    struct script_action *action = add_action(parser, (enum script_action_kind)kind);
    if (kind == ACTION_AVERAGE) {
        parse_label(parser, action);
        parse_value(parser, action);
    } else if (kind == ACTION_FREQUENCY) {
        parse_frequency(parser, action);
    } else if (kind == ACTION_PRINT_PAGES) {
        parser_expect(parser, "(");
        do
            action->seats |= 1U << parser_seat(parser);
        while (parser_accept(parser, ","));
        parser_expect(parser, ")");
    } else if (kind >= ACTION_PRINT_COMPACT && parser_accept(parser, "(")) {
        parse_value(parser, action);
        parser_expect(parser, ")");
    }
}

static void drop_actions(struct script *script)
{
    while (script->action_count)
        free(script->actions[--script->action_count].label);
    free(script->actions);
    free(script->outputs);
    script->actions = NULL;
    script->outputs = NULL;
    script->output_count = 0;
}

static void parse_statement(struct parser *parser)
{
    struct script *script = parser->script;
    if (parser->token.kind == TOKEN_WORD && !is_digit(*parser->token.start) &&
        token_is(token_after(parser->token), "=")) {
        parser_define(parser);
    } else if (token_is(parser->token, "title") &&
               token_after(parser->token).kind == TOKEN_STRING) {
        parser_advance(parser);
        script->title = label_printf("%.*s", parser->token.length - 2, parser->token.start + 1);
        parser_advance(parser);
    } else if (!parser_has_defined(parser, parser->token) && parser_accept(parser, "seed")) {
        script->seed = parser_number(parser, -INT64_MAX, INT64_MAX);
    } else if (parser_accept(parser, "generate")) {
        script->generate = parser_number(parser, 0, SCRIPT_MAX_COUNT);
    } else if (parser_accept(parser, "produce")) {
        script->produce = parser_number(parser, 0, SCRIPT_MAX_COUNT);
    } else if (parser_accept(parser, "dealer")) {
        script->dealer = parser_seat(parser);
    } else if (parser_accept(parser, "vulnerable")) {
        script->vulnerability = vulnerability_parse(token_text(parser->token).text);
        if (script->vulnerability < 0)
            parser_expected(parser, "none, ns, ew or all");
        parser_advance(parser);
    } else if (parser_accept(parser, "predeal")) {
        parse_predeal(parser);
    } else if (parser_accept(parser, "pointcount")) {
        parse_points(parser, MEASURE_HCP);
    } else if (parser_accept(parser, "altcount")) {
        /* As dealer itself numbers them, which is not as its manual does. */
        parse_points(parser, (int)parser_number(parser, 0, POINT_COUNTS - 1));
        script->uses_altcount = true;
    } else if (parser_accept(parser, "action")) {
        drop_actions(script);
        for (bool more = true; more && parser->token.kind != TOKEN_END;
             more = parser_accept(parser, ","))
            parse_action(parser);
    } else {
        parser_accept(parser, "condition");
        script->condition = parser_expression(parser);
    }
}

bool script_parse(struct script *script, const char *name, const char *text, struct error *error)
{
    *script = (struct script){
        .name = label_printf("%s", name), .lengths = NO_TERM, .dealer = -1, .vulnerability = -1};
    terms_init(&script->terms);
    script->condition =
        terms_add(&script->terms, (struct term){.operation = TERM_NUMBER, .value = 1});
    if (strlen(text) > SCRIPT_MAX_BYTES)
        return fail(error, "%s is longer than a script's limit of 1 MB", name);
    struct parser parser = {.script = script, .token = token_first(text), .error = error};
    while (parser.token.kind != TOKEN_END)
        parse_statement(&parser);
    free(parser.definitions);
    script->terms.dealer = max_int(script->dealer, 0);
    script->terms.vulnerability = max_int(script->vulnerability, 0);
    if (!parser.failed)
        terms_finish(&script->terms);
    return !parser.failed;
}

bool script_parse_condition(struct script *script, const char *text, struct error *error)
{
    if (!script_parse(script, "the condition", text, error))
        return false;
    if (script->action_count)
        return fail(error, "a condition has no actions; dealer runs a whole script");
    if (script->has_chain)
        return fail(error, "in the condition, " CHAIN_ADVICE);
    return true;
}

bool script_read(struct script *script, struct source *source, struct error *error)
{
    struct text text = {0};
    *script = (struct script){0};
    bool ok = source_read_all(source, SCRIPT_MAX_BYTES, &text, error) &&
              script_parse(script, source_name(source), text_string(&text), error);
    text_free(&text);
    return ok;
}

void script_free(struct script *script)
{
    drop_actions(script);
    terms_free(&script->terms);
}
