/* A table of odds as a bar chart, for the Odds page and for printing. */
#ifndef KIBITZER_TAB_BRIDGE_STUDY_ODDS_VIEW_H
#define KIBITZER_TAB_BRIDGE_STUDY_ODDS_VIEW_H

#include "engine/bridge/odds/tables.h"
#include "shell/canvas.h"

/* Enough decimals for eight figures after the point, or six significant ones. */
int odds_decimals(double percent);
/* `sampled` may be NULL. */
void odds_draw_table(const struct odds_table *exact, const struct odds_table *sampled,
                     struct canvas *canvas);

#endif
