/* The zero-window search: does the leader's side take so many tricks? Each answer comes with the
 * ranks that its proof relied on, so that it also serves every position that differs only in cards
 * below those. This file is compiled once for any processor and once for AVX2.
 *
 * Say that these spades are left, and that seat 0 leads the ace:
 *
 *     card   A  Q  J  8  6  3  2
 *     bit    0  1  2  3  4  5  6
 *     seat   0  1  1  0  2  1  3
 *
 * 1. Seat 1's queen and jack touch, so they are one run and only the queen is tried for it.
 * 2. The trick goes A, 3, 6, 2. The ace beat other spades, so its rank mattered: bit 0.
 * 3. The gaps are closed, and the next node has Q, J, 8 in bits 0, 1, 2.
 * 4. Say that its proof needs the queen to beat the eight, and so relies on its bit 0. Opening the
 *    gaps again makes that bits 0 and 1 here.
 *
 * So the answer is about "A Q x x x x x". It holds wherever seat 0 has the top spade, seat 1 the
 * second, and the lengths are as they are here. */
#include "engine/bridge/solver/search.h"

#include "engine/bridge/solver/choosing.h"
#include "engine/bridge/solver/doomed.h"
#include "engine/bridge/solver/following.h"
#include "engine/bridge/solver/hopeless.h"

#ifndef SEARCH_ENTRY
#define SEARCH_ENTRY search_portable
#endif

/* Few, so that a thread that has lost the race for a cell soon turns to another. */
enum { NODES_BETWEEN_POLLS = 128 };

#define NOT_INLINE static __attribute__((noinline))

NOT_INLINE uint64_t lead_in_notrump(struct frame *frame, uint64_t leads)
{
    return choose_freely(frame, (struct trick){0}, 0, false, leads);
}

NOT_INLINE uint64_t lead_with_trumps(struct frame *frame, uint64_t leads)
{
    return choose_freely(frame, (struct trick){0}, 0, true, leads);
}

INLINE uint64_t lead_one_of(struct frame *frame, uint64_t leads, bool trumps)
{
    return trumps ? lead_with_trumps(frame, leads) : lead_in_notrump(frame, leads);
}

/* The three ways to add a card are apart, so that each saves only the registers that it needs. */
#define SEAT_FUNCTION(name, seat, trumps)                                                          \
    NOT_INLINE uint64_t name##_follows(struct frame *frame, struct trick trick, uint64_t cards)    \
    {                                                                                              \
        return follow_suit(frame, trick, seat, trumps, cards);                                     \
    }                                                                                              \
    NOT_INLINE uint64_t name##_shows_out(struct frame *frame, struct trick trick)                  \
    {                                                                                              \
        return choose_freely(frame, trick, seat, trumps, run_tops(frame->node.hands[seat]));       \
    }                                                                                              \
    static uint64_t name(struct frame *frame, struct trick trick)                                  \
    {                                                                                              \
        uint64_t cards = run_tops(frame->node.hands[seat] & frame->led);                           \
        if (!is_one_card(cards))                                                                   \
            return name##_follows(frame, trick, cards);                                            \
        if (!cards)                                                                                \
            return name##_shows_out(frame, trick);                                                 \
        return play_forced(frame, trick_followed_with(trick, seat, cards), seat, trumps, cards);   \
    }
SEAT_FUNCTION(notrump_1, 1, false)
SEAT_FUNCTION(notrump_2, 2, false)
SEAT_FUNCTION(notrump_3, 3, false)
SEAT_FUNCTION(trumps_1, 1, true)
SEAT_FUNCTION(trumps_2, 2, true)
SEAT_FUNCTION(trumps_3, 3, true)

/* Suits that look doomed wait until the others have failed, and are played only if they are not. */
INLINE uint64_t try_leads(struct frame *frame, const struct outlook *outlook,
                          struct sure_trumps enemy, bool trumps)
{
    const struct node *node = &frame->node;
    int to_cash = enemy_need(node) - enemy.tricks;
    uint64_t leads = run_tops(node->hands[0]);
    uint64_t suspects = leads & suspect_suits(outlook, to_cash);
    if (trumps && !has_side_cards(node, outlook, 1, to_cash))
        suspects = 0;
    uint64_t failures = 0;
    if (leads != suspects)
        failures = lead_one_of(frame, leads ^ suspects, trumps);
    if (!suspects || failures & ANSWER_YES)
        return failures;

    cash_keys keys = cash_keys_of(outlook, 1, outlook->unruffed);
    uint64_t cleared = 0;
    for (uint64_t suits = lanes_any(suspects); suits; suits &= suits - 1) {
        int start = lowest_bit(suits);
        if (suit_is_doomed(&frame->search->memo, keys, trumps, start / 16, to_cash, &failures))
            failures |= sure_trumps_ranks(enemy, enemy.tricks);
        else
            cleared |= suspects & LANE << start;
    }
    if (!cleared)
        return failures;
    uint64_t answer = lead_one_of(frame, cleared, trumps);
    return answer & ANSWER_YES ? answer : answer | failures;
}

INLINE void poll_now_and_then(struct search *search)
{
    if (--search->until_poll)
        return;
    search->until_poll = NODES_BETWEEN_POLLS;
    search->is_large = search->cards_played - search->cards_at_clearing > LARGE_SEARCH_CARDS;
    if (task_stopped(search->task) ||
        (search->last_card && search->cards_played > search->last_card))
        longjmp(search->stopped, 1);
}

/* Makes ready a frame that has only its node. */
INLINE void frame_open(struct frame *frame, struct search *search, bool trumps)
{
    frame->search = search;
    frame->facts = facts_of(&frame->node, trumps);
    turnings_of(&frame->node, &frame->turnings);
}

INLINE uint64_t last_trick(const struct node *node, bool trumps)
{
    struct trick trick = {0};
#pragma GCC unroll 4
    for (int seat = 0; seat < 4; seat++)
        trick = trick_add(node, trick, seat, node->hands[seat], trumps);
    return (ranks_that_won(trick) & ANSWER_RANKS) | yes_if_leaders(trick_winning_seat(trick));
}

/* Sure tricks, or an earlier answer, settle most nodes before a card is led. */
INLINE uint64_t start_trick(struct search *search, struct frame *frame, bool trumps)
{
    const struct node *node = &frame->node;
    if (node->tricks == 1)
        return last_trick(node, trumps);
    struct cache_level *level = &search->cache.levels[node->tricks][trumps];
    __builtin_prefetch(cache_home(level, node->shape));
    struct sure_trumps enemy = {0};
    if (trumps) {
        enemy = sure_trumps_recall(search->memo.trumps, node, 1);
        if (enemy.tricks >= enemy_need(node))
            return sure_trumps_ranks(enemy, enemy_need(node));
    }
    uint64_t answer;
    struct outlook outlook = outlook_of(node, trumps);
    if (trumps ? leader_is_sure_with_trumps(&search->memo, node, &outlook, &answer)
               : leader_is_sure_in_notrump(&search->memo, node, &outlook, &answer))
        return answer | ANSWER_YES;
    if (patterns_look_up(level, node, &answer))
        return answer;
    poll_now_and_then(search);
    if (trumps || !node_is_hopeless(&search->memo, node, &outlook, &answer)) {
        frame_open(frame, search, trumps);
        answer = try_leads(frame, &outlook, enemy, trumps);
    }
    patterns_store(&search->cache, level, node, answer);
    return answer;
}

NOT_INLINE uint64_t start_notrump_trick(struct search *search, struct frame *frame)
{
    return start_trick(search, frame, false);
}

/* Answers the node that follows a full trick, with ranks as they were before it. */
INLINE uint64_t finish_trick(const struct frame *frame, struct trick trick, bool trumps)
{
    int winner = trick_winning_seat(trick);
    struct frame next;
    next.node.need = frame->turnings.needs[winner & 1];
    next.node.tricks = frame->node.tricks - 1;
    uint64_t answer = ANSWER_YES;
    if (next.node.need) {
        node_after(&frame->turnings, trick, &next.node);
        answer = trumps && (next.node.shape & LANE) ? start_trick(frame->search, &next, true)
                                                    : start_notrump_trick(frame->search, &next);
    }
    /* The next node answered for the winner's side, so the other side's yes is our no. */
    uint64_t verdict = (answer & ANSWER_YES) ^ (uint64_t)winner << 63;
    return ranks_that_won(trick) | ranks_before_trick(answer & ANSWER_RANKS, trick.cards) | verdict;
}

static uint64_t notrump_end(struct frame *frame, struct trick trick)
{
    return finish_trick(frame, trick, false);
}

static uint64_t trumps_end(struct frame *frame, struct trick trick)
{
    return finish_trick(frame, trick, true);
}

uint64_t SEARCH_ENTRY(struct search *search, const struct node *node, struct trick trick,
                      int played, bool trumps)
{
    struct frame frame;
    frame.node = *node;
    search->until_poll = NODES_BETWEEN_POLLS;
    if (played == 0)
        return trumps ? start_trick(search, &frame, true) : start_notrump_trick(search, &frame);
    frame_open(&frame, search, trumps);
    frame.led = trick_suit(node, trick);
    return play_on(&frame, trick, played, trumps);
}
