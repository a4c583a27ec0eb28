/* The commands that sites put in PGN comments, such as [%clk 0:03:00]. They stay in the comment's
 * text, and so are written back as they came. */
#ifndef KIBITZER_ENGINE_CHESS_EMBEDDED_H
#define KIBITZER_ENGINE_CHESS_EMBEDDED_H

#include "engine/board/thought.h"

enum { MAX_BOARD_MARKS = 32 };

/* A coloured square, or an arrow if its ends differ. */
struct board_mark {
    const char *colour;
    int from, to;
};

/* From [%csl] and [%cal]. Returns how many. */
int embedded_marks(const char *comment, struct board_mark marks[MAX_BOARD_MARKS]);
/* From [%clk]. */
bool embedded_time(const char *comment, double *seconds);
struct label embedded_clock(double seconds);
/* From [%eval], which is for White; the value is for the mover. */
bool embedded_value(const char *comment, int mover, struct variation *value);

/* Adds the comment without those four, as far as they can be read. */
void embedded_strip(const char *comment, struct text *out);
/* Adds those that embedded_strip takes out of `old`, unless the text has one of the same name. */
void embedded_keep(const char *old, struct text *text);

#endif
