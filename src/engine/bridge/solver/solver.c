/* Turns positions into the search's nodes, and its yes-or-no answers into numbers of tricks. */
#include "engine/bridge/solver/solver.h"

#include "base/alloc.h"
#include "engine/bridge/solver/search.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Clearing up after a smaller search would cost more than it saves. */
enum { FEWEST_CARDS_TO_FORGET = 3000 };
/* Layouts round the same two hands have about the same total, so a guess is corrected by the latest
 * surprises, and then rounded well up. */
static const double surprise_pace = 0.25;
static const double lean_upwards = 1.25;

struct solver {
    struct search search;
    search_function *answer;
    struct deal deal; /* the cached patterns come from play in this deal and strain */
    int strain;
    double surprise; /* how far recent totals have been above their estimates */
    uint64_t ranks;  /* that the latest total relied on */
};

/* A position, with up to four cards of its trick chosen, as the search wants it. */
struct solver_question {
    struct node node;
    struct trick trick;
    int played;
    bool trumps;
    bool declarer_leads;
    int declarer_tricks;
    uint8_t bits[CARD_LIMIT]; /* each card's place in the node */
};

static struct solver *set_up(struct solver *solver, size_t memory)
{
    cache_init(&solver->search.cache, memory);
    solver->answer = search_portable;
#ifdef HAVE_AVX2_BUILD
    if (machine_has_avx2())
        solver->answer = search_avx2;
#endif
    return solver;
}

struct solver *solver_new(size_t memory)
{
    return set_up(alloc_zeroed(1, sizeof(struct solver)), memory);
}

struct solver *solver_try_new(size_t memory)
{
    struct solver *solver = calloc(1, sizeof *solver);
    return solver ? set_up(solver, memory) : NULL;
}

void solver_free(struct solver *solver)
{
    if (solver)
        cache_free(&solver->search.cache);
    free(solver);
}

uint64_t solver_cards_played(const struct solver *solver)
{
    return solver->search.cards_played;
}

static void add_card(struct solver_question *question, int card)
{
    uint64_t bit = (uint64_t)1 << question->bits[card];
    question->trick =
        trick_add(&question->node, question->trick, question->played++, bit, question->trumps);
}

/* Whether no card has been seen in another seat's hand. */
static bool is_same_deal(const struct deal *seen, const struct deal *deal)
{
    card_set all = seen->hands[NORTH] | seen->hands[EAST] | seen->hands[SOUTH] | seen->hands[WEST];
    card_set moved = 0;
    for (int seat = 0; seat < SEATS; seat++)
        moved |= deal->hands[seat] & (all ^ seen->hands[seat]);
    return !moved;
}

/* Patterns from another deal or strain are still true, but rarely met, and slow the look-ups. What
 * was learnt about its cards would mislead. */
static void forget_deal(struct search *search)
{
    cache_clear(&search->cache);
    search->cards_at_clearing = search->cards_played;
    search->is_large = false;
    memset(&search->experience, 0, sizeof search->experience);
}

static void focus_on(struct solver *solver, const struct deal *deal, int strain)
{
    struct search *search = &solver->search;
    if (strain != solver->strain || !is_same_deal(&solver->deal, deal)) {
        if (search->cards_played - search->cards_at_clearing >= FEWEST_CARDS_TO_FORGET)
            forget_deal(search);
        solver->deal = *deal;
        solver->strain = strain;
    }
    for (int seat = 0; seat < SEATS; seat++)
        solver->deal.hands[seat] |= deal->hands[seat];
}

static void pose(struct solver *solver, const struct position *position,
                 struct solver_question *question)
{
    struct deal deal = position->deal;
    for (int i = 0; i < position->played; i++)
        deal.hands[seat_after(position->leader, i)] |= card_bit(position->trick[i]);
    focus_on(solver, &deal, position->strain);

    *question =
        (struct solver_question){.node.tricks = deal_size(&deal),
                                 .declarer_leads = same_side(position->leader, position->declarer),
                                 .declarer_tricks = position->declarer_tricks};
    /* A seat's number has a bit for each of these. */
    card_set odd = deal.hands[EAST] | deal.hands[WEST];
    card_set late = deal.hands[SOUTH] | deal.hands[WEST];
    card_set all = deal.hands[NORTH] | odd | late;
    for (int lane = 0; lane < SUITS; lane++) {
        int bit = 16 * lane;
        for (card_set left = cards_in_suit(all, (position->strain + lane) % SUITS); left; bit++) {
            int card = highest_bit(left);
            int holder = (int)((odd >> card & 1) | (late >> card & 1) << 1);
            int seat = (holder - position->leader) & 3;
            left ^= card_bit(card);
            question->bits[card] = (uint8_t)bit;
            question->node.hands[seat] |= (uint64_t)1 << bit;
            question->node.shape += (uint64_t)1 << (16 * lane + 4 * seat);
        }
    }
    question->trumps = position->strain != NOTRUMP && (question->node.shape & LANE);
    for (int i = 0; i < position->played; i++)
        add_card(question, position->trick[i]);
}

/* Asks whether declarer's total reaches a target that the tricks left could decide either way. */
static uint64_t ask(struct solver *solver, const struct solver_question *question, int target)
{
    struct node node = question->node;
    int need = target - question->declarer_tricks;
    node.need = question->declarer_leads ? need : node.tricks - need + 1;
    return solver->answer(&solver->search, &node, question->trick, question->played,
                          question->trumps);
}

/* Steps from the guess towards declarer's total, which is known to lie from low to high. */
static int step_to_total(struct solver *solver, const struct solver_question *question, int guess,
                         int low, int high)
{
    while (low < high) {
        int target = clamp_int(guess, low + 1, high);
        uint64_t answer = ask(solver, question, target);
        solver->ranks |= answer;
        if (answer_pleases(answer, !question->declarer_leads))
            low = target;
        else
            high = target - 1;
    }
    return low;
}

static int find_total(struct solver *solver, const struct solver_question *question, int guess,
                      int low, int high, const struct task *task)
{
    solver->search.task = task;
    solver->ranks = 0;
    if (task_stopped(task))
        return UNSOLVED;
    if (setjmp(solver->search.stopped))
        return UNSOLVED;
    return step_to_total(solver, question, guess, low, high);
}

/* Stepping down to the total costs less than stepping up, so this errs on the high side. */
int solver_estimate(const struct position *position)
{
    const card_set *hands = position->deal.hands;
    card_set ours = hands[position->declarer] | hands[position->declarer ^ 2];
    card_set theirs = hands[position->declarer ^ 1] | hands[position->declarer ^ 3];
    int edge = 2 * (cards_hcp(ours) - cards_hcp(theirs));
    if (position->strain != NOTRUMP)
        edge += 4 * (count_bits(cards_in_suit(ours, position->strain)) -
                     count_bits(cards_in_suit(theirs, position->strain)));
    return position->declarer_tricks + (5 * position_tricks_left(position) + edge + 25) / 10;
}

int solver_tricks_within(struct solver *solver, const struct position *position, int guess, int low,
                         int high, const struct task *task)
{
    struct solver_question question;
    pose(solver, position, &question);
    int least = clamp_int(position->declarer_tricks, low, high);
    int most = clamp_int(position->declarer_tricks + question.node.tricks, low, high);
    if (guess != UNSOLVED)
        return find_total(solver, &question, guess, least, most, task);
    int estimate = solver_estimate(position);
    guess = (int)(estimate + solver->surprise + lean_upwards);
    int total = find_total(solver, &question, guess, least, most, task);
    if (total != UNSOLVED)
        solver->surprise += (total - estimate - solver->surprise) * surprise_pace;
    return total;
}

int solver_tricks(struct solver *solver, const struct position *position, int guess,
                  const struct task *task)
{
    return solver_tricks_within(solver, position, guess, 0, INT_MAX, task);
}

bool solver_ranks(struct solver *solver, const struct position *position, card_set *matter,
                  const struct task *task)
{
    struct solver_question question;
    int total = solver_tricks(solver, position, UNSOLVED, task);
    /* Again from the answer, so that only the two proofs on either side of it count. */
    if (total == UNSOLVED || solver_tricks(solver, position, total, task) == UNSOLVED)
        return false;
    pose(solver, position, &question);
    *matter = 0;
    for (int card = 0; card < CARD_LIMIT; card++)
        if (deal_holder(&position->deal, card) >= 0 && (solver->ranks >> question.bits[card] & 1))
            *matter |= card_bit(card);
    return true;
}

bool solver_cards(struct solver *solver, const struct position *position,
                  struct card_values *values, const struct task *task)
{
    int best = solver_tricks(solver, position, UNSOLVED, task);
    if (best == UNSOLVED)
        return false;
    *values = (struct card_values){.legal = position_legal(position), .best_tricks = best};
    struct solver_question before;
    pose(solver, position, &before);
    bool declaring = same_side(position_mover(position), position->declarer);
    int low = declaring ? position->declarer_tricks : best;
    int high = declaring ? best : position->declarer_tricks + before.node.tricks;

    int cards[PACK_SIZE];
    int count = cards_list(values->legal, cards);
    int total = best;
    for (int i = count - 1; i >= 0; i--) {
        /* From the lowest up: a card is as good as the one below if that result left both unranked.
         */
        int bit = before.bits[cards[i]];
        bool same_suit = i + 1 < count && card_suit(cards[i]) == card_suit(cards[i + 1]);
        if (!same_suit || (bit != before.bits[cards[i + 1]] - 1 && (solver->ranks >> bit & 1))) {
            struct solver_question after = before;
            add_card(&after, cards[i]);
            total = find_total(solver, &after, same_suit ? total : best, low, high, task);
        }
        if (total == UNSOLVED)
            return false;
        values->tricks[cards[i]] = (signed char)total;
        if (total == best)
            values->best |= card_bit(cards[i]);
    }
    return true;
}

uint64_t solver_cards_afresh(struct solver *solver, const struct position *position,
                             struct solver_outset outset, struct card_values *values,
                             const struct task *task)
{
    struct search *search = &solver->search;
    uint64_t before = search->cards_played;
    forget_deal(search);
    search->until_poll = 1;
    search->last_card = outset.most_cards ? before + outset.most_cards : 0;
    solver->surprise = outset.surprise;
    solver_cards(solver, position, values, task);
    search->last_card = 0;
    return search->cards_played - before;
}
