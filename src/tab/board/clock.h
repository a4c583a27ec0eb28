/* A game clock with an increment. It starts with a move, and pauses when the game is browsed. */
#ifndef KIBITZER_TAB_BOARD_CLOCK_H
#define KIBITZER_TAB_BOARD_CLOCK_H

#include "base/text.h"

struct game_clock {
    double base, increment; /* no base means no clock */
    double left[2];
    double since; /* on clock_now; 0 while paused */
};

struct game_clock clock_set(double base, double increment);
/* Minutes, and seconds added after each move: "5+3". */
bool clock_parse(const char *text, struct game_clock *clock);
double clock_left(const struct game_clock *clock, int side, bool to_move);
void clock_pause(struct game_clock *clock, int mover);
/* Ends the mover's turn, and starts the other's. */
void clock_press(struct game_clock *clock, int mover);
struct label clock_face(double seconds);

#endif
