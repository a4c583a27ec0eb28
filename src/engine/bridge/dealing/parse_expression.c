/* The expressions of a script: C's operators, the bridge functions, and defined names. */
#include "base/alloc.h"
#include "base/names.h"
#include "engine/bridge/contract.h"
#include "engine/bridge/dealing/parser.h"

#include <limits.h>
#include <string.h>

enum { DEFINITION_SLOTS = 1 << 15, MAX_DEFINITIONS = DEFINITION_SLOTS / 2 };

static const struct {
    const char *sign;
    int strength;
    enum operation operation;
    bool swapped;
} operators[] = {{"||", 1, TERM_OR},      {"or", 1, TERM_OR},
                 {"&&", 2, TERM_AND},     {"and", 2, TERM_AND},
                 {"==", 3, TERM_EQUAL},   {"!=", 3, TERM_UNEQUAL},
                 {"<", 4, TERM_LESS},     {">", 4, TERM_LESS, true},
                 {"<=", 4, TERM_AT_MOST}, {">=", 4, TERM_AT_MOST, true},
                 {"+", 5, TERM_ADD},      {"-", 5, TERM_SUBTRACT},
                 {"*", 6, TERM_MULTIPLY}, {"/", 6, TERM_DIVIDE},
                 {"%", 6, TERM_REMAINDER}};

/* In the order of the measures. Lengths go by the names of the suits. */
static const char *const measure_names[] = {"hcp",  "control", "ten",  "jack",  "queen",
                                            "king", "ace",     "top2", "top3",  "top4",
                                            "top5", "c13",     "",     "loser", "quality"};

int parser_term(struct parser *parser, struct token place, struct term term)
{
    term.line = place.line;
    term.column = token_column(place);
    int at = parser->failed ? NO_TERM : terms_add(&parser->script->terms, term);
    if (at == NO_TERM)
        parser_fail(parser, "a script may have %d terms, nested %d deep through its definitions",
                    MAX_TERMS, MAX_TERM_DEPTH);
    return at;
}

static struct definition *definition_slot(struct parser *parser, struct token name)
{
    uint32_t hash = 0;
    if (!parser->definitions)
        parser->definitions = alloc_zeroed(DEFINITION_SLOTS, sizeof *parser->definitions);
    for (int i = 0; i < name.length; i++)
        hash = (hash + (unsigned char)name.start[i]) * 0x9E3779B1U;
    /* The top bits are the best mixed. */
    for (hash >>= 17;; hash++) {
        struct definition *slot = &parser->definitions[hash % DEFINITION_SLOTS];
        if (!slot->name.start || (slot->name.length == name.length &&
                                  memcmp(slot->name.start, name.start, (size_t)name.length) == 0))
            return slot;
    }
}

bool parser_has_defined(struct parser *parser, struct token name)
{
    return definition_slot(parser, name)->name.start;
}

void parser_define(struct parser *parser)
{
    struct token name = parser->token;
    struct definition *slot = definition_slot(parser, name);
    if (slot->name.start)
        parser_fail(parser,
                    "%s was defined on line %d; to compare, write ==", token_text(name).text,
                    slot->name.line);
    else if (++parser->definition_count > MAX_DEFINITIONS)
        parser_fail(parser, "a script may have %d definitions", MAX_DEFINITIONS);
    parser_advance(parser);
    parser_expect(parser, "=");
    int term = parser_expression(parser);
    if (!parser->failed)
        *slot = (struct definition){name, term};
}

static int parse_suit(struct parser *parser, bool or_notrump)
{
    bool notrump =
        or_notrump && (token_is_noun(parser->token, "notrump") || token_is(parser->token, "nt"));
    int suit = notrump ? NOTRUMP : token_suit(parser->token);
    if (suit < 0)
        parser_expected(parser,
                        or_notrump ? "a suit or notrumps" : "spades, hearts, diamonds or clubs");
    parser_advance(parser);
    return max_int(suit, 0);
}

/* "any 4333 + 4432" has only one order of 4432, which is seldom what its author meant. A pattern
 * that is taken away, or that has an x, is more likely to be meant as it stands. */
static void doubt_any(struct parser *parser, const char *pattern)
{
    bool is_in_order = strspn(pattern, "0123456789") == SUITS;
    for (int suit = 1; is_in_order && suit < SUITS; suit++)
        is_in_order = pattern[suit] <= pattern[suit - 1];
    if (is_in_order && !*parser->script->doubt.text)
        parser->script->doubt = label_printf("line %d: any covers only the shape next to it; for "
                                             "every order of %.4s, write any %.4s",
                                             parser->token.line, pattern, pattern);
}

static struct term parse_shapes(struct parser *parser)
{
    struct shape_set shapes = {0};
    int seat = parser_seat(parser);
    bool member = true;
    bool follows_any = false;
    parser_expect(parser, ",");
    parser_accept(parser, "+");
    do {
        bool any_order = parser_accept(parser, "any");
        struct label word = token_text(parser->token);
        bool joined = string_starts_any_case(word.text, "any");
        const char *pattern = word.text + (joined ? strlen("any") : 0);
        any_order |= joined;
        if (!shape_set_apply(&shapes, pattern, any_order, member))
            parser_expected(parser, "a shape such as 4432 or 55xx");
        if (member && follows_any && !any_order)
            doubt_any(parser, pattern);
        follows_any = member && (follows_any || any_order);
        parser_advance(parser);
        member = !parser_accept(parser, "-");
    } while (!member || parser_accept(parser, "+") || parser_accept(parser, ",") ||
             parser->token.kind == TOKEN_WORD);
    return (struct term){.operation = TERM_SHAPE,
                         .seat = seat,
                         .value = terms_add_shapes(&parser->script->terms, &shapes)};
}

static struct term parse_card(struct parser *parser)
{
    int seat = parser_seat(parser);
    parser_expect(parser, ",");
    int card = card_parse(token_text(parser->token).text);
    if (card == NO_CARD)
        parser_expected(parser, "a card such as AS or TC");
    parser_advance(parser);
    return (struct term){.operation = TERM_CARD, .seat = seat, .value = card};
}

static struct term parse_tricks(struct parser *parser)
{
    int seat = parser_seat(parser);
    parser_expect(parser, ",");
    return (struct term){.operation = TERM_TRICKS, .seat = seat, .suit = parse_suit(parser, true)};
}

static struct term parse_par(struct parser *parser)
{
    return (struct term){.operation = TERM_PAR, .seat = parser_side(parser)};
}

static struct term parse_score(struct parser *parser)
{
    struct contract contract = {0};
    bool vulnerable = parser_accept(parser, "vul");
    if (!vulnerable && !parser_accept(parser, "nv"))
        parser_expected(parser, "vul or nv");
    parser_expect(parser, ",");
    struct label word = token_text(parser->token);
    if (!contract_parse(word.text + (letter_index("XZ", *word.text) >= 0), &contract) ||
        !contract.level)
        parser_expected(parser, "a contract such as x3N or x4SX");
    parser_advance(parser);
    parser_expect(parser, ",");
    return (struct term){.operation = TERM_SCORE,
                         .seat = vulnerable,
                         .suit = contract.doubling,
                         .value = bid_of(contract.level, contract.strain),
                         .operands = {parser_expression(parser)}};
}

static struct term parse_imps(struct parser *parser)
{
    return (struct term){.operation = TERM_IMPS, .operands = {parser_expression(parser)}};
}

static struct term parse_kaplan_rubens(struct parser *parser)
{
    struct token place = parser->token;
    struct shape_set flat = {0};
    int seat = parser_seat(parser);
    shape_set_apply(&flat, "4333", true, true);
    int suits = parser_term(parser, place,
                            (struct term){.operation = TERM_MEASURE,
                                          .seat = seat,
                                          .suit = ALL_SUITS,
                                          .value = MEASURE_KAPLAN_RUBENS});
    int is_flat =
        parser_term(parser, place,
                    (struct term){.operation = TERM_SHAPE,
                                  .seat = seat,
                                  .value = terms_add_shapes(&parser->script->terms, &flat)});
    int if_flat = parser_term(parser, place, (struct term){.operation = TERM_NUMBER, .value = 50});
    int otherwise =
        parser_term(parser, place, (struct term){.operation = TERM_NUMBER, .value = 100});
    int deduction = parser_term(
        parser, place,
        (struct term){.operation = TERM_CHOICE, .operands = {is_flat, if_flat, otherwise}});
    return (struct term){.operation = TERM_SUBTRACT, .operands = {suits, deduction}};
}

static const struct {
    const char *name;
    struct term (*parse)(struct parser *parser);
} functions[] = {{"shape", parse_shapes}, {"hascard", parse_card},      {"trick", parse_tricks},
                 {"dds", parse_tricks},   {"par", parse_par},           {"score", parse_score},
                 {"imp", parse_imps},     {"cccc", parse_kaplan_rubens}};

/* Kinds of hand that are known by name, as in balanced(north). A script may define its own. */
static const struct {
    const char *name;
    const char *patterns; /* in any order of suits, as "4333|4432" */
    bool is_all_but;
} hand_kinds[] = {
    {"balanced", "4333|4432|5332", false},
    {"semibalanced", "4333|4432|5332|5422|6322", false},
    {"unbalanced", "4333|4432|5332|5422|6322", true},
    {"onesuited", "6322|6331|7222|7321|7330|8221|8311|8320|9211|9220|9310", false},
    {"twosuited", "5521|5530|6511|6520|6610|7510|7600|8500", false},
    {"threesuited", "4441|5440", false},
};

static int hand_kind_named(struct token name)
{
    for (int kind = 0; kind < COUNT_OF(hand_kinds); kind++)
        if (token_is(name, hand_kinds[kind].name))
            return kind;
    return -1;
}

static int parse_hand_kind(struct parser *parser, int kind)
{
    struct token name = parser->token;
    struct shape_set shapes = {0};
    struct label patterns = label_printf("%s", hand_kinds[kind].patterns);
    shape_set_apply(&shapes, "xxxx", false, hand_kinds[kind].is_all_but);
    for (char *rest = patterns.text, *pattern; (pattern = string_split(&rest, '|'));)
        shape_set_apply(&shapes, pattern, true, !hand_kinds[kind].is_all_but);
    parser_advance(parser);
    parser_expect(parser, "(");
    struct term term = {.operation = TERM_SHAPE,
                        .seat = parser_seat(parser),
                        .value = terms_add_shapes(&parser->script->terms, &shapes)};
    parser_expect(parser, ")");
    return parser_term(parser, name, term);
}

static int measure_named(struct token name)
{
    if (token_suit(name) >= 0)
        return MEASURE_LENGTH;
    if (name.length == 3 && string_starts_any_case(name.start, "pt") && is_digit(name.start[2]))
        return MEASURE_PT0 + name.start[2] - '0';
    for (int measure = 0; measure < COUNT_OF(measure_names); measure++)
        if (*measure_names[measure] && token_is_noun(name, measure_names[measure]))
            return measure;
    return -1;
}

static void refuse_name(struct parser *parser)
{
    struct label name = token_text(parser->token);
    struct suggestion near = {.typed = name.text};
    for (int i = 0; i < COUNT_OF(functions); i++)
        suggestion_offer(&near, functions[i].name);
    for (int i = 0; i < COUNT_OF(hand_kinds); i++)
        suggestion_offer(&near, hand_kinds[i].name);
    for (int i = 0; i < COUNT_OF(measure_names); i++)
        suggestion_offer(&near, measure_names[i]);
    for (int suit = 0; suit < SUITS; suit++)
        suggestion_offer(&near, strain_name(suit));
    for (int i = 0; i < DEFINITION_SLOTS; i++)
        if (parser->definitions[i].name.start)
            suggestion_offer(&near, token_text(parser->definitions[i].name).text);
    parser_fail(parser, "'%s' is not defined%s", name.text, suggestion_phrase(&near).text);
}

static int parse_call(struct parser *parser)
{
    struct token name = parser->token;
    struct term term = {
        .operation = TERM_MEASURE, .suit = token_suit(name), .value = measure_named(name)};
    int function = 0;
    while (function < COUNT_OF(functions) && !token_is_noun(name, functions[function].name))
        function++;
    if (term.value < 0 && function == COUNT_OF(functions)) {
        if (!parser_refuse_extension(parser))
            refuse_name(parser);
        return NO_TERM;
    }
    parser_advance(parser);
    if (token_is(parser->token, "{"))
        parser_refuse_extension(parser);
    parser_expect(parser, "(");
    if (term.value < 0) {
        term = functions[function].parse(parser);
    } else {
        term.seat = parser_seat(parser);
        if (term.suit < 0)
            term.suit = parser_accept(parser, ",") ? parse_suit(parser, false) : ALL_SUITS;
    }
    parser_expect(parser, ")");
    return parser_term(parser, name, term);
}

static int parse_primary(struct parser *parser)
{
    struct token token = parser->token;
    if (parser_accept(parser, "(")) {
        int inner = parser_expression(parser);
        parser_expect(parser, ")");
        return inner;
    }
    if (token.kind != TOKEN_WORD) {
        parser_expected(parser, "a number, a name or '('");
        return NO_TERM;
    }
    if (is_digit(*token.start))
        return parser_term(parser, token,
                           (struct term){.operation = TERM_NUMBER,
                                         .value = (int)parser_number(parser, 0, INT_MAX)});
    const struct definition *definition = definition_slot(parser, token);
    if (!definition->name.start && hand_kind_named(token) >= 0)
        return parse_hand_kind(parser, hand_kind_named(token));
    if (!definition->name.start)
        return parse_call(parser);
    parser_advance(parser);
    return definition->term;
}

/* Runs one level further in, if the limit allows. */
static int nested(struct parser *parser, int (*parse)(struct parser *parser))
{
    if (parser->nesting == SCRIPT_MAX_NESTING) {
        parser_fail(parser, "expressions may be nested %d deep", SCRIPT_MAX_NESTING);
        return NO_TERM;
    }
    parser->nesting++;
    int term = parse(parser);
    parser->nesting--;
    return term;
}

static int parse_unary(struct parser *parser)
{
    struct token sign = parser->token;
    bool negates = parser_accept(parser, "-");
    if (!negates && !parser_accept(parser, "!") && !parser_accept(parser, "not"))
        return parse_primary(parser);
    return parser_term(parser, sign,
                       (struct term){.operation = negates ? TERM_NEGATE : TERM_NOT,
                                     .operands = {nested(parser, parse_unary)}});
}

static int parse_binary(struct parser *parser, int least_strength)
{
    int left = parse_unary(parser);
    bool has_ordered = false;
    for (int i = 0; i < COUNT_OF(operators); i++) {
        struct token sign = parser->token;
        if (operators[i].strength < least_strength || !parser_accept(parser, operators[i].sign))
            continue;
        struct term term = {.operation = operators[i].operation};
        /* As in C, "15 <= x <= 17" compares 0 or 1 with 17, and so always holds. */
        bool orders = term.operation == TERM_LESS || term.operation == TERM_AT_MOST;
        if (orders && has_ordered && !*parser->script->doubt.text)
            parser->script->doubt = label_printf("line %d: " CHAIN_ADVICE, sign.line);
        parser->script->has_chain |= orders && has_ordered;
        has_ordered = orders;
        term.operands[operators[i].swapped] = left;
        term.operands[!operators[i].swapped] = parse_binary(parser, operators[i].strength + 1);
        left = parser_term(parser, sign, term);
        i = -1; /* The next operator may be any of them. */
    }
    return left;
}

static int parse_choice(struct parser *parser)
{
    struct term choice = {.operation = TERM_CHOICE, .operands = {parse_binary(parser, 1)}};
    struct token sign = parser->token;
    if (!parser_accept(parser, "?"))
        return choice.operands[0];
    choice.operands[1] = parser_expression(parser);
    parser_expect(parser, ":");
    choice.operands[2] = parser_expression(parser);
    return parser_term(parser, sign, choice);
}

int parser_expression(struct parser *parser)
{
    return nested(parser, parse_choice);
}
