/* A game clock. It starts with a move, and pauses when the game is browsed.
 *
 * Under every kind of control, `left` is all the time that a side may take over its next move,
 * overtime and reserve included. So only the end of a turn, and the face, differ between them. */
#ifndef KIBITZER_TAB_BOARD_CLOCK_H
#define KIBITZER_TAB_BOARD_CLOCK_H

#include "engine/board/thought.h"

#define CLOCK_KIND_CHOICES "fischer|byo-yomi|canadian|arimaa"
enum clock_kind { CLOCK_FISCHER, CLOCK_BYO_YOMI, CLOCK_CANADIAN, CLOCK_ARIMAA };
enum { CLOCK_MOST_COUNT = 1000 };

/* In seconds. */
struct time_control {
    enum clock_kind kind;
    double main;      /* or Arimaa's first reserve */
    double increment; /* or Arimaa's time for a turn */
    int count;        /* moves in the first stage, or 0 for all; periods; or stones to a period */
    double period;    /* of overtime */
    /* After Fischer's first stage: the rest of the game, or with no time, that stage again. */
    double later, later_increment;
    /* Arimaa's share of unused time that is banked; and its limits, where 0 is none. */
    double share, most_reserve, most_turn;
};

struct game_clock {
    struct time_control control; /* all zero means no clock */
    double left[2];
    int made[2];       /* moves in Fischer's stages, or stones in a Canadian period */
    double reserve[2]; /* Arimaa's, at the start of the turn */
    double since;      /* on clock_now; 0 while paused */
    int first_ply;     /* how many moves had been made when it was set */
    bool has_fallen;   /* a side has lost on time, so it has stopped */
};

/* The main time, or after it that of the period under way. */
struct clock_reading {
    double seconds;
    int count; /* of moves to the control, or of periods in byo-yomi; else 0 */
};

struct game_clock clock_set(struct time_control control);
void clock_restart(struct game_clock *clock, int side);
bool clock_is_on(const struct game_clock *clock);
/* It is on, and nobody has lost on time. */
bool clock_is_in_force(const struct game_clock *clock);
double clock_left(const struct game_clock *clock, int side, bool to_move);
void clock_pause(struct game_clock *clock, int mover);
/* Ends the mover's turn, and starts the other's. */
void clock_press(struct game_clock *clock, int mover);
/* Shares out the mover's time. */
void clock_allot(const struct game_clock *clock, int mover, struct effort *effort);
struct clock_reading clock_read(const struct game_clock *clock, int side, bool to_move);
/* Sets a side to what was read after so many of its moves. Not for Arimaa's. */
void clock_put_back(struct game_clock *clock, int side, struct clock_reading reading, int moves);
/* Leaves a side of Arimaa's no more in reserve than so many turns could have banked. */
void clock_limit_reserve(struct game_clock *clock, int side, int turns);
/* "4:05", or "1:30:00". */
struct label clock_digits(double seconds);
/* The same, with any moves, periods or reserve. */
struct label clock_face(const struct game_clock *clock, int side, bool to_move);

/* "5+3", "40/90+30", "40/90+30:30+30", "10+5x30" or "10+25/5". Where `has_reserve`, one with a
 * slash is Arimaa's instead: "30s/4m/100/6m/0/2m". */
bool time_control_parse(const char *text, bool has_reserve, struct time_control *control);
/* In seconds, as PGN's TimeControl and SGF's OT have it: "40/5400+30", or the overtime alone, as
 * "5x30 byo-yomi" or "25/300 Canadian". */
struct label time_control_name(const struct time_control *control);
/* As Arimaa's archive has it, or "" for a control that it has no form for. */
struct label time_control_arimaa_name(const struct time_control *control);

#endif
