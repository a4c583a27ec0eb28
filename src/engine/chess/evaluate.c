#include "engine/chess/evaluate.h"

#include "base/machine.h"

#include <stdlib.h>

/* All of this is inlined, so that the trace costs nothing where there is none. */
struct survey {
    const struct chess_board *board;
    const weight_pair *weights;
    int8_t *counts;
    weight_pair sum;
    bitboard passed;
    bitboard attacks[2][KINDS]; /* NO_KIND has them all */
    bitboard attacked_twice[2];
};

INLINE void credit(struct survey *survey, int side, int term, int times)
{
    times = side ? -times : times;
    survey->sum += times * survey->weights[term];
    if (survey->counts)
        survey->counts[term] = (int8_t)(survey->counts[term] + times);
}

INLINE void credit_piece(struct survey *survey, int side, int kind, int square)
{
    int half = 4 * rank_of(seen_by(side, square)) + min_int(file_of(square), 7 - file_of(square));
    if (kind != KING)
        credit(survey, side, TERM_MATERIAL + kind - PAWN, 1);
    credit(survey, side, TERM_SQUARE + 32 * (kind - PAWN) + half, 1);
}

INLINE int distance(int from, int to)
{
    return max_int(abs(file_of(from) - file_of(to)), abs(rank_of(from) - rank_of(to)));
}

INLINE bitboard ranks_ahead(int side, int square)
{
    return side ? square_bit(square & 56) - 1 : ~RANK_1 << (square & 56);
}

INLINE void survey_pawns(struct survey *survey, int us)
{
    const struct chess_board *board = survey->board;
    bitboard ours = pieces_of(board, us, PAWN);
    bitboard theirs = pieces_of(board, !us, PAWN);
    for (bitboard rest = ours; rest;) {
        int square = take_square(&rest);
        int rank = rank_of(seen_by(us, square));
        int stop = square + (us ? -8 : 8);
        bitboard file = FILE_A << file_of(square);
        bitboard beside = eastward(file) | westward(file);
        bitboard ahead = ranks_ahead(us, square);
        bool half_open = !(theirs & file & ahead);
        credit_piece(survey, us, PAWN, square);
        if (!(ours & beside))
            credit(survey, us, TERM_ISOLATED + half_open, 1);
        else if (!(ours & beside & ~ahead) && theirs & chess_tables.pawn[us][stop])
            credit(survey, us, TERM_BACKWARD + half_open, 1);
        credit(survey, us, TERM_PHALANX + rank, (eastward(square_bit(square)) & ours) != 0);
        credit(survey, us, TERM_SUPPORTED + rank, (chess_tables.pawn[!us][square] & ours) != 0);
        if (ours & file & ahead) {
            credit(survey, us, TERM_DOUBLED, 1);
        } else if (half_open && !(theirs & beside & ahead)) {
            survey->passed |= square_bit(square);
            credit(survey, us, TERM_PASSED + rank, 1);
            credit(survey, us, TERM_PASSED_OWN_KING + rank, distance(king_of(board, us), stop) - 3);
            credit(survey, us, TERM_PASSED_ENEMY_KING + rank,
                   distance(king_of(board, !us), stop) - 3);
        }
    }
}

/* As that side sees it, or 0 if there is no pawn. */
INLINE int nearest_rank(int side, bitboard pawns)
{
    return !pawns ? 0 : side ? 7 - rank_of(highest_bit(pawns)) : rank_of(lowest_bit(pawns));
}

INLINE void survey_shelter(struct survey *survey, int us)
{
    const struct chess_board *board = survey->board;
    int king = king_of(board, us);
    int middle = clamp_int(file_of(king), 1, 6);
    credit_piece(survey, us, KING, king);
    for (int file = middle - 1; file <= middle + 1; file++) {
        bitboard pawns = board->kinds[PAWN] & FILE_A << file & ~ranks_ahead(!us, king);
        int own = nearest_rank(us, pawns & board->sides[us]);
        int enemy = nearest_rank(us, pawns & board->sides[!us]);
        credit(survey, us, TERM_SHELTER + 8 * (file == middle) + own, 1);
        credit(survey, us, TERM_STORM + 8 * (own && enemy == own + 1) + enemy, 1);
    }
}

INLINE void survey_post(struct survey *survey, int us, int kind, int square)
{
    const struct chess_board *board = survey->board;
    bitboard file = FILE_A << file_of(square);
    bitboard pawns = pieces_of(board, us, PAWN);
    if (kind <= BISHOP && chess_tables.pawn[!us][square] & pawns && seen_by(us, square) >= 24 &&
        !(pieces_of(board, !us, PAWN) & (eastward(file) | westward(file)) &
          ranks_ahead(us, square)))
        credit(survey, us, TERM_OUTPOST + kind - KNIGHT, 1);
    if (kind == BISHOP)
        credit(survey, us, TERM_BISHOP_PAWNS,
               count_bits(pawns & (LIGHT_SQUARES >> square & 1 ? LIGHT_SQUARES : ~LIGHT_SQUARES)) -
                   3);
    if (kind == ROOK && !(file & pawns))
        credit(survey, us, TERM_ROOK_FILE + ((file & board->kinds[PAWN]) != 0), 1);
}

INLINE void survey_pieces(struct survey *survey, int us)
{
    const struct chess_board *board = survey->board;
    const bitboard *kinds = board->kinds;
    bitboard *attacks = survey->attacks[us];
    bitboard ours = board->sides[us];
    bitboard zone = chess_tables.king[king_of(board, !us)];
    bitboard stuck = ours & kinds[PAWN] & forward(!us, kinds[NO_KIND]);
    bitboard room = ~(pawn_attacks(!us, kinds[PAWN] & ~ours) | stuck | (ours & kinds[KING]));
    int attackers = 0;
    attacks[PAWN] = pawn_attacks(us, ours & kinds[PAWN]);
    attacks[KING] = chess_tables.king[king_of(board, us)];
    attacks[NO_KIND] = attacks[PAWN] | attacks[KING];
    survey->attacked_twice[us] = attacks[PAWN] & attacks[KING];
#pragma GCC unroll 4
    for (int kind = KNIGHT; kind <= QUEEN; kind++) {
        bitboard seen_through = kind == QUEEN ? 0 : ours & (kinds[QUEEN] | kinds[kind]);
        attacks[kind] = 0;
        for (bitboard rest = ours & kinds[kind]; rest;) {
            int square = take_square(&rest);
            bitboard reach = piece_attacks(kind, square, kinds[NO_KIND] ^ seen_through);
            survey->attacked_twice[us] |= attacks[NO_KIND] & reach;
            attacks[NO_KIND] |= reach;
            attacks[kind] |= reach;
            attackers += (reach & (zone | forward(!us, zone))) != 0;
            credit_piece(survey, us, kind, square);
            credit(survey, us, TERM_MOBILITY + 28 * (kind - KNIGHT) + count_bits(reach & room), 1);
            credit(survey, us, TERM_KING_ZONE + kind - KNIGHT, count_bits(reach & zone));
            survey_post(survey, us, kind, square);
        }
    }
    credit(survey, us, TERM_KING_ATTACKERS + (attacks[QUEEN] ? 5 : 0) + min_int(attackers, 4), 1);
    credit(survey, us, TERM_BISHOP_PAIR, several(ours & kinds[BISHOP]));
}

INLINE void survey_threats(struct survey *survey, int us)
{
    const struct chess_board *board = survey->board;
    const bitboard *ours = survey->attacks[us];
    const bitboard *theirs = survey->attacks[!us];
    bitboard occupied = board->kinds[NO_KIND];
    bitboard enemies = board->sides[!us] & ~board->kinds[KING];
    bitboard pieces = enemies & ~board->kinds[PAWN];
    const bitboard targets[] = {enemies & ours[PAWN] & pieces,
                                enemies & (ours[KNIGHT] | ours[BISHOP]) & (pieces | ~theirs[PAWN]),
                                enemies & ours[ROOK] & ~theirs[PAWN]};
#pragma GCC unroll 3
    for (int by = 0; by < 3; by++)
        for (bitboard rest = targets[by]; rest;)
            credit(survey, us, TERM_THREAT + 5 * by + kind_at(board, take_square(&rest)) - PAWN, 1);
    bitboard hanging = enemies & ours[NO_KIND] & ~theirs[NO_KIND];
    credit(survey, us, TERM_HANGING, count_bits(hanging & ~pieces));
    credit(survey, us, TERM_HANGING + 1, count_bits(hanging & pieces));
    bitboard pushes = forward(us, pieces_of(board, us, PAWN)) & ~occupied & ~theirs[PAWN] &
                      (ours[NO_KIND] | ~theirs[NO_KIND]);
    credit(survey, us, TERM_PAWN_PUSH_THREAT, count_bits(pawn_attacks(us, pushes) & pieces));

    int king = king_of(board, !us);
    bitboard holes = theirs[KING] & ours[NO_KIND] & ~survey->attacked_twice[!us];
    bitboard safe = ~board->sides[us] & (~theirs[NO_KIND] | (holes & survey->attacked_twice[us]));
    bitboard diagonal = bishop_attacks(king, occupied);
    bitboard straight = rook_attacks(king, occupied);
    const bitboard checks[] = {chess_tables.knight[king], diagonal, straight, diagonal | straight};
    credit(survey, us, TERM_KING_HOLES + (ours[QUEEN] != 0), count_bits(holes));
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        credit(survey, us, TERM_SAFE_CHECK + i, count_bits(checks[i] & ours[KNIGHT + i] & safe));
}

INLINE void survey_passed(struct survey *survey, int us)
{
    const struct chess_board *board = survey->board;
    bool only_king = !(board->sides[!us] & ~board->kinds[PAWN] & ~board->kinds[KING]);
    for (bitboard rest = survey->passed & board->sides[us]; rest;) {
        int square = take_square(&rest);
        int rank = rank_of(seen_by(us, square));
        bitboard stop = forward(us, square_bit(square));
        if (stop & board->kinds[NO_KIND])
            credit(survey, us, TERM_PASSED_BLOCKED + rank, 1);
        else if (!(stop & survey->attacks[!us][NO_KIND]))
            credit(survey, us, TERM_PASSED_FREE + rank, 1);
        if (only_king && distance(king_of(board, !us), seen_by(us, 56 + file_of(square))) -
                                 (board->mover != us) >
                             min_int(7 - rank, 5))
            credit(survey, us, TERM_UNSTOPPABLE, 1);
    }
}

INLINE int force_of(const struct chess_board *board, bitboard pieces)
{
    const bitboard *kinds = board->kinds;
    return count_bits(pieces & (kinds[KNIGHT] | kinds[BISHOP])) +
           2 * count_bits(pieces & kinds[ROOK]) + 4 * count_bits(pieces & kinds[QUEEN]);
}

/* Endings that are drawn, or nearly, whatever the material says. */
INLINE int ending_scale(const struct chess_board *board, int strong)
{
    const bitboard *kinds = board->kinds;
    bitboard pawns = pieces_of(board, strong, PAWN);
    bitboard pieces = board->sides[strong] & ~kinds[PAWN] & ~kinds[KING];
    int ours = force_of(board, pieces);
    int theirs = force_of(board, board->sides[!strong]);
    if (!pawns && (ours <= 1 || (ours == 2 && !(pieces & ~kinds[KNIGHT]))))
        return 0;
    if (!pawns)
        return theirs && ours - theirs <= 1 ? 2 : FULL_SCALE;
    if (ours == 1 && theirs == 1 && kinds[BISHOP] & LIGHT_SQUARES && kinds[BISHOP] & ~LIGHT_SQUARES)
        return min_int(5 + count_bits(pawns), 10);
    if (!(pawns & ~FILE_A) || !(pawns & ~FILE_H)) {
        int corner = seen_by(strong, 56 + file_of(lowest_bit(pawns)));
        bitboard wrong = LIGHT_SQUARES >> corner & 1 ? ~LIGHT_SQUARES : LIGHT_SQUARES;
        if (!(pieces & ~(kinds[BISHOP] & wrong)) && distance(king_of(board, !strong), corner) <= 1)
            return 0;
    }
    return min_int(11 + 2 * count_bits(pawns), FULL_SCALE);
}

/* Against a bare king: drive it to a corner, the bishop's if need be, and follow it. */
static int mating_progress(const struct chess_board *board, int strong)
{
    int king = king_of(board, !strong);
    int own = king_of(board, strong);
    int cornered = abs(2 * file_of(king) - 7) + abs(2 * rank_of(king) - 7);
    int apart = abs(file_of(king) - file_of(own)) + abs(rank_of(king) - rank_of(own));
    int value = 400 + 8 * cornered - 10 * apart;
    if (!(board->kinds[ROOK] | board->kinds[QUEEN]) && !several(board->kinds[BISHOP])) {
        int file = board->kinds[BISHOP] & LIGHT_SQUARES ? 7 - file_of(king) : file_of(king);
        value += 40 * abs(7 - file - rank_of(king));
    }
    for (int kind = KNIGHT; kind <= QUEEN; kind++)
        value += 2 * chess_plain_values[kind] * min_int(count_bits(board->kinds[kind]), 3);
    return value;
}

/* From White's side. */
INLINE int evaluate(struct survey *survey, struct pawn_entry *entry, int *phase, int *scale)
{
    const struct chess_board *board = survey->board;
    if (entry->key != board->pawn_key) {
        survey_pawns(survey, WHITE);
        survey_pawns(survey, BLACK);
        survey_shelter(survey, WHITE);
        survey_shelter(survey, BLACK);
        *entry = (struct pawn_entry){board->pawn_key, survey->passed, survey->sum};
    }
    survey->sum = entry->sum;
    survey->passed = entry->passed;
    survey_pieces(survey, WHITE);
    survey_pieces(survey, BLACK);
    survey_threats(survey, WHITE);
    survey_threats(survey, BLACK);
    survey_passed(survey, WHITE);
    survey_passed(survey, BLACK);
    credit(survey, board->mover, TERM_TEMPO, 1);

    int ending = end_weight(survey->sum);
    int strong = ending < 0;
    *phase = min_int(force_of(board, board->kinds[NO_KIND]), FULL_PHASE);
    *scale = ending_scale(board, strong);
    if (!*scale)
        return 0;
    if (!board->kinds[PAWN] && !several(board->sides[!strong]))
        return (strong ? -1 : 1) * mating_progress(board, strong);
    return (middle_weight(survey->sum) * *phase +
            ending * *scale / FULL_SCALE * (FULL_PHASE - *phase)) /
           FULL_PHASE;
}

INLINE int evaluate_for_mover(struct evaluator *evaluator, const struct chess_board *board)
{
    struct survey survey = {.board = board, .weights = evaluator->weights};
    int phase;
    int scale;
    int value =
        evaluate(&survey, &evaluator->pawns[board->pawn_key % PAWN_CACHE_SIZE], &phase, &scale);
    return board->mover == WHITE ? value : -value;
}

static int evaluate_portably(struct evaluator *evaluator, const struct chess_board *board)
{
    return evaluate_for_mover(evaluator, board);
}

WITH_BIT_INSTRUCTIONS static int evaluate_quickly(struct evaluator *evaluator,
                                                  const struct chess_board *board)
{
    return evaluate_for_mover(evaluator, board);
}

evaluate_function *chess_evaluation(void)
{
    return machine_has_avx2() ? evaluate_quickly : evaluate_portably;
}

void chess_trace(const weight_pair *weights, const struct chess_board *board,
                 struct evaluation_trace *trace)
{
    *trace = (struct evaluation_trace){0};
    struct survey survey = {.board = board, .weights = weights, .counts = trace->counts};
    evaluate(&survey, &(struct pawn_entry){.key = ~board->pawn_key}, &trace->phase, &trace->scale);
}
