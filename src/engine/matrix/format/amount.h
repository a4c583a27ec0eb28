/* The text of one cell of a sheet: a payoff or two, perhaps as sums of money. */
#ifndef KIBITZER_ENGINE_MATRIX_FORMAT_AMOUNT_H
#define KIBITZER_ENGINE_MATRIX_FORMAT_AMOUNT_H

#include "engine/matrix/exact.h"

enum amount_kind {
    AMOUNT_SINGLE,
    AMOUNT_DECIMAL_COMMA, /* "0,05", which cannot be a pair */
    AMOUNT_EITHER,        /* "3,5" */
    AMOUNT_PAIR,
};

/* Whether the label of a row says that it holds the chances of the columns. */
bool label_names_chances(const char *label);
/* Likewise, or is P, which could be Paper. */
bool label_may_name_chances(const char *label);
/* A spreadsheet's apostrophe keeps a cell as text. */
const char *cell_unguarded(const char *cell);
/* Whether a cell is meant as payoffs, even faulty ones. */
bool amount_is_meant(const char *cell);
enum amount_kind amount_kind(const char *cell);
/* As "1,200" may. */
bool amount_may_have_thousands(const char *cell);
/* Gives the number of payoffs that it has put side by side, or 0 on failure. */
int amount_parse(mpq_ptr payoffs, const char *cell, bool has_decimal_commas, struct error *error);

/* As 1.200 has, and 0.125 and 1.5 have not. */
bool amount_has_only_thousands_points(const char *cell);

#endif
