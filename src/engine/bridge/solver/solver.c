/* Turns positions into the search's nodes, and its yes-or-no answers into numbers of tricks. */
#include "engine/bridge/solver/solver.h"

#include "base/alloc.h"
#include "engine/bridge/solver/search.h"

#include <stdlib.h>
#include <string.h>

struct solver {
    struct search search;
    search_function *answer;
    struct deal deal; /* the cached patterns come from play in this deal and strain */
    int strain;
};

/* A position, with up to four cards of its trick chosen, as the search wants it. */
struct question {
    struct node node;
    struct trick trick;
    int played;
    bool trumps;
    bool declarer_leads;
    int declarer_tricks;
    int bits[CARD_LIMIT]; /* each card's place in the node */
};

struct solver *solver_new(size_t memory)
{
    struct solver *solver = alloc_zeroed(1, sizeof *solver);
    cache_init(&solver->search.cache, memory);
    solver->answer = search_portable;
#ifdef HAVE_AVX2_BUILD
    if (machine_has_avx2())
        solver->answer = search_avx2;
#endif
    return solver;
}

void solver_free(struct solver *solver)
{
    if (solver)
        cache_clear(&solver->search.cache);
    free(solver);
}

uint64_t solver_cards_played(const struct solver *solver)
{
    return solver->search.cards_played;
}

static void add_card(struct question *question, int card)
{
    struct trick *trick = &question->trick;
    int seat = question->played++;
    trick->cards[seat] = question->bits[card];
    if (seat == 0 || card_beats(trick->cards[seat], trick->cards[trick->winner], question->trumps))
        trick->winner = seat;
}

/* Patterns from another deal or strain are still true, but rarely met, and slow the look-ups. */
static void focus_cache(struct solver *solver, const struct deal *deal, int strain)
{
    bool related = strain == solver->strain;
    for (int seat = 0; seat < SEATS; seat++)
        for (int other = 0; other < SEATS; other++)
            related &= other == seat || !(deal->hands[seat] & solver->deal.hands[other]);
    if (!related) {
        cache_clear(&solver->search.cache);
        solver->deal = (struct deal){{0}};
        solver->strain = strain;
    }
    for (int seat = 0; seat < SEATS; seat++)
        solver->deal.hands[seat] |= deal->hands[seat];
}

static void pose(struct solver *solver, const struct position *position, struct question *question)
{
    struct deal deal = position->deal;
    for (int i = 0; i < position->played; i++)
        deal.hands[seat_after(position->leader, i)] |= card_bit(position->trick[i]);
    focus_cache(solver, &deal, position->strain);

    *question = (struct question){.node.tricks = deal_size(&deal),
                                  .declarer_leads = same_side(position->leader, position->declarer),
                                  .declarer_tricks = position->declarer_tricks};
    for (int lane = 0; lane < SUITS; lane++) {
        int suit = (position->strain + lane) % SUITS;
        int bit = 16 * lane;
        for (int card = card_of(suit, RANK_ACE); card >= card_of(suit, RANK_TWO); card--) {
            int holder = deal_holder(&deal, card);
            if (holder < 0)
                continue;
            int seat = (holder - position->leader) & 3;
            question->bits[card] = bit;
            question->node.hands[seat] |= (uint64_t)1 << bit++;
            question->node.shape += (uint64_t)1 << (16 * lane + 4 * seat);
        }
    }
    question->trumps = position->strain != NOTRUMP && (question->node.shape & LANE);
    for (int i = 0; i < position->played; i++)
        add_card(question, position->trick[i]);
}

/* Whether declarer's total reaches a target that the tricks left could decide either way. */
static bool reaches(struct solver *solver, const struct question *question, int target)
{
    struct node node = question->node;
    struct trick trick = question->trick;
    int need = target - question->declarer_tricks;
    node.need = question->declarer_leads ? need : node.tricks - need + 1;
    bool leader_succeeds =
        solver->answer(&solver->search, &node, &trick, question->played, question->trumps) &
        ANSWER_YES;
    return leader_succeeds == question->declarer_leads;
}

/* Steps from the guess towards declarer's total, which is known to lie from low to high. */
static int step_to_total(struct solver *solver, const struct question *question, int guess, int low,
                         int high)
{
    while (low < high) {
        int target = clamp_int(guess, low + 1, high);
        if (reaches(solver, question, target))
            low = target;
        else
            high = target - 1;
    }
    return low;
}

static int find_total(struct solver *solver, const struct question *question, int guess, int low,
                      int high, const struct task *task)
{
    solver->search.task = task;
    if (task_stopped(task))
        return UNSOLVED;
    if (setjmp(solver->search.stopped))
        return UNSOLVED;
    return step_to_total(solver, question, guess, low, high);
}

/* A first guess from the sides' high cards and trumps. */
static int estimate(const struct position *position)
{
    const card_set *hands = position->deal.hands;
    card_set ours = hands[position->declarer] | hands[position->declarer ^ 2];
    card_set theirs = hands[position->declarer ^ 1] | hands[position->declarer ^ 3];
    int edge = 2 * (cards_hcp(ours) - cards_hcp(theirs));
    if (position->strain != NOTRUMP)
        edge += 4 * (count_bits(cards_in_suit(ours, position->strain)) -
                     count_bits(cards_in_suit(theirs, position->strain)));
    return position->declarer_tricks + (5 * position_tricks_left(position) + edge + 5) / 10;
}

int solver_tricks(struct solver *solver, const struct position *position, int guess,
                  const struct task *task)
{
    struct question question;
    pose(solver, position, &question);
    int won = position->declarer_tricks;
    return find_total(solver, &question, guess == UNSOLVED ? estimate(position) : guess, won,
                      won + question.node.tricks, task);
}

bool solver_cards(struct solver *solver, const struct position *position,
                  struct card_values *values, const struct task *task)
{
    int best = solver_tricks(solver, position, UNSOLVED, task);
    if (best == UNSOLVED)
        return false;
    *values = (struct card_values){.legal = position_legal(position), .best_tricks = best};
    struct question before;
    pose(solver, position, &before);
    bool declaring = same_side(position_mover(position), position->declarer);
    int low = declaring ? position->declarer_tricks : best;
    int high = declaring ? best : position->declarer_tricks + before.node.tricks;

    int cards[PACK_SIZE];
    int count = cards_list(values->legal, cards);
    int total = best;
    for (int i = 0; i < count; i++) {
        bool touching = i && before.bits[cards[i]] == before.bits[cards[i - 1]] + 1;
        if (!touching) {
            struct question after = before;
            add_card(&after, cards[i]);
            total = find_total(solver, &after, best, low, high, task);
        }
        if (total == UNSOLVED)
            return false;
        values->tricks[cards[i]] = (signed char)total;
        if (total == best)
            values->best |= card_bit(cards[i]);
    }
    return true;
}

bool solver_strain(struct solver *solver, const struct deal *deal, int strain,
                   signed char tricks[SEATS], const struct task *task)
{
    static const int order[SEATS] = {NORTH, SOUTH, EAST, WEST};
    for (int i = 0; i < SEATS; i++) {
        int declarer = order[i];
        if (tricks[declarer] != UNSOLVED)
            continue;
        int guess = UNSOLVED;
        if (i)
            guess = i == 2 ? deal_size(deal) - tricks[SOUTH] : tricks[order[i - 1]];
        struct position position = position_start(deal, strain, declarer);
        tricks[declarer] = (signed char)solver_tricks(solver, &position, guess, task);
        if (tricks[declarer] == UNSOLVED)
            return false;
    }
    return true;
}

bool solver_table(struct solver *solver, const struct deal *deal, struct trick_table *table,
                  const struct task *task)
{
    *table = trick_table_unsolved();
    for (int strain = 0; strain < STRAINS; strain++)
        if (!solver_strain(solver, deal, strain, table->tricks[strain], task))
            return false;
    return true;
}

struct trick_table trick_table_unsolved(void)
{
    struct trick_table table;
    memset(table.tricks, UNSOLVED, sizeof table.tricks);
    return table;
}

bool trick_table_is_solved(const struct trick_table *table)
{
    return !memchr(table->tricks, UNSOLVED, sizeof table->tricks);
}
