/* Fits the double-dummy solver's move-ordering weights, and prints them as weights.inc.
 *
 * Each round solves seeded random deals with the weights so far and samples the choices that the
 * search meets. Every card of a sampled choice is then searched on an empty cache, which gives its
 * cost: the cards played, the ranks relied on, and whether it was tried in vain. Gradient descent
 * lowers the expected cost of the first card tried.
 *
 * Usage: fit_ordering ROUNDS DEALS_A_ROUND > weights.inc */
#include "base/alloc.h"
#include "engine/bridge/solver/node.h"
#include "engine/bridge/solver/solver.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_FEATURES = 8, MAX_CARDS = 13, EPOCHS = 4, ROUNDS_REMEMBERED = 3 };

/* One step of a stored weight, in the units of the softmax. */
static const double weight_step = 1.0 / 16;
/* In units of log(cards played): the cost of each rank relied on, and of a card that fails. */
static double rank_cost = 0.10;
static double failure_cost = 0.5;

struct option {
    uint16_t features[MAX_FEATURES];
    int16_t feature_count;
    int16_t card;
    float cost;
};

static int note_weight(const int8_t *weight);
static void note_card(int card);
static void note_choice(const struct node *node, struct trick *trick, int seat, bool trumps);

static struct {
    bool on;
    struct option options[MAX_CARDS];
    int count;
    struct option current;
    int16_t shared; /* features of `current` that belong to its suit */
} noted;

static void *fitted;

#define WEIGHT(entry) note_weight(&((struct weights *)fitted)->entry)
#define CARD_SCORED(card) note_card(card)
#define SUIT_BEGUN() (noted.current.feature_count = 0)
#define SUIT_SCORED() (noted.shared = noted.current.feature_count)
#define CHOICE_MET note_choice
#include "engine/bridge/solver/search.c" /* NOLINT(bugprone-suspicious-include) */

enum { WEIGHT_COUNT = sizeof(struct weights) };

struct choice {
    struct node node;
    struct trick trick;
    int seat;
    bool trumps;
};

struct example {
    struct option *options;
    int count;
    float importance;
};

static struct random randomness;
static struct choice *choices;
static size_t choice_count;
static bool sampling;
static struct example *examples;
static size_t example_count;
static double weights[WEIGHT_COUNT];
static double squared_gradients[WEIGHT_COUNT];

static int note_weight(const int8_t *weight)
{
    if (noted.on)
        noted.current.features[noted.current.feature_count++] =
            (uint16_t)(weight - (const int8_t *)fitted);
    return *weight;
}

static void note_card(int card)
{
    if (!noted.on)
        return;
    noted.current.card = (int16_t)card;
    noted.options[noted.count++] = noted.current;
    noted.current.feature_count = noted.shared;
}

static void note_choice(const struct node *node, struct trick *trick, int seat, bool trumps)
{
    if (!sampling || random_below(&randomness, 96))
        return;
    choices = alloc_grow(choices, choice_count, sizeof *choices);
    choices[choice_count++] =
        (struct choice){*node, seat ? *trick : (struct trick){0}, seat, trumps};
}

/* Keeps a choice as an example if some card succeeds in it. */
static void measure(struct search *search, const struct choice *choice)
{
    struct moves moves;
    noted.on = true;
    noted.count = 0;
    order_moves(&choice->node, &choice->trick, choice->seat, choice->trumps, &moves);
    noted.on = false;

    /* Most choices have no good card, which one search of them all shows most cheaply. */
    struct trick trick = choice->trick;
    int seat = choice->seat;
    cache_clear(&search->cache);
    uint64_t answer = search_portable(search, &choice->node, &trick, seat, choice->trumps);
    if (!answer_pleases(answer, seat))
        return;

    double work[MAX_CARDS];
    bool succeeds[MAX_CARDS];
    double least = INFINITY;
    for (int i = 0; i < noted.count; i++) {
        trick = choice->trick;
        trick.cards[seat] = noted.options[i].card;
        if (!seat || card_beats(trick.cards[seat], trick.cards[trick.winner], choice->trumps))
            trick.winner = seat;
        cache_clear(&search->cache);
        search->cards_played = 4;
        answer = search_portable(search, &choice->node, &trick, seat + 1, choice->trumps);
        succeeds[i] = answer_pleases(answer, seat);
        work[i] = (double)search->cards_played * exp(rank_cost * count_bits(answer & ANSWER_RANKS));
        if (succeeds[i])
            least = fmin(least, work[i]);
    }
    for (int i = 0; i < noted.count; i++)
        noted.options[i].cost =
            (float)(succeeds[i] ? log(work[i] / least) : log(1 + work[i] / least) + failure_cost);
    examples = alloc_grow(examples, example_count, sizeof *examples);
    examples[example_count++] =
        (struct example){alloc_copy(noted.options, (size_t)noted.count * sizeof(struct option)),
                         noted.count, (float)pow(least, 0.3)};
}

static void learn(const struct example *example)
{
    double chances[MAX_CARDS];
    double targets[MAX_CARDS];
    double chance_sum = 0;
    double target_sum = 0;
    for (int i = 0; i < example->count; i++) {
        const struct option *option = &example->options[i];
        double score = 0;
        for (int k = 0; k < option->feature_count; k++)
            score += weights[option->features[k]];
        chance_sum += chances[i] = exp(score);
        target_sum += targets[i] = exp(-4.0 * option->cost);
    }
    double expected = 0;
    for (int i = 0; i < example->count; i++)
        expected += (chances[i] /= chance_sum) * example->options[i].cost;
    for (int i = 0; i < example->count; i++) {
        const struct option *option = &example->options[i];
        /* A little cross-entropy keeps the later cards in a sensible order too. */
        double gradient = example->importance * (chances[i] * (option->cost - expected) +
                                                 0.1 * (chances[i] - targets[i] / target_sum));
        for (int k = 0; k < option->feature_count; k++) {
            int feature = option->features[k];
            squared_gradients[feature] += gradient * gradient;
            weights[feature] -= 0.15 * gradient / sqrt(squared_gradients[feature] + 4);
        }
    }
}

static void train(size_t first)
{
    for (int i = 0; i < WEIGHT_COUNT; i++)
        weights[i] = squared_gradients[i] = 0;
    int span = (int)(example_count - first);
    for (size_t step = 0; step < (size_t)span * EPOCHS; step++)
        learn(&examples[first + (size_t)random_below(&randomness, span)]);
    for (int i = 0; i < WEIGHT_COUNT; i++)
        ((int8_t *)fitted)[i] = (int8_t)clamp_int((int)lround(weights[i] / weight_step), -127, 127);
}

static double collect(struct solver *solver, struct search *scratch, int deals)
{
    uint64_t before = solver_cards_played(solver);
    for (int i = 0; i < deals; i++) {
        struct deal deal = deal_random(&randomness, HAND_SIZE);
        struct trick_table table;
        choice_count = 0;
        sampling = true;
        solver_table(solver, &deal, &table, NULL);
        sampling = false;
        for (size_t k = 0; k < choice_count; k++)
            measure(scratch, &choices[k]);
    }
    return (double)(solver_cards_played(solver) - before) / deals;
}

int main(int argc, char **argv)
{
    int rounds;
    int deals;
    if (argc != 3 || !string_to_int(argv[1], 1, 99, &rounds) ||
        !string_to_int(argv[2], 1, 100000, &deals)) {
        fputs("usage: fit_ordering ROUNDS DEALS_A_ROUND > weights.inc\n", stderr);
        return 2;
    }
    static struct search scratch;
    size_t round_starts[100];
    cache_init(&scratch.cache, SOLVER_DEFAULT_MEMORY);
    struct solver *solver = solver_new(SOLVER_DEFAULT_MEMORY);
    fitted = alloc_copy(&solver_weights, WEIGHT_COUNT);
    randomness = random_from_seed(0xF17);
    for (int round = 0; round < rounds; round++) {
        round_starts[round] = example_count;
        double cards = collect(solver, &scratch, deals);
        train(round_starts[max_int(0, round + 1 - ROUNDS_REMEMBERED)]);
        fprintf(stderr, "round %d: %.0f cards a table, %zu examples\n", round + 1, cards,
                example_count);
    }
    puts("/* Written by tests/fit/fit_ordering.c, in the order of struct weights. */");
    for (int i = 0; i < WEIGHT_COUNT; i++)
        printf("%d,%s", ((int8_t *)fitted)[i], i % 32 == 31 || i + 1 == WEIGHT_COUNT ? "\n" : "");
    solver_free(solver);
    return 0;
}
