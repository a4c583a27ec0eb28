/* The tables of odds. A table has the same rows for every census. */
#ifndef KIBITZER_ENGINE_BRIDGE_ODDS_TABLES_H
#define KIBITZER_ENGINE_BRIDGE_ODDS_TABLES_H

#include "engine/bridge/odds/census.h"

#define ODDS_TABLE_NAMES                                                                           \
    "hcp|side-hcp|shapes|fits|their-fits|splits|running|major-fits|events|acol|sayc|precision"

enum odds_kind {
    ODDS_HCP,
    ODDS_SIDE_HCP,
    ODDS_SHAPES,
    ODDS_FITS,
    ODDS_THEIR_FITS,
    ODDS_SPLITS,
    ODDS_RUNNING,
    ODDS_MAJOR_FITS,
    ODDS_EVENTS,
    ODDS_ACOL,
    ODDS_SAYC,
    ODDS_PRECISION,
    ODDS_KINDS,
};

enum { ODDS_MAX_ROWS = 64 };

struct odds_row {
    char value[40];
    char given[32]; /* what the chance is conditional on, or "" */
    bool is_number;
    double cases, trials;
};

struct odds_table {
    const char *title;
    bool cumulative; /* its rows are a scale, so percentiles make sense */
    int count;
    struct odds_row rows[ODDS_MAX_ROWS];
};

void odds_table_fill(struct odds_table *table, enum odds_kind kind, const struct census *census);
/* How so many missing cards lie between two defenders, West's first, with these vacant places. */
void odds_table_of_split(struct odds_table *table, int missing, int west_places, int east_places);
double odds_row_share(const struct odds_row *row);

#endif
