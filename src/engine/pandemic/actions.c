/* What an action does, once legality.c has allowed it, and how it is said. */
#include "engine/pandemic/actions.h"

#include <string.h>

int event_holder(const struct pandemic *game, int card)
{
    for (int player = 0; player < game->players; player++)
        if (game->hands[player] >> card & 1)
            return player;
    return game->stored >> card & 1 ? player_with_role(game, PLANNER) : -1;
}

int pandemic_forecast_place(const struct pandemic *game, int city)
{
    int place = game->foreseen - 1;
    while (place >= 0 && game->piles[game->pile_count - 1 - place] != city_bit(city))
        place--;
    return place;
}

static void use_event(struct pandemic *game, int card)
{
    /* One that the planner had stored leaves the game, so that it cannot be stored again. */
    game->spent |= city_bit(card) & ~game->stored;
    game->hands[event_holder(game, card)] &= ~city_bit(card);
    game->stored &= ~city_bit(card);
}

/* Each card of a forecast is a pile of its own. */
static void put_on_top(struct pandemic *game, int city)
{
    city_set *top = game->piles + game->pile_count - 1;
    int place = pandemic_forecast_place(game, city);
    memmove(top - place, top - place + 1, (size_t)place * sizeof *top);
    *top = city_bit(city);
}

/* The cards that it takes from the hand of the player whose turn it is. */
static city_set cost_of(const struct pandemic *game, struct action action)
{
    switch (action.kind) {
    case DIRECT:
        return city_bit(action.card);
    case BUILD:
        return game->roles[game->player] == OPERATIONS ? 0 : city_bit(action.card);
    case CHARTER:
        return city_bit(game->pawns[action.player]);
    case HOP:
        return city_bit(action.detail);
    default:
        return action.cards;
    }
}

static void treat(struct pandemic *game, int colour)
{
    int city = game->pawns[game->player];
    bool clears_all = game->roles[game->player] == MEDIC || game->cured >> colour & 1;
    int cubes_left = clears_all ? 0 : cubes_in(&game->diseases[colour], city) - 1;
    set_cubes(&game->diseases[colour], city, cubes_left);
}

/* All but its cost, and any move of a pawn. */
static void take_effect(struct pandemic *game, struct action action)
{
    city_set card = city_bit(action.card);
    switch (action.kind) {
    case HOP:
        game->has_hopped = true;
        break;
    case BUILD:
    case GRANT:
        game->stations |= card;
        if (action.detail != NO_CITY)
            game->stations &= ~city_bit(action.detail);
        break;
    case TREAT:
        treat(game, action.detail);
        break;
    case GIVE:
    case TAKE: /* Whichever has the card loses it, and the other gains it. */
        game->hands[game->player] ^= card;
        game->hands[action.player] ^= card;
        break;
    case CURE:
        game->cured |= (uint8_t)(1 << action.detail);
        break;
    case STORE:
        game->spent &= ~card;
        game->stored = card;
        break;
    case DISCARD:
        game->hands[action.player] &= ~card;
        game->spent |= card & ALL_EVENTS;
        break;
    case FORECAST:
        game->foreseeing = FORECAST_CARDS;
        break;
    case QUIET:
        game->quiet = true;
        break;
    case RESILIENT:
        game->discards &= ~card;
        break;
    default:
        break;
    }
}

void action_apply(struct pandemic *game, struct action action)
{
    if (action.kind == ORDER) {
        put_on_top(game, action.card);
        return;
    }
    game->foreseen = 0; /* Anything else ends the chance to rearrange a forecast. */
    if (action_is_event(action))
        use_event(game, action_event_card(action));
    game->hands[game->player] &= ~cost_of(game, action);
    if (action_moves_a_pawn(action))
        game->pawns[action.player] = action.card;
    take_effect(game, action);
    if (game->cured)
        pandemic_tidy(game);

    if (action.kind >= DISCARD) /* which are free */
        return;
    game->left--;
    if (!game->left || action.kind == PASS)
        pandemic_end_actions(game);
}

static struct label building_words(const struct pandemic *game, const char *verb,
                                   struct action action)
{
    const char *city = pandemic_card_name(game->map, action.card);
    if (action.detail < 0)
        return label_printf("%s in %s", verb, city);
    return label_printf("%s in %s, from %.33s", verb, city,
                        pandemic_card_name(game->map, action.detail));
}

struct label action_words(const struct pandemic *game, struct action action)
{
    static const char *const verbs[] = {[DRIVE] = "drive",
                                        [SHUTTLE] = "shuttle",
                                        [DIRECT] = "fly direct",
                                        [CHARTER] = "fly by charter",
                                        [DISPATCH] = "dispatch"};
    const char *card = pandemic_card_name(game->map, action.card);
    const char *other = role_name(game->roles[action.player]);
    switch (action.kind) {
    case BUILD:
        return building_words(game, "build", action);
    case GRANT:
        return building_words(game, "Government Grant: build", action);
    case TREAT:
        return label_printf("treat %s in %s", colour_names[action.detail],
                            pandemic_card_name(game->map, game->pawns[game->player]));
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
        return label_printf("%s", pandemic_card_name(game->map, action_event_card(action)));
    case RESILIENT:
        return label_printf("Resilient Population: remove %s", card);
    case ORDER:
        return label_printf("put %s on top", card);
    case HOP:
        return label_printf("hop to %s, discarding %s", card,
                            pandemic_card_name(game->map, action.detail));
    default:
        if (action.player == game->player)
            return label_printf("%s to %s", verbs[action.kind], card);
        return label_printf("%s the %s to %s", verbs[action.kind], other, card);
    }
}
