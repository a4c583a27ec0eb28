/* A script in the language of the dealer program: a condition, and what to do with each deal. */
#ifndef KIBITZER_ENGINE_BRIDGE_DEALING_SCRIPT_H
#define KIBITZER_ENGINE_BRIDGE_DEALING_SCRIPT_H

#include "base/source.h"
#include "engine/bridge/deal.h"
#include "engine/bridge/dealing/expression.h"

enum {
    SCRIPT_MAX_BYTES = 1 << 20,
    SCRIPT_MAX_NESTING = 200,
    SCRIPT_MAX_ACTIONS = 2000,
    SCRIPT_MAX_CELLS = 1000000
};
/* Counts stay exact in a double up to here. */
#define SCRIPT_MAX_COUNT 9000000000000000

enum script_action_kind {
    ACTION_AVERAGE,
    ACTION_FREQUENCY,
    ACTION_PRINT_ALL,
    ACTION_PRINT_EW,
    ACTION_PRINT_PBN,
    ACTION_PRINT_COMPACT,
    ACTION_PRINT_ONE_LINE,
    ACTION_PRINT_PAGES,
    ACTION_PRINT_TEXT, /* one item of a printes: its label, or its value */
    ACTION_PRINT_SIDE,
    ACTION_PRINT_HANDS, /* one item of a csvrpt */
};

struct script_action {
    enum script_action_kind kind;
    char *label; /* or NULL */
    int value_count;
    struct action_value {
        int output; /* its place among the script's outputs */
        int low, high;
    } values[2];
    int side;       /* of ACTION_PRINT_SIDE: North or East */
    unsigned seats; /* whose hands it prints */
};

#define CHAIN_ADVICE "a < b < c is no range; write a < b and b < c"

struct script {
    struct label name;
    struct terms terms;
    int condition;
    int lengths; /* the suit lengths that were predealt, as a condition; or NO_TERM */
    struct deal predealt;
    int64_t generate, produce; /* 0 if not given */
    int dealer, vulnerability; /* -1 if not given */
    struct script_action *actions;
    int action_count;
    int *outputs; /* the terms whose values the actions want */
    int output_count;
    bool uses_altcount;
    struct label title;
    int64_t seed;       /* 0 if not given */
    struct label doubt; /* about something that is legal, but probably a slip */
    bool has_chain;     /* of comparisons, which dealer takes as C does */
};

/* An error names the line and column. Either way the script is the caller's to free. */
bool script_read(struct script *script, struct source *source, struct error *error);
bool script_parse(struct script *script, const char *name, const char *text, struct error *error);
/* A script without actions. It need not agree with dealer, so a chain of comparisons is refused. */
bool script_parse_condition(struct script *script, const char *text, struct error *error);
void script_free(struct script *script);
/* Fixes more cards, unless another hand has them or there are too many. */
bool script_predeal(struct script *script, int seat, card_set cards, struct error *error);
/* Adds to the condition a range for a seat's length in a suit, or with ALL_SUITS for its points. */
bool script_limit(struct script *script, int seat, int suit, int low, int high,
                  struct error *error);

#endif
