/* Solves seeded random deals, samples the choices in which some card succeeds, and searches each
 * of their cards on an empty cache.
 *
 *   collect_choices DEALS SEED > FILE */
#include "base/alloc.h"
#include "choices.h"
#include "engine/bridge/solver/solver.h"

#include <stdio.h>
#include <stdlib.h>

static void note_choice(const struct node *node, const struct trick *trick, int seat, bool trumps);

#define GOOD_CARD_FOUND note_choice
#include "engine/bridge/solver/search.c" /* NOLINT(bugprone-suspicious-include) */

static struct random randomness;
static struct choice *choices;
static size_t choice_count;
static bool sampling;

/* Leads matter most, and deep choices are too dear to measure as often as shallow ones. */
static void note_choice(const struct node *node, const struct trick *trick, int seat, bool trumps)
{
    static const int rarity[14] = {1, 1, 8, 8, 8, 8, 10, 14, 24, 48, 96, 200, 200, 200};
    if (!sampling || random_below(&randomness, rarity[node->tricks] * (seat ? 8 : 1)))
        return;
    choices = alloc_grow(choices, choice_count, sizeof *choices);
    choices[choice_count++] =
        (struct choice){.node = *node, .trick = *trick, .seat = (uint8_t)seat, .trumps = trumps};
}

static struct outcome measure_card(struct search *search, const struct choice *choice, int card)
{
    struct trick trick = choice->trick;
    trick.cards[choice->seat] = card;
    trick.winner = 0;
    for (int seat = 1; seat <= choice->seat; seat++)
        if (card_beats(trick.cards[seat], trick.cards[trick.winner], choice->trumps))
            trick.winner = seat;
    cache_clear(&search->cache);
    search->cards_played = 1;
    uint64_t answer =
        search_portable(search, &choice->node, &trick, choice->seat + 1, choice->trumps);
    return (struct outcome){(uint8_t)card, (uint8_t)count_bits(answer & ANSWER_RANKS),
                            answer_pleases(answer, choice->seat), (uint32_t)search->cards_played};
}

static void measure(struct search *search, struct choice *choice)
{
    struct moves moves;
    order_moves(&choice->node, &choice->trick, choice->seat, choice->trumps, &moves);
    if (moves.count < 2)
        return;
    while (moves.count)
        choice->outcomes[choice->count++] = measure_card(search, choice, moves_take_best(&moves));
    fwrite(choice, sizeof *choice, 1, stdout);
}

int main(int argc, char **argv)
{
    static struct search scratch;
    int deals;
    int seed;
    if (argc != 3 || !string_to_int(argv[1], 1, INT32_MAX, &deals) ||
        !string_to_int(argv[2], 0, INT32_MAX, &seed)) {
        fputs("usage: collect_choices DEALS SEED > FILE\n", stderr);
        return 2;
    }
    setenv("KIBITZER_PORTABLE", "1", 1); /* The portable search is the one compiled here. */
    struct solver *solver = solver_new(SOLVER_DEFAULT_MEMORY);
    cache_init(&scratch.cache, SOLVER_DEFAULT_MEMORY);
    randomness = random_from_seed((uint64_t)seed);
    while (deals--) {
        struct deal deal = deal_random(&randomness, HAND_SIZE);
        struct trick_table table;
        choice_count = 0;
        sampling = true;
        solver_table(solver, &deal, &table, NULL);
        sampling = false;
        for (size_t i = 0; i < choice_count; i++)
            measure(&scratch, &choices[i]);
    }
    solver_free(solver);
    return fflush(stdout) != 0;
}
