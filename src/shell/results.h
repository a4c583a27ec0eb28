/* The results pane: the latest lines that commands have answered. Any thread may add to it. */
#ifndef KIBITZER_SHELL_RESULTS_H
#define KIBITZER_SHELL_RESULTS_H

#include "shell/report.h"

enum { RESULTS_LIMIT = 10000, RESULTS_LINE_BYTES = 2000 };

/* Each line belongs to the place, a page, at which it was asked for. One for any place goes to the
 * next that is drawn. */
enum { ANY_PLACE = -1 };

struct results;

struct results *results_new(void);
void results_free(struct results *results);

/* Adds whole lines. `command` is shown beside the first, and may be NULL. */
void results_add(struct results *results, int place, const char *command, enum output_kind kind,
                 const char *lines);
/* How many lines have ever been added, which numbers the next. */
long results_count(struct results *results);
/* Moves the lines from that one on to another page. */
void results_move(struct results *results, long from, int place, int new_place);
/* How many rows they take at this width. */
int results_rows(struct results *results, int place, long from, int width);
/* Draws the latest rows but for `scroll` of them, and no line before `first`. Returns the scroll,
 * cut to what there is. */
int results_draw(struct results *results, int place, struct canvas *canvas, long first, int scroll);

#endif
