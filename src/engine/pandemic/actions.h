/* Everything that a player can choose to do. */
#ifndef KIBITZER_ENGINE_PANDEMIC_ACTIONS_H
#define KIBITZER_ENGINE_PANDEMIC_ACTIONS_H

#include "engine/pandemic/game.h"

/* Events are in the order of their cards. */
enum action_kind {
    DRIVE,
    SHUTTLE,
    DIRECT,
    CHARTER,
    HOP,      /* the operations expert's flight from a station */
    DISPATCH, /* a pawn to another pawn */
    BUILD,
    TREAT,
    GIVE,
    TAKE,
    CURE,
    STORE,
    PASS,
    DISCARD, /* this and the rest cost no action */
    GRANT,
    AIRLIFT,
    FORECAST,
    QUIET,
    RESILIENT,
    ORDER, /* puts one of a forecast's cards on top */
};
enum { MAX_ACTIONS = 2048 };

struct action {
    uint8_t kind;
    uint8_t player; /* whose pawn moves, who discards, or who is shared with */
    uint8_t card;   /* the city gone to, or the card used */
    int8_t detail;  /* the colour treated, the card paid for a hop, or the station given up */
    city_set cards; /* of a cure */
};

static inline bool action_moves_a_pawn(struct action action)
{
    return action.kind <= DISPATCH || action.kind == AIRLIFT;
}

static inline bool action_is_event(struct action action)
{
    return action.kind >= GRANT && action.kind <= RESILIENT;
}

static inline int action_event_card(struct action action)
{
    return CARD_GRANT + action.kind - GRANT;
}

/* The error, which may be NULL, says what is missing. */
bool action_is_legal(const struct pandemic *game, struct action action, struct error *error);
void action_apply(struct pandemic *game, struct action action);
/* The legal ones, but with flights and grants only to these cities, and one choice of cards for a
 * cure or a hop and of a station to give up. */
int pandemic_list_actions(const struct pandemic *game, city_set targets, struct action *actions);
/* The usual choices: the cards of a colour that are least use for sharing or flying, and the
 * station that is nearest to another, or NO_CITY while there are stations to spare. */
city_set cards_to_cure_with(const struct pandemic *game, int colour);
int station_to_give_up(const struct pandemic *game);
/* Whoever holds the event, or -1. */
int event_holder(const struct pandemic *game, int card);

/* How far a card is from the top of a forecast that has just been played, or -1. */
int pandemic_forecast_place(const struct pandemic *game, int city);
/* In words, as it would be done now. */
struct label action_words(const struct pandemic *game, struct action action);

#endif
