#include "engine/pandemic/actions.h"

#include <string.h>

#define REFUSE(...) (error && fail(error, __VA_ARGS__))

static const char *name_of(const struct pandemic *game, int card)
{
    return card_name(game->map, card);
}

static const char *title_of(const struct pandemic *game, int player)
{
    return role_name(game->roles[player]);
}

static int event_card(int kind)
{
    return CARD_GRANT + kind - GRANT;
}

int event_holder(const struct pandemic *game, int card)
{
    for (int player = 0; player < game->players; player++)
        if (game->hands[player] >> card & 1)
            return player;
    return game->stored >> card & 1 ? player_with_role(game, PLANNER) : -1;
}

static bool holds(const struct pandemic *game, int player, int card, struct error *error)
{
    return game->hands[player] >> card & 1 ||
           REFUSE("the %s does not hold %s", title_of(game, player), name_of(game, card));
}

static bool has_station(const struct pandemic *game, int city, struct error *error)
{
    return game->stations >> city & 1 || REFUSE("%s has no research station", name_of(game, city));
}

static bool may_move(const struct pandemic *game, struct action action, struct error *error)
{
    int from = game->pawns[action.player];
    int role = game->roles[game->player];
    if (from == action.card)
        return REFUSE("the %s is in %s already", title_of(game, action.player),
                      name_of(game, from));
    if (action.kind == AIRLIFT)
        return true;
    if ((action.player != game->player || action.kind == DISPATCH) && role != DISPATCHER)
        return REFUSE("only the dispatcher moves other pawns, or one pawn to another");
    switch (action.kind) {
    case DRIVE:
        return game->map->cities[from].links >> action.card & 1 ||
               REFUSE("no road joins %s to %s; they are %d apart", name_of(game, from),
                      name_of(game, action.card), game->map->distance[from][action.card]);
    case SHUTTLE:
        return has_station(game, from, error) && has_station(game, action.card, error);
    case HOP:
        if (role != OPERATIONS || game->edition < 2 || game->has_hopped)
            return REFUSE("only the second edition's operations expert hops, and once a turn");
        return has_station(game, from, error) &&
               (action.detail >= 0 && action.detail < MAX_CITIES
                    ? holds(game, game->player, action.detail, error)
                    : REFUSE("a hop costs a city card"));
    case DISPATCH:
        return memchr(game->pawns, action.card, game->players) ||
               REFUSE("no pawn is in %s", name_of(game, action.card));
    default:
        return holds(game, game->player, action.kind == DIRECT ? action.card : from, error);
    }
}

static bool may_build(const struct pandemic *game, struct action action, struct error *error)
{
    if (game->stations >> action.card & 1)
        return REFUSE("%s has a research station already", name_of(game, action.card));
    if (count_bits(game->stations) < MAX_STATIONS)
        return action.detail == NO_CITY ||
               REFUSE("a station is moved only when all %d stand", MAX_STATIONS);
    return action.detail >= 0 && has_station(game, action.detail, error);
}

static bool may_share(const struct pandemic *game, struct action action, struct error *error)
{
    int giver = action.kind == GIVE ? game->player : action.player;
    int city = game->pawns[game->player];
    if (action.player == game->player || game->pawns[action.player] != city)
        return REFUSE("sharing needs another player in the same city, %s", name_of(game, city));
    if (action.card != city && (game->roles[giver] != RESEARCHER || action.card >= MAX_CITIES))
        return REFUSE(
            "only the card of this city, %s, can be shared; the researcher gives any city card",
            name_of(game, city));
    return holds(game, giver, action.card, error);
}

static bool may_cure(const struct pandemic *game, struct action action, struct error *error)
{
    int colour = (uint8_t)action.detail;
    int needed = cards_for_a_cure(game, game->player);
    if (game->cured >> colour & 1)
        return REFUSE("%s is cured already", colour_names[colour]);
    if (action.cards & ~game->hands[game->player])
        return holds(game, game->player, lowest_bit(action.cards & ~game->hands[game->player]),
                     error);
    if (count_bits(action.cards) != needed || action.cards & ~game->map->of_colour[colour])
        return REFUSE("a cure takes %d %s cards, not %d", needed, colour_names[colour],
                      count_bits(action.cards & game->map->of_colour[colour]));
    return has_station(game, game->pawns[game->player], error);
}

static bool may_play_event(const struct pandemic *game, struct action action, struct error *error)
{
    if (event_holder(game, event_card(action.kind)) < 0)
        return REFUSE("nobody holds %s", name_of(game, event_card(action.kind)));
    if (game->phase == PHASE_EPIDEMIC ||
        (game->phase == PHASE_INTENSIFY && action.kind != RESILIENT))
        return REFUSE("the epidemic must first be resolved; only Resilient Population comes before "
                      "its shuffle");
    return action.kind == GRANT ? may_build(game, action, error)
           : action.kind == AIRLIFT
               ? may_move(game, action, error)
               : action.kind != RESILIENT || game->discards >> action.card & 1 ||
                     REFUSE("%s is not among the infection discards", name_of(game, action.card));
}

static int forecast_place(const struct pandemic *game, int city)
{
    int place = game->foreseen - 1;
    while (place >= 0 && game->piles[game->pile_count - 1 - place] != city_bit(city))
        place--;
    return place;
}

static bool may_act(const struct pandemic *game, struct action action, struct error *error)
{
    int city = game->pawns[game->player];
    switch (action.kind) {
    case BUILD:
        return may_build(game, action, error) && action.card == city &&
               (game->roles[game->player] == OPERATIONS || holds(game, game->player, city, error));
    case TREAT:
        return cubes_in(&game->diseases[action.detail], city) ||
               REFUSE("%s has no %s cube", name_of(game, city), colour_names[action.detail]);
    case GIVE:
    case TAKE:
        return may_share(game, action, error);
    case CURE:
        return may_cure(game, action, error);
    case STORE:
        if (game->roles[game->player] != PLANNER || game->stored)
            return REFUSE("only the contingency planner stores an event, and one at a time");
        return game->spent >> action.card & 1 ||
               REFUSE("%s is not a discarded event", name_of(game, action.card));
    default:
        return action.kind == PASS || may_move(game, action, error);
    }
}

bool action_is_legal(const struct pandemic *game, struct action action, struct error *error)
{
    int over = player_over_limit(game);
    if (game->ending || game->phase < PHASE_ACTIONS || game->foreseeing)
        return REFUSE(game->ending ? "the game is over" : "the cards must first be turned up");
    if (action.kind == ORDER)
        return forecast_place(game, action.card) >= 0 ||
               REFUSE("%s is not among the cards of a forecast just played",
                      name_of(game, action.card));
    if (action.kind > DISCARD)
        return may_play_event(game, action, error);
    if (action.kind == DISCARD)
        return action.player == over
                   ? holds(game, over, action.card, error)
                   : REFUSE("cards are discarded only from a hand of more than %d", HAND_LIMIT);
    if (over >= 0)
        return REFUSE("the %s must first discard down to %d cards, or play events",
                      title_of(game, over), HAND_LIMIT);
    return game->phase == PHASE_ACTIONS ? may_act(game, action, error)
                                        : REFUSE("this turn's actions are over");
}

static void use_event(struct pandemic *game, int card)
{
    game->spent |= city_bit(card) & ~game->stored;
    game->hands[event_holder(game, card)] &= ~city_bit(card);
    game->stored &= ~city_bit(card);
}

static void put_on_top(struct pandemic *game, int city)
{
    city_set *top = game->piles + game->pile_count - 1;
    int place = forecast_place(game, city);
    memmove(top - place, top - place + 1, (size_t)place * sizeof *top);
    *top = city_bit(city);
}

void action_apply(struct pandemic *game, struct action action)
{
    city_set *hand = &game->hands[game->player];
    city_set card = city_bit(action.card);
    int role = game->roles[game->player];
    int city = game->pawns[game->player];
    if (action.kind == ORDER) {
        put_on_top(game, action.card);
        return;
    }
    game->foreseen = 0;
    if (action.kind > DISCARD)
        use_event(game, event_card(action.kind));
    *hand &= ~(action.kind == DIRECT || (action.kind == BUILD && role != OPERATIONS) ? card
               : action.kind == CHARTER ? city_bit(game->pawns[action.player])
               : action.kind == HOP     ? city_bit(action.detail)
                                        : action.cards);
    game->has_hopped |= action.kind == HOP;
    if (action.kind <= DISPATCH || action.kind == AIRLIFT)
        game->pawns[action.player] = action.card;
    switch (action.kind) {
    case BUILD:
    case GRANT:
        game->stations ^= card | (action.detail == NO_CITY ? 0 : city_bit(action.detail));
        break;
    case TREAT:
        set_cubes(&game->diseases[action.detail], city,
                  role == MEDIC || game->cured >> action.detail & 1
                      ? 0
                      : cubes_in(&game->diseases[action.detail], city) - 1);
        break;
    case GIVE:
    case TAKE:
        *hand ^= card;
        game->hands[action.player] ^= card;
        break;
    case CURE:
        game->cured |= (uint8_t)(1 << action.detail);
        break;
    case STORE:
        game->spent ^= game->stored = card;
        break;
    case DISCARD:
        game->hands[action.player] ^= card;
        game->spent |= card & ALL_EVENTS;
        break;
    case FORECAST:
        game->foreseeing = FORECAST_CARDS;
        break;
    case RESILIENT:
        game->discards ^= card;
        break;
    default:
        game->quiet |= action.kind == QUIET;
    }
    if (game->cured)
        pandemic_tidy(game);
    if (action.kind < DISCARD && (!--game->left || action.kind == PASS))
        end_actions(game);
}

struct label action_words(const struct pandemic *game, struct action action)
{
    static const char *const verbs[] = {"drive",          "shuttle", "fly direct",
                                        "fly by charter", "hop",     "dispatch"};
    const char *card = name_of(game, action.card);
    const char *other = title_of(game, action.player);
    struct label moved = label_printf("%s%s", action.detail >= 0 ? ", from " : "",
                                      action.detail >= 0 ? name_of(game, action.detail) : "");
    switch (action.kind) {
    case BUILD:
    case GRANT:
        return label_printf("%s in %s%.40s",
                            action.kind == BUILD ? "build" : "Government Grant: build", card,
                            moved.text);
    case TREAT:
        return label_printf("treat %s in %s", colour_names[action.detail],
                            name_of(game, game->pawns[game->player]));
    case GIVE:
        return label_printf("give %s to the %s", card, other);
    case TAKE:
        return label_printf("take %s from the %s", card, other);
    case CURE:
        return label_printf("cure %s", colour_names[action.detail]);
    case STORE:
        return label_printf("store %s", card);
    case PASS:
        return label_printf("pass");
    case DISCARD:
        return label_printf("the %s discards %s", other, card);
    case AIRLIFT:
        return label_printf("Airlift the %s to %s", other, card);
    case FORECAST:
    case QUIET:
        return label_printf("%s", name_of(game, event_card(action.kind)));
    case RESILIENT:
        return label_printf("Resilient Population: remove %s", card);
    case ORDER:
        return label_printf("put %s on top", card);
    case HOP:
        return label_printf("hop to %s, discarding %s", card, name_of(game, action.detail));
    default:
        return label_printf("%s%s%s to %s", verbs[action.kind],
                            action.player == game->player ? "" : " the ",
                            action.player == game->player ? "" : other, card);
    }
}
