#include "engine/arimaa/evaluate.h"

#include "base/machine.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

_Static_assert(sizeof arimaa_weights == sizeof arimaa_weights.all, "every weight is in the list");
const union arimaa_weights arimaa_weights = {.all = {
#include "engine/arimaa/weights.inc"
                                             }};

static const float percent = 0.01F;
static const int acts_as[MOST_STRONGER + 1] = {ELEPHANT, CAMEL, HORSE, HORSE, DOG,
                                               DOG,      CAT,   CAT,   CAT};

static struct {
    uint8_t trap_distance[64][TRAP_COUNT];
    bitboard rings[64][HUNTER_REACH + 1]; /* the squares within each distance */
    bitboard lane[2][64],
        wide_lane[2][64]; /* where defenders stand between a rabbit and its goal */
    bool has_bit_instructions;
} tables;

static int distance_between(int one, int other)
{
    return abs(file_of(one) - file_of(other)) + abs(rank_of(one) - rank_of(other));
}

static void fill_tables(void)
{
    tables.has_bit_instructions = machine_has_avx2();
    for (int square = 0; square < 64; square++) {
        for (int trap = 0; trap < TRAP_COUNT; trap++)
            tables.trap_distance[square][trap] =
                (uint8_t)min_int(distance_between(square, trap_squares[trap]), TRAP_REACH);
        for (int distance = 0; distance <= HUNTER_REACH; distance++)
            tables.rings[square][distance] = within(square_bit(square), distance);
        for (int other = 0; other < 128; other++) {
            int side = other / 64;
            int across = abs(file_of(other) - file_of(square));
            if (rank_of(seen_by(side, other % 64)) >= rank_of(seen_by(side, square))) {
                tables.lane[side][square] |= across <= 1 ? square_bit(other % 64) : 0;
                tables.wide_lane[side][square] |= across == 2 ? square_bit(other % 64) : 0;
            }
        }
    }
}

struct army {
    int side;
    bitboard own, frozen, hunters[ANIMALS]; /* the enemies that are stronger than each animal */
    int ranks[ANIMALS];                     /* how many of those there are */
    float values[ANIMALS];
    float weights[TRAP_COUNT], leader_weights[TRAP_COUNT]; /* the second of the elephant alone */
    float danger[TRAP_COUNT];
};

INLINE float muster(const struct arimaa_board *board, const union arimaa_weights *w, int side,
                    struct army *army)
{
    bitboard hunters = 0;
    float material = 0;
    army->side = side;
    army->own = board->sides[side];
    army->frozen = frozen(board, side);
    for (int animal = ELEPHANT; animal >= RABBIT; animal--) {
        int count = count_bits(board->animals[animal] & army->own);
        army->hunters[animal] = hunters;
        army->ranks[animal] = count_bits(hunters);
        army->values[animal] =
            animal == RABBIT ? w->rabbits[max_int(count - 1, 0)] : w->pieces[army->ranks[animal]];
        material += animal == RABBIT ? 0 : (float)count * army->values[animal];
        while (animal == RABBIT && count)
            material += w->rabbits[--count];
        hunters |= board->animals[animal] & board->sides[!side];
    }
    return material;
}

int arimaa_material(const struct arimaa_board *board)
{
    struct army army;
    float own = muster(board, &arimaa_weights, board->mover, &army);
    return (int)(own - muster(board, &arimaa_weights, !board->mover, &army));
}

INLINE int part_of(const struct army *army, int animal)
{
    return animal == RABBIT ? RABBIT : acts_as[army->ranks[animal]];
}

INLINE float weigh_places(const struct arimaa_board *board, const union arimaa_weights *w,
                          struct army *army)
{
    const float nearness[TRAP_REACH + 1] = {w->nearness[0], w->nearness[1], w->nearness[2],
                                            w->nearness[3], w->nearness[4]};
    float score = 0;
    for (int trap = 0; trap < TRAP_COUNT; trap++)
        army->weights[trap] = army->leader_weights[trap] = 0;
    for (int animal = RABBIT; animal < ANIMALS; animal++)
        for (bitboard rest = army->own & board->animals[animal]; rest;) {
            int square = take_square(&rest);
            float might = animal == RABBIT ? w->rabbit_might : w->mights[army->ranks[animal]];
            float *weights = animal == ELEPHANT ? army->leader_weights : army->weights;
            might *= army->frozen >> square & 1 ? 0.5F : 1;
            for (int trap = 0; trap < TRAP_COUNT; trap++)
                weights[trap] += might * nearness[tables.trap_distance[square][trap]];
            score += w->places[part_of(army, animal) - 1][rank_of(seen_by(army->side, square))]
                              [min_int(file_of(square), 7 - file_of(square))];
        }
    return score;
}

/* A trap that only the elephant holds is still dangerous, since the elephant is then tied to it. */
INLINE float weigh_traps(const union arimaa_weights *w, struct army *army, const struct army *enemy)
{
    float score = 0;
    for (int trap = 0; trap < TRAP_COUNT; trap++) {
        int guards = count_bits(beside(square_bit(trap_squares[trap])) & army->own);
        bool is_away = trap / 2 != army->side;
        float lead = army->weights[trap] + army->leader_weights[trap] - enemy->weights[trap] -
                     enemy->leader_weights[trap];
        float unaided = lead - percent * w->tied_share * army->leader_weights[trap];
        army->danger[trap] =
            max_float(
                w->even_danger - w->danger_range * unaided / (fabsf(unaided) + w->danger_half), 0) *
            w->danger_by_guards[guards] * percent * percent;
        score += w->control[is_away] * max_float(lead, 0) / (fabsf(lead) + w->control_half) * 2 +
                 w->guards[is_away][guards];
    }
    return score;
}

/* On a trap with one guard, and hemmed in by enemies that it cannot push. */
INLINE bool is_framed(const struct arimaa_board *board, int side, int square)
{
    bitboard round = beside(square_bit(square));
    bitboard empty = ~occupied(board);
    int animal = animal_at(board, square);
    bitboard ways = animal == RABBIT ? round & ~forward(!side, square_bit(square)) : round;
    return !several(round & board->sides[side]) && !(ways & empty) &&
           !(round & board->sides[!side] & ~stronger_than(board, animal - 1) & beside(empty));
}

INLINE float weigh_threats(const struct arimaa_board *board, const union arimaa_weights *w,
                           const struct army *army, const struct army *enemy)
{
    bitboard lonely = army->own & ~beside(army->own);
    float fixed = 0;
    float total = 0;
    float worst = 0;
    for (bitboard rest = army->own & ~goal_rank(!army->side); rest;) {
        int square = take_square(&rest);
        int animal = animal_at(board, square);
        int part = min_int(part_of(army, animal), PARTS) - 1;
        bitboard hunters = army->hunters[animal] & ~enemy->frozen;
        int distance = 1;
        float danger = 0;
        if (TRAPS >> square & 1 && is_framed(board, army->side, square))
            fixed += min_float(army->values[animal], w->pieces[1]) * percent * w->frame_share;
        if (!(hunters & tables.rings[square][HUNTER_REACH]))
            continue;
        while (!(hunters & tables.rings[square][distance]))
            distance++;
        for (int trap = 0; trap < TRAP_COUNT; trap++)
            danger = max_float(danger, army->danger[trap] *
                                           w->threat_by_trap[tables.trap_distance[square][trap]]);
        float threat = army->values[animal] * danger * w->threat_by_hunter[distance - 1] *
                       w->threat_by_part[part] * (percent * percent * percent);
        if (hunters & tables.rings[square][distance] & ~board->animals[ELEPHANT])
            threat *= percent * w->lesser_hunter_share;
        if (army->frozen >> square & 1) {
            threat *= percent * w->hostage_share;
            fixed += w->frozen[part];
        }
        fixed += lonely >> square & 1 ? w->lonely[part] : 0;
        worst = max_float(worst, threat);
        total += threat;
    }
    /* One hunter cannot carry out all its threats at once. */
    return fixed + total + percent * w->worst_threat_share * (worst - total);
}

INLINE float weigh_rabbits(const struct arimaa_board *board, const union arimaa_weights *w,
                           const struct army *army, const struct army *enemy)
{
    static const bitboard wings[2][2] = {{0x0707, 0xE0E0},
                                         {(bitboard)0x0707 << 48, (bitboard)0xE0E0 << 48}};
    int side = army->side;
    int thinning = 16 - count_bits(enemy->own);
    float score = w->wing_defenders[min_int(count_bits(army->own & wings[side][0]), 3)] +
                  w->wing_defenders[min_int(count_bits(army->own & wings[side][1]), 3)];
    for (bitboard rest = army->own & board->animals[RABBIT] & ~(RANK_1 | RANK_8); rest;) {
        int square = take_square(&rest);
        int rank = rank_of(seen_by(side, square));
        int support =
            min_int(count_bits(tables.rings[square][2] & army->own & ~board->animals[RABBIT]), 2);
        float opening =
            w->open_lane / 10 - (float)(2 * count_bits(tables.lane[side][square] & enemy->own)) -
            (float)(army->frozen >> square & 1) +
            percent *
                (w->supporter * (float)support -
                 w->wide_defender * (float)count_bits(tables.wide_lane[side][square] & enemy->own) +
                 w->safe_trap * (1 - army->danger[2 * !side + (file_of(square) > 3)]));
        opening = max_float(opening, 0);
        score += w->rabbit_pressure[rank - 1] * opening * opening / 24 +
                 percent * w->rabbit_endgame * (float)(rank * thinning * thinning);
    }
    return score;
}

/* How many squares the elephant can reach in three steps, shoving what can be shoved in two; and
 * how near it is to the enemy's camel. */
INLINE float weigh_elephant(const struct arimaa_board *board, const union arimaa_weights *w,
                            const struct army *army)
{
    bitboard start = board->animals[ELEPHANT] & army->own;
    bitboard camel = board->animals[CAMEL] & ~army->own;
    bitboard empty = ~occupied(board);
    bitboard open = empty & (~TRAPS | beside(army->own ^ start));
    bitboard yielding = beside(empty) & ~empty & ~board->animals[ELEPHANT];
    bitboard one = beside(start) & open;
    bitboard two = one | (beside(one) & open) | (beside(start) & yielding);
    bitboard three = two | (beside(two) & open) | (beside(one) & yielding);
    if (!start)
        return 0;
    return w->elephant_mobility[min_int(count_bits(three), MOST_MOBILITY)] +
           (camel ? w->camel_by_elephant
                        [min_int(distance_between(lowest_bit(start), lowest_bit(camel)), 6) - 1]
                  : 0);
}

INLINE float weigh(const struct arimaa_board *board, const union arimaa_weights *w)
{
    struct army armies[2];
    float scores[2];
    for (int side = 0; side < 2; side++) {
        scores[side] = muster(board, w, side, &armies[side]);
        scores[side] += weigh_places(board, w, &armies[side]);
    }
    for (int side = 0; side < 2; side++) {
        struct army *army = &armies[side];
        scores[side] += weigh_traps(w, army, &armies[!side]);
        scores[side] += weigh_rabbits(board, w, army, &armies[!side]) +
                        weigh_elephant(board, w, army) -
                        weigh_threats(board, w, army, &armies[!side]);
    }
    return scores[board->mover] - scores[!board->mover] + w->tempo;
}

WITH_BIT_INSTRUCTIONS static float weigh_quickly(const struct arimaa_board *board,
                                                 const union arimaa_weights *weights)
{
    return weigh(board, weights);
}

float arimaa_weigh(const struct arimaa_board *board, const union arimaa_weights *weights)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    return tables.has_bit_instructions ? weigh_quickly(board, weights) : weigh(board, weights);
}

double arimaa_chance(double score)
{
    return 1 / (1 + exp(-score / 250));
}
