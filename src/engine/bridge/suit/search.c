#include "engine/bridge/suit/search.h"

#include "base/alloc.h"
#include "base/machine.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { MEMO_BITS = 16, NOT_SOLVED = -1 };
static const size_t memory_limit = 200 * MEGABYTE;

struct known_spot {
    struct known_spot *next;
    uint64_t key;
    struct promises best_case, kept, clashes;
    signed char tricks[]; /* under a key without targets: double dummy, by layout */
};

void suit_search_begin(struct suit_search *search, const struct suit_problem *problem,
                       struct spot *start, const struct task *task)
{
    *search = (struct suit_search){.layout_count = 1,
                                   .memo = alloc_zeroed(1 << MEMO_BITS, sizeof(void *)),
                                   .task.parent = task};
    *start = (struct spot){{problem->north, problem->south},
                           .least = max_int(problem->need, 1),
                           .most = problem->need ? problem->need : suit_rounds(problem)};
    for (unsigned missing = (HOLDINGS - 1) & ~(problem->north | problem->south); missing;) {
        int group = search->group_count++;
        search->groups[group] = missing & ~(missing + (missing & -missing));
        missing ^= search->groups[group];
        start->out[group] = (unsigned char)count_bits(search->groups[group]);
        search->strides[group] = search->layout_count;
        search->layout_count *= start->out[group] + 1;
    }
    search->plane_words = (search->layout_count + 63) / 64;
    for (int layout = 0; layout < search->layout_count; layout++)
        for (int group = 0; group < search->group_count; group++)
            for (int most = west_holds(search, layout, group); most <= RANKS; most++)
                search->with_west[group][most][layout / 64] |= (uint64_t)1 << layout % 64;
}

void suit_search_end(struct suit_search *search)
{
    for (int slot = 0; slot < 1 << MEMO_BITS; slot++) {
        for (struct known_spot *known; (known = search->memo[slot]); free(known)) {
            search->memo[slot] = known->next;
            free(known->best_case.bits);
            free(known->kept.bits);
            free(known->clashes.bits);
        }
    }
    free(search->memo);
}

static unsigned cards_out(const struct suit_search *search, const struct spot *spot)
{
    unsigned cards = 0;
    for (int group = 0; group < search->group_count; group++)
        cards |= spot->out[group] ? search->groups[group] : 0;
    return cards;
}

/* Between two of the defenders' groups, all of our cards are equal but for who wins the trick, and
 * the lead may go anywhere. */
unsigned spot_choices(const struct suit_search *search, const struct spot *spot, int hand)
{
    unsigned theirs = cards_out(search, spot);
    unsigned choices = 0;
    for (unsigned left = spot->hands[hand]; left;) {
        unsigned lowest = left & -left;
        unsigned above = theirs & -lowest;
        choices |= lowest;
        left &= above ? -(above & -above) : 0;
    }
    return choices;
}

/* Counts each hand's cards between the groups, which is all that tells spots apart. */
static uint64_t key_of(const struct suit_search *search, const struct spot *spot)
{
    uint64_t key = 1;
    unsigned counted = 0;
    for (int group = 0; group <= search->group_count; group++) {
        if (group < search->group_count && !spot->out[group])
            continue;
        unsigned below = group < search->group_count
                             ? (search->groups[group] & -search->groups[group]) - 1
                             : HOLDINGS - 1;
        for (int hand = 0; hand < 2; hand++)
            key = (key << count_bits(spot->hands[hand] & below & ~counted) << 1) | 1;
        counted = below;
    }
    int out = 0;
    for (int group = 0; group < search->group_count; group++)
        out += spot->out[group] * search->strides[group];
    return key << 16 | (uint64_t)(out << 8 | spot->least << 4 | spot->most);
}

static struct known_spot *recall(struct suit_search *search, const struct spot *spot, bool *is_new)
{
    uint64_t key = key_of(search, spot);
    struct known_spot **slot = &search->memo[key * 0x9E3779B97F4A7C15U >> (64 - MEMO_BITS)];
    struct known_spot *known = *slot;
    while (known && known->key != key)
        known = known->next;
    if ((*is_new = !known)) {
        size_t tricks = spot->most ? 0 : (size_t)search->layout_count;
        known = alloc_zeroed(1, sizeof *known + tricks);
        memset(known->tricks, NOT_SOLVED, tricks);
        known->next = *slot;
        known->key = key;
        *slot = known;
    }
    return known;
}

static bool round_is_won(const struct suit_search *search, const struct round *round)
{
    int theirs = max_int(round->second, round->fourth);
    return theirs == SHOWS_OUT || search->groups[theirs] < 1U << max_int(round->lead, round->third);
}

struct spot spot_after(const struct suit_search *search, const struct spot *spot,
                       const struct round *round)
{
    struct spot next = *spot;
    next.hands[round->leader] ^= 1U << round->lead;
    if (round->third != DISCARD)
        next.hands[!round->leader] ^= 1U << round->third;
    if (round->second != SHOWS_OUT)
        next.out[round->second]--;
    if (round->fourth != SHOWS_OUT)
        next.out[round->fourth]--;
    int won = round_is_won(search, round);
    next.least = max_int(spot->least - won, 1);
    next.most = spot->most - won;
    return next;
}

/* A bit for each group that a defender can play from, moved up by one; bit 0 is showing out. */
static unsigned plays_in(const struct suit_search *search, const struct spot *spot, int layout,
                         bool west)
{
    unsigned plays = 0;
    for (int group = 0; group < search->group_count; group++) {
        int held = west_holds(search, layout, group);
        plays |= (west ? held : spot->out[group] - held) ? 2U << group : 0;
    }
    return plays ? plays : 1;
}

/* Any card but the lowest must beat something that the cards on the table do not. */
unsigned spot_thirds(const struct suit_search *search, const struct spot *spot,
                     const struct round *round)
{
    unsigned choices = spot_choices(search, spot, !round->leader);
    unsigned to_beat = cards_out(search, spot) & -(1U << round->lead);
    if (round->second != SHOWS_OUT)
        to_beat &= -(search->groups[round->second] & -search->groups[round->second]);
    return choices ? ((choices & -choices) | (choices & -(to_beat & -to_beat))) << 1 : 1;
}

/* A lead that leaves third hand no choice does no better than a low card led towards it. */
unsigned spot_leads(const struct suit_search *search, const struct spot *spot, int hand)
{
    unsigned choices = spot_choices(search, spot, hand);
    if (!choices || !spot->hands[!hand])
        return choices;
    unsigned leads = 0;
    for (unsigned left = choices; left; left &= left - 1) {
        struct round round = {hand, lowest_bit(left), SHOWS_OUT};
        leads |= count_bits(spot_thirds(search, spot, &round)) > 1 ? left & -left : 0;
    }
    /* When that is so in both hands, one of the low leads has to stay. */
    return hand == 1 ? leads | (choices & -choices) : leads;
}

static int double_dummy_lead(struct suit_search *search, const struct spot *spot, int layout,
                             struct round round, int enough)
{
    bool west_second = west_is_second(&round);
    int worst = RANKS;
    for (unsigned seconds = plays_in(search, spot, layout, west_second); seconds && worst > enough;
         seconds &= seconds - 1) {
        int best = 0;
        round.second = lowest_bit(seconds) - 1;
        for (unsigned thirds = spot_thirds(search, spot, &round); thirds && best < worst;
             thirds &= thirds - 1) {
            int least = RANKS;
            round.third = lowest_bit(thirds) - 1;
            for (unsigned fourths = plays_in(search, spot, layout, !west_second);
                 fourths && least > best; fourths &= fourths - 1) {
                round.fourth = lowest_bit(fourths) - 1;
                int west = west_second ? round.second : round.fourth;
                struct spot next = spot_after(search, spot, &round);
                least = min_int(least,
                                round_is_won(search, &round) +
                                    spot_double_dummy(
                                        search, &next,
                                        layout - (west == SHOWS_OUT ? 0 : search->strides[west])));
            }
            best = max_int(best, least);
        }
        worst = min_int(worst, best);
    }
    return worst;
}

int spot_double_dummy(struct suit_search *search, const struct spot *spot, int layout)
{
    int rounds = max_int(count_bits(spot->hands[0]), count_bits(spot->hands[1]));
    if (!rounds || !cards_out(search, spot))
        return rounds;
    struct spot plain = *spot;
    bool is_new;
    plain.least = plain.most = 0;
    signed char *tricks = &recall(search, &plain, &is_new)->tricks[layout];
    if (*tricks != NOT_SOLVED)
        return *tricks;
    int best = 0;
    for (int hand = 0; hand < 2; hand++)
        for (unsigned leads = spot_leads(search, spot, hand); leads && best < rounds;
             leads &= leads - 1)
            best = max_int(best, double_dummy_lead(search, &plain, layout,
                                                   (struct round){hand, lowest_bit(leads)}, best));
    *tricks = (signed char)best;
    return best;
}

static void possible_layouts(const struct suit_search *search, const struct spot *spot,
                             uint64_t layouts[LAYOUT_WORDS])
{
    for (int word = 0; word < LAYOUT_WORDS; word++) {
        layouts[word] = search->group_count ? ~(uint64_t)0 : word == 0;
        for (int group = 0; group < search->group_count; group++)
            layouts[word] &= search->with_west[group][spot->out[group]][word];
    }
}

void spot_allows(const struct suit_search *search, const struct spot *spot, bool west, int group,
                 uint64_t layouts[LAYOUT_WORDS])
{
    if (group == SHOWS_OUT) {
        int layout = 0;
        for (int each = 0; each < search->group_count && !west; each++)
            layout += spot->out[each] * search->strides[each];
        for (int word = 0; word < LAYOUT_WORDS; word++)
            layouts[word] = word == layout / 64 ? (uint64_t)1 << layout % 64 : 0;
        return;
    }
    for (int word = 0; word < LAYOUT_WORDS; word++)
        layouts[word] = !spot->out[group] ? 0
                        : west            ? ~search->with_west[group][0][word]
                                          : search->with_west[group][spot->out[group] - 1][word];
}

struct promise promise_within(const struct suit_search *search, const struct promise *promise,
                              const uint64_t *layouts)
{
    struct promise within = *promise;
    for (int plane = 0; plane < within.words; plane += search->plane_words)
        for (int word = 0; word < search->plane_words; word++)
            within.bits[plane + word] &= layouts[word];
    return within;
}

/* Moves each layout's number up or down, and each plane's likewise. */
static struct promise renumber(const struct suit_search *search, const struct promise *promise,
                               int shift, int planes, int words)
{
    struct promise moved = {words};
    int width = search->plane_words;
    for (int word = 0; word < promise->words; word++) {
        int plane = word / width + planes;
        for (uint64_t left = plane < 0 ? 0 : promise->bits[word]; left; left &= left - 1)
            promise_add(&moved, 64 * (plane * width + word % width) + lowest_bit(left) + shift);
    }
    return moved;
}

static int west_stride(const struct suit_search *search, const struct round *round)
{
    int west = west_is_second(round) ? round->second : round->fourth;
    return west == SHOWS_OUT ? 0 : search->strides[west];
}

/* How the planes after a round line up with those before it. */
static int planes_gone(const struct suit_search *search, const struct spot *spot,
                       const struct round *round, const struct spot *next)
{
    return next->least + round_is_won(search, round) - spot->least;
}

struct promise promise_after(const struct suit_search *search, const struct spot *spot,
                             const struct round *round, const struct spot *next,
                             const struct promise *promise)
{
    int planes = max_int(next->most - next->least + 1, 0);
    return renumber(search, promise, -west_stride(search, round),
                    -planes_gone(search, spot, round, next), planes * search->plane_words);
}

static bool round_keeps(struct suit_search *search, const struct spot *spot,
                        const struct round *round, const struct promise *promise,
                        struct promise *clash)
{
    struct spot next = spot_after(search, spot, round);
    struct promise later = promise_after(search, spot, round, &next, promise);
    struct promise later_clash;
    if (spot_keeps(search, &next, &later, &later_clash))
        return true;
    *clash = renumber(search, &later_clash, west_stride(search, round),
                      planes_gone(search, spot, round, &next), promise->words);
    return false;
}

bool third_keeps(struct suit_search *search, const struct spot *spot, struct round round,
                 const struct promise *promise, struct promise *clash)
{
    for (round.fourth = SHOWS_OUT; round.fourth < search->group_count; round.fourth++) {
        uint64_t layouts[LAYOUT_WORDS];
        spot_allows(search, spot, !west_is_second(&round), round.fourth, layouts);
        struct promise within = promise_within(search, promise, layouts);
        if (!promise_is_empty(&within) && !round_keeps(search, spot, &round, &within, clash))
            return false;
    }
    return true;
}

bool second_keeps(struct suit_search *search, const struct spot *spot, struct round round,
                  unsigned thirds, const struct promise *promise, struct promise *clash)
{
    uint64_t layouts[LAYOUT_WORDS];
    spot_allows(search, spot, west_is_second(&round), round.second, layouts);
    struct promise within = promise_within(search, promise, layouts);
    bool kept = promise_is_empty(&within);
    *clash = (struct promise){promise->words};
    for (; thirds && !kept; thirds &= thirds - 1) {
        struct promise part;
        round.third = lowest_bit(thirds) - 1;
        if (!(kept = third_keeps(search, spot, round, &within, &part)))
            promise_join(clash, &part);
    }
    return kept;
}

bool lead_keeps(struct suit_search *search, const struct spot *spot, struct round round,
                const struct promise *promise, struct promise *clash)
{
    for (round.second = SHOWS_OUT; round.second < search->group_count; round.second++)
        if (!second_keeps(search, spot, round, spot_thirds(search, spot, &round), promise, clash))
            return false;
    return true;
}

struct promise spot_best_case(struct suit_search *search, const struct spot *spot)
{
    struct promise best = {(spot->most - spot->least + 1) * search->plane_words};
    uint64_t layouts[LAYOUT_WORDS];
    possible_layouts(search, spot, layouts);
    for (int word = 0; word < search->plane_words; word++) {
        for (uint64_t left = layouts[word]; left; left &= left - 1) {
            int tricks = spot_double_dummy(search, spot, 64 * word + lowest_bit(left));
            for (int need = spot->least; need <= min_int(tricks, spot->most); need++)
                best.bits[(need - spot->least) * search->plane_words + word] |= left & -left;
        }
    }
    return best;
}

static void remember(struct suit_search *search, struct promises *list,
                     const struct promise *promise)
{
    search->bytes += (size_t)promise->words * sizeof(uint64_t);
    if (search->bytes > memory_limit)
        task_cancel(&search->task);
    promises_add(list, promise);
}

bool spot_keeps(struct suit_search *search, const struct spot *spot, const struct promise *promise,
                struct promise *clash)
{
    if (promise_is_empty(promise))
        return true;
    bool is_new;
    struct known_spot *known = recall(search, spot, &is_new);
    if (is_new) {
        struct promise best = spot_best_case(search, spot);
        remember(search, &known->best_case, &best);
    }
    *clash = (struct promise){promise->words};
    int parts = 0;
    for (int word = 0; word < promise->words; word++) {
        uint64_t hopeless = promise->bits[word] & ~known->best_case.bits[word];
        parts += count_bits(promise->bits[word]);
        if ((clash->bits[word] = hopeless & -hopeless))
            return false;
    }
    if (parts == 1 || promises_cover(&known->kept, promise))
        return true;
    if (promises_find_within(&known->clashes, promise, clash) || task_stopped(&search->task))
        return false;
    for (int hand = 0; hand < 2; hand++) {
        for (unsigned leads = spot_leads(search, spot, hand); leads; leads &= leads - 1) {
            struct round round = {hand, lowest_bit(leads)};
            struct promise part;
            /* What defeats one lead often defeats the next, and then the clash stays small. */
            if (!promise_is_empty(clash) && !lead_keeps(search, spot, round, clash, &part))
                continue;
            if (lead_keeps(search, spot, round, promise, &part)) {
                remember(search, &known->kept, promise);
                return true;
            }
            promise_join(clash, &part);
        }
    }
    remember(search, &known->clashes, clash);
    return false;
}
