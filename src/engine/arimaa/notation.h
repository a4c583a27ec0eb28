/* Steps, set-ups and positions as text. */
#ifndef KIBITZER_ENGINE_ARIMAA_NOTATION_H
#define KIBITZER_ENGINE_ARIMAA_NOTATION_H

#include "engine/arimaa/position.h"

#define DIRECTION_LETTERS "SWEN"

/* "Ee2n", without any capture. */
struct label arimaa_name_step(const struct arimaa_board *board, arimaa_steps step);
struct label arimaa_name_steps(const struct arimaa_board *board, arimaa_steps steps);
struct label arimaa_name_move(const struct arimaa_position *position, board_move move);
/* "2g". */
struct label arimaa_turn_number(const struct arimaa_position *position);
/* The ply that a text such as "2g" or "2w" starts with, or -1; `rest` is set to what follows. */
int arimaa_read_turn_number(const char *text, const char **rest);

/* Adds steps such as "Ee2n Ee3n", "Ee2nn" or "e2nn". Captures are checked if they are given. */
bool arimaa_read_steps(struct partial_turn *turn, const char *text, struct error *error);
/* A whole turn, or a set-up, which may be a suggested one's name. */
bool arimaa_read_move(const struct arimaa_position *position, const char *text, board_move *move,
                      struct error *error);

/* The short form or the long one, with or without a turn number. */
bool arimaa_read_position(const char *text, struct arimaa_position *position, struct error *error);
/* "g [64 characters]". */
struct label arimaa_short_position(const struct arimaa_board *board);
void arimaa_long_position(const struct arimaa_position *position, struct text *out);

/* "Rc3x" if the step leaves a piece unguarded in a trap, and otherwise "". */
struct label arimaa_name_capture(const struct arimaa_board *board, arimaa_steps step);

#endif
