/* What is needed to play another program in a match, or to ask its advice. */
#ifndef KIBITZER_TAB_BOARD_MATCH_H
#define KIBITZER_TAB_BOARD_MATCH_H

#include "base/child.h"
#include "engine/board/rules.h"
#include "shell/words.h"

/* A game in progress, as a player is shown it. */
struct turn_to_play {
    const struct tree *tree;
    int node;
    const void *position;
    int known; /* the node that this player last saw, or NO_NODE */
    double seconds;
};

/* A program that is kept running for its advice. */
struct link {
    struct child child;
    struct label name; /* as it gives it */
    void *memory;      /* the client's own, zeroed when the program starts */
    /* Set by the client during a search: the line that ends it, or NULL while there is none; and
     * whether ending it now would leave an answer. */
    const char *_Atomic stop_line;
    atomic_bool has_answer;
};

struct client {
    const char *protocol;
    const char *example; /* of a command line that starts a program which speaks it */
    size_t memory_size;
    /* Greets a program that has just been started. Each option is NAME=VALUE. */
    bool (*introduce)(struct link *link, const struct words *options, struct error *error);
    /* Fills in a zeroed thought, with legal moves only. The turn's `known` is not used. */
    bool (*advise)(struct link *link, const struct turn_to_play *turn, int variations,
                   struct thought *thought, struct error *error);

    /* The rest is for matches. */
    int varied_plies; /* played weakly, to vary the games, when there are no openings */
    int max_plies;    /* then the game is drawn, unless `at_limit` decides it */
    struct outcome (*at_limit)(const void *position);
    /* May be NULL. Gives the time for each move before all else, so that an option can change it.
     */
    bool (*tell_time)(struct child *child, double seconds, struct error *error);
    /* Starts a game. Each option is NAME=VALUE. */
    bool (*greet)(struct child *child, const struct tree *tree, const struct words *options,
                  struct error *error);
    /* The text of its move, or "resign". */
    bool (*ask)(struct child *child, const struct turn_to_play *turn, struct label *move,
                struct error *error);
    /* May be NULL. Has the program score a finished game. */
    bool (*judge)(struct child *child, const struct turn_to_play *turn, struct outcome *outcome,
                  struct error *error);
};

#endif
