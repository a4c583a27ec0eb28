/* The expressions of a dealing script. Equal ones are one term, so a definition costs the same
 * however often it is used, and a term's operands always come before it. */
#ifndef KIBITZER_ENGINE_BRIDGE_DEALING_EXPRESSION_H
#define KIBITZER_ENGINE_BRIDGE_DEALING_EXPRESSION_H

#include "engine/bridge/shapes.h"

enum { NO_TERM = -1, ALL_SUITS = SUITS, MAX_TERMS = 50000, MAX_TERM_DEPTH = 2000 };

enum operation {
    /* No operands. */
    TERM_NUMBER,
    TERM_MEASURE, /* `value` is the measure, of one suit or of all */
    TERM_SHAPE,   /* `value` is the place of a shape set */
    TERM_CARD,
    TERM_TRICKS, /* `suit` is the strain */
    TERM_PAR,    /* the score of `seat`'s side */
    /* One. */
    TERM_NOT,
    TERM_NEGATE,
    TERM_IMPS,
    TERM_SCORE, /* `value` is the bid, `suit` the doubling, and `seat` 1 if vulnerable */
    /* Two. */
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_REMAINDER,
    TERM_LESS,
    TERM_AT_MOST,
    TERM_EQUAL,
    TERM_UNEQUAL,
    TERM_AND,
    TERM_OR,
    /* Three. */
    TERM_CHOICE,
};

/* What can be added up over a hand's suits. The first twelve give points for ranks, and a script
 * may change them. */
enum measure {
    MEASURE_HCP,
    MEASURE_CONTROLS,
    MEASURE_PT0,
    POINT_COUNTS = MEASURE_PT0 + 10,
    MEASURE_LENGTH = POINT_COUNTS,
    MEASURE_LOSERS,
    MEASURE_QUALITY,
    MEASURE_KAPLAN_RUBENS,
    MEASURES,
};

/* What a term depends on: a bit for each seat's shape, its ordinary points, and anything else. */
enum {
    USES_SHAPE = 0x1,
    USES_POINTS = 0x10,
    USES_CARDS = 0x100,
    USES_SEAT = 0x111,
    USES_SOLVER = 0x1000
};
enum { ANY_SEAT = 0xF };

struct term {
    enum operation operation;
    int seat, suit, value;
    int operands[3];
    int depth;
    int line, column;
    unsigned uses; /* set by terms_finish */
};

struct measure_table {
    int values[HOLDINGS];
    int low[LENGTHS], high[LENGTHS]; /* among holdings of each length */
};

struct terms {
    struct term *items;
    int count;
    int *slots; /* a hash table of places, plus one */
    struct shape_set *shape_sets;
    int shape_set_count;
    int points[POINT_COUNTS][RANKS];
    int dealer, vulnerability;              /* for par */
    struct measure_table *tables[MEASURES]; /* those in use, set by terms_finish */
};

void terms_init(struct terms *terms);
void terms_free(struct terms *terms);
int operand_count(enum operation operation);
/* The term's place, or NO_TERM when that would pass a limit. */
int terms_add(struct terms *terms, struct term term);
int terms_add_shapes(struct terms *terms, const struct shape_set *shapes);
/* Once the point counts are settled. */
void terms_finish(struct terms *terms);
/* The value of an operation with one or two operands; false on overflow or division by zero. */
bool term_apply(const struct term *term, int left, int right, int *result);

#endif
