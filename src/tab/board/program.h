/* Starting and ending another program that plays a board game. */
#ifndef KIBITZER_TAB_BOARD_PROGRAM_H
#define KIBITZER_TAB_BOARD_PROGRAM_H

#include "tab/board/match.h"

/* Splits a command line into a list that child_start can take. No shell ever sees it. */
bool program_read_command(const char *line, struct words *arguments, struct error *error);
/* Adds the likely cause to the error of a program that never answered its greeting. False. */
bool program_fail_greeting(const struct client *client, const struct child *child,
                           struct error *error);
/* Says `quit`, which UCI, GTP and AEI share, and gives it time to save what it has learnt. */
void program_quit(struct child *child);

#endif
