/* The kinds of argument that several bridge commands take. */
#ifndef KIBITZER_TAB_BRIDGE_ARGUMENTS_H
#define KIBITZER_TAB_BRIDGE_ARGUMENTS_H

#include "engine/bridge/format/reader.h"
#include "shell/call.h"

#define SEAT_CHOICES "N|E|S|W"
#define DEALER_PARAMETER                                                                           \
    {                                                                                              \
        "--dealer", "the dealer, where the input names none (default N)", .shown = "SEAT",         \
                                                                          .choices = SEAT_CHOICES  \
    }
#define VULNERABILITY_PARAMETER                                                                    \
    {                                                                                              \
        "--vul", "the vulnerability, where the input names none", .shown = "none|ns|ew|all",       \
                                                                  .choices = "none|ns|ew|all"      \
    }
#define VACANT_PARAMETER                                                                           \
    {                                                                                              \
        "--vacant", "West's and East's vacant places (default 13,13)", .shown = "W,E"              \
    }
#define FORMAT_CHOICES "pbn|lin"

/* Each leaves its result alone if the parameter was not given. */
bool bridge_read_seat(struct call *call, const char *name, int *seat);
bool bridge_read_vulnerability(struct call *call, int *vulnerability);
/* West's and East's; 13 each if not given. */
bool bridge_read_vacant_places(struct call *call, int places[2]);
bool bridge_read_card(const char *word, int *card, struct error *error);
/* A rank alone, or x for the lowest, is of the chosen suit (if not -1) or else of the suit led. */
bool bridge_read_played_card(const struct position *position, int chosen_suit, const char *word,
                             int *card, struct error *error);
/* The suit whose queen q would play, or -1 where q quits. */
int suit_of_queen(const struct position *position, int chosen_suit);

/* Opens a file, or text that is itself boards, with the defaults of --dealer and --vul. */
bool bridge_open_boards(struct call *call, const char *what, struct board_reader *reader);

/* Passes on what a reader found odd, unless `count` of them have been told already. */
void bridge_warn_of_slip(struct report *report, const char *file, const char *slip, int *count);

#endif
