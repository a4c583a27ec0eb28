/* Whether the rules allow an action, and if not, which rule forbids it. The advisor asks this of
 * thousands of actions with no error to fill in, so a refusal then makes no words. */
#include "engine/pandemic/actions.h"

#include <string.h>

/* False, without so much as working out its arguments if there is no error. */
#define REFUSE(...) (error && fail(error, __VA_ARGS__))

static const char *name_of(const struct pandemic *game, int card)
{
    return pandemic_card_name(game->map, card);
}

static const char *title_of(const struct pandemic *game, int player)
{
    return role_name(game->roles[player]);
}

static bool holds(const struct pandemic *game, int player, int card, struct error *error)
{
    if (game->hands[player] & city_bit(card))
        return true;
    return REFUSE("the %s does not hold %s", title_of(game, player), name_of(game, card));
}

static bool has_station(const struct pandemic *game, int city, struct error *error)
{
    if (game->stations & city_bit(city))
        return true;
    return REFUSE("%s has no research station", name_of(game, city));
}

static bool may_drive(const struct pandemic *game, int from, int to, struct error *error)
{
    if (game->map->cities[from].links & city_bit(to))
        return true;
    return REFUSE("no road joins %s to %s; they are %d apart", name_of(game, from),
                  name_of(game, to), game->map->distance[from][to]);
}

static bool may_hop(const struct pandemic *game, struct action action, struct error *error)
{
    if (game->roles[game->player] != OPERATIONS || game->edition < 2 || game->has_hopped)
        return REFUSE("only the second edition's operations expert hops, and once a turn");
    if (!has_station(game, game->pawns[action.player], error))
        return false;
    if (action.detail < 0 || action.detail >= MAX_CITIES)
        return REFUSE("a hop costs a city card");
    return holds(game, game->player, action.detail, error);
}

/* Whichever pawn moves, the player whose turn it is pays. */
static bool may_move(const struct pandemic *game, struct action action, struct error *error)
{
    int from = game->pawns[action.player];
    int to = action.card;
    if (from == to)
        return REFUSE("the %s is in %s already", title_of(game, action.player),
                      name_of(game, from));
    if (action.kind == AIRLIFT)
        return true;
    bool needs_dispatcher = action.player != game->player || action.kind == DISPATCH;
    if (needs_dispatcher && game->roles[game->player] != DISPATCHER)
        return REFUSE("only the dispatcher moves other pawns, or one pawn to another");

    switch (action.kind) {
    case DRIVE:
        return may_drive(game, from, to, error);
    case SHUTTLE:
        return has_station(game, from, error) && has_station(game, to, error);
    case HOP:
        return may_hop(game, action, error);
    case DISPATCH:
        if (!memchr(game->pawns, to, game->players))
            return REFUSE("no pawn is in %s", name_of(game, to));
        return true;
    case DIRECT:
        return holds(game, game->player, to, error);
    default: /* a charter */
        return holds(game, game->player, from, error);
    }
}

/* Once all the stations stand, a new one is taken from the city in `detail`. */
static bool may_place_station(const struct pandemic *game, struct action action,
                              struct error *error)
{
    if (game->stations & city_bit(action.card))
        return REFUSE("%s has a research station already", name_of(game, action.card));
    if (count_bits(game->stations) >= MAX_STATIONS)
        return action.detail >= 0 && has_station(game, action.detail, error);
    if (action.detail != NO_CITY)
        return REFUSE("a station is moved only when all %d stand", MAX_STATIONS);
    return true;
}

static bool may_build(const struct pandemic *game, struct action action, struct error *error)
{
    int city = game->pawns[game->player];
    if (!may_place_station(game, action, error) || action.card != city)
        return false;
    if (game->roles[game->player] == OPERATIONS) /* who needs no card */
        return true;
    return holds(game, game->player, city, error);
}

static bool may_treat(const struct pandemic *game, int colour, struct error *error)
{
    int city = game->pawns[game->player];
    if (cubes_in(&game->diseases[colour], city))
        return true;
    return REFUSE("%s has no %s cube", name_of(game, city), colour_names[colour]);
}

static bool may_share(const struct pandemic *game, struct action action, struct error *error)
{
    int giver = action.kind == GIVE ? game->player : action.player;
    int city = game->pawns[game->player];
    if (action.player == game->player || game->pawns[action.player] != city)
        return REFUSE("sharing needs another player in the same city, %s", name_of(game, city));
    bool is_researchers_gift = game->roles[giver] == RESEARCHER && action.card < MAX_CITIES;
    if (action.card != city && !is_researchers_gift)
        return REFUSE(
            "only the card of this city, %s, can be shared; the researcher gives any city card",
            name_of(game, city));
    return holds(game, giver, action.card, error);
}

static bool may_cure(const struct pandemic *game, struct action action, struct error *error)
{
    int colour = (uint8_t)action.detail;
    if (game->cured >> colour & 1)
        return REFUSE("%s is cured already", colour_names[colour]);
    city_set lacking = action.cards & ~game->hands[game->player];
    if (lacking)
        return holds(game, game->player, lowest_bit(lacking), error);
    int needed = cards_for_a_cure(game, game->player);
    city_set fitting = action.cards & game->map->of_colour[colour];
    if (fitting != action.cards || count_bits(fitting) != needed)
        return REFUSE("a cure takes %d %s cards, not %d", needed, colour_names[colour],
                      count_bits(fitting));
    return has_station(game, game->pawns[game->player], error);
}

static bool may_store(const struct pandemic *game, int card, struct error *error)
{
    if (game->roles[game->player] != PLANNER || game->stored)
        return REFUSE("only the contingency planner stores an event, and one at a time");
    if (!(game->spent & city_bit(card)))
        return REFUSE("%s is not a discarded event", name_of(game, card));
    return true;
}

/* Anybody's event may be played between any two cards, but not in the middle of an epidemic. */
static bool may_play_event(const struct pandemic *game, struct action action, struct error *error)
{
    if (event_holder(game, action_event_card(action)) < 0)
        return REFUSE("nobody holds %s", name_of(game, action_event_card(action)));
    if (game->phase == PHASE_EPIDEMIC ||
        (game->phase == PHASE_INTENSIFY && action.kind != RESILIENT))
        return REFUSE("the epidemic must first be resolved; only Resilient Population comes before "
                      "its shuffle");
    if (action.kind == GRANT)
        return may_place_station(game, action, error);
    if (action.kind == AIRLIFT)
        return may_move(game, action, error);
    if (action.kind == RESILIENT && !(game->discards & city_bit(action.card)))
        return REFUSE("%s is not among the infection discards", name_of(game, action.card));
    return true;
}

static bool may_spend_action(const struct pandemic *game, struct action action, struct error *error)
{
    switch (action.kind) {
    case BUILD:
        return may_build(game, action, error);
    case TREAT:
        return may_treat(game, action.detail, error);
    case GIVE:
    case TAKE:
        return may_share(game, action, error);
    case CURE:
        return may_cure(game, action, error);
    case STORE:
        return may_store(game, action.card, error);
    case PASS:
        return true;
    default:
        return may_move(game, action, error);
    }
}

bool action_is_legal(const struct pandemic *game, struct action action, struct error *error)
{
    if (game->ending)
        return REFUSE("the game is over");
    if (game->phase < PHASE_ACTIONS || game->foreseeing)
        return REFUSE("the cards must first be turned up");
    if (action.kind == ORDER) {
        if (pandemic_forecast_place(game, action.card) < 0)
            return REFUSE("%s is not among the cards of a forecast just played",
                          name_of(game, action.card));
        return true;
    }
    if (action_is_event(action))
        return may_play_event(game, action, error);

    /* A hand that is over the limit holds up everything else. */
    int over = player_over_limit(game);
    if (action.kind == DISCARD) {
        if (action.player != over)
            return REFUSE("cards are discarded only from a hand of more than %d", HAND_LIMIT);
        return holds(game, over, action.card, error);
    }
    if (over >= 0)
        return REFUSE("the %s must first discard down to %d cards, or play events",
                      title_of(game, over), HAND_LIMIT);
    if (game->phase != PHASE_ACTIONS)
        return REFUSE("this turn's actions are over");
    return may_spend_action(game, action, error);
}
