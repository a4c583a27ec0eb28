/* The terms that depend on the pieces. They need the survey's passed pawns. */
#ifndef KIBITZER_ENGINE_CHESS_SURVEY_PIECES_H
#define KIBITZER_ENGINE_CHESS_SURVEY_PIECES_H

#include "engine/chess/survey.h"

INLINE void survey_post(struct survey *survey, int us, int kind, int square)
{
    const struct chess_board *board = survey->board;
    bitboard file = FILE_A << file_of(square);
    bitboard pawns = pieces_of(board, us, PAWN);
    if (kind <= BISHOP && chess_tables.pawn[!us][square] & pawns && seen_by(us, square) >= 24)
        credit(survey, us, TERM_OUTPOST + kind - KNIGHT,
               !(pieces_of(board, !us, PAWN) & (eastward(file) | westward(file)) &
                 ranks_ahead(us, square)));
    if (kind == BISHOP) {
        bitboard alike = pawns & (LIGHT_SQUARES >> square & 1 ? LIGHT_SQUARES : ~LIGHT_SQUARES);
        credit(survey, us, TERM_BISHOP_PAWNS, count_bits(alike) - 3);
        credit(survey, us, TERM_BISHOP_PAWNS + 1,
               count_bits(forward(us, alike) & board->sides[!us]));
    }
    if (kind == ROOK)
        credit(survey, us, TERM_ROOK_FILE + ((file & board->kinds[PAWN]) != 0), !(file & pawns));
}

INLINE void survey_reach(struct survey *survey, int us)
{
    const struct chess_board *board = survey->board;
    const bitboard *kinds = board->kinds;
    bitboard *attacks = survey->attacks[us];
    bitboard ours = board->sides[us];
    int king = king_of(board, !us);
    bitboard zone = chess_tables.king[king];
    bitboard stuck = ours & kinds[PAWN] & forward(!us, kinds[NO_KIND]);
    bitboard room = ~(pawn_attacks(!us, kinds[PAWN] & ~ours) | stuck | (ours & kinds[KING]));
    int attackers = 0;
    attacks[PAWN] = pawn_attacks(us, ours & kinds[PAWN]);
    attacks[KING] = chess_tables.king[king_of(board, us)];
    attacks[NO_KIND] = attacks[PAWN] | attacks[KING];
    survey->attacked_twice[us] = attacks[PAWN] & attacks[KING];
    credit(survey, us, TERM_KING_ZONE, count_bits(attacks[PAWN] & zone));
#pragma GCC unroll 4
    for (int kind = KNIGHT; kind <= QUEEN; kind++) {
        bitboard seen_through = kind == QUEEN ? 0 : ours & (kinds[QUEEN] | kinds[kind]);
        int pressure = 0;
        attacks[kind] = 0;
        for (bitboard rest = ours & kinds[kind]; rest;) {
            int square = take_square(&rest);
            bitboard reach = piece_attacks(kind, square, kinds[NO_KIND] ^ seen_through);
            survey->attacked_twice[us] |= attacks[NO_KIND] & reach;
            attacks[NO_KIND] |= reach;
            attacks[kind] |= reach;
            attackers += (reach & (zone | forward(!us, zone))) != 0;
            pressure += count_bits(reach & zone);
            credit_square(survey, us, kind, square);
            credit(survey, us, TERM_MOBILITY + 28 * (kind - KNIGHT) + count_bits(reach & room), 1);
            credit(survey, us, TERM_KING_DISTANCE + 8 * (kind - KNIGHT) + distance(square, king),
                   1);
            survey_post(survey, us, kind, square);
        }
        credit(survey, us, TERM_MATERIAL + kind - PAWN, count_bits(ours & kinds[kind]));
        credit(survey, us, TERM_KING_ZONE + kind - PAWN, pressure);
    }
    credit(survey, us, TERM_KING_ATTACKERS + (attacks[QUEEN] ? 5 : 0) + min_int(attackers, 4), 1);
}

INLINE void survey_layout(struct survey *survey, int us)
{
    const struct chess_board *board = survey->board;
    const bitboard *kinds = board->kinds;
    const bitboard *theirs = survey->attacks[!us];
    bitboard ours = board->sides[us];
    bitboard covered = survey->attacks[us][NO_KIND];
    bitboard far_half = ranks_ahead(us, seen_by(us, 24));
    credit(survey, us, TERM_BISHOP_PAIR, several(ours & kinds[BISHOP]));
    credit(survey, us, TERM_OPPOSITE_BISHOPS,
           count_bits(kinds[BISHOP] & LIGHT_SQUARES) == 1 && count_bits(kinds[BISHOP]) == 2 &&
               count_bits(ours & kinds[BISHOP]) == 1);
    credit(survey, us, TERM_BEHIND_PAWN,
           count_bits(forward(us, ours & (kinds[KNIGHT] | kinds[BISHOP])) & kinds[PAWN]));
    credit(survey, us, TERM_MAY_CASTLE, board->castling >> 2 * us & 1);
    credit(survey, us, TERM_MAY_CASTLE + 1, board->castling >> (2 * us + 1) & 1);
    credit(survey, us, TERM_SPACE, count_bits(covered & far_half & ~theirs[NO_KIND]));
    credit(survey, us, TERM_CONTESTED,
           count_bits(survey->attacked_twice[us] & theirs[NO_KIND] & ~survey->attacked_twice[!us] &
                      ~theirs[PAWN]));
}

INLINE void survey_threats(struct survey *survey, int us)
{
    const struct chess_board *board = survey->board;
    const bitboard *ours = survey->attacks[us];
    const bitboard *theirs = survey->attacks[!us];
    bitboard occupied = board->kinds[NO_KIND];
    bitboard enemies = board->sides[!us] & ~board->kinds[KING];
    bitboard pieces = enemies & ~board->kinds[PAWN];
    bitboard unguarded = enemies & ~theirs[NO_KIND];
    const bitboard targets[] = {pieces & ours[PAWN],
                                enemies & (ours[KNIGHT] | ours[BISHOP]) & (pieces | ~theirs[PAWN]),
                                enemies & ours[ROOK] & ~theirs[PAWN], unguarded & ours[KING]};
#pragma GCC unroll 4
    for (int by = 0; by < 4; by++)
        for (bitboard rest = targets[by]; rest;)
            credit(survey, us, TERM_THREAT + 5 * by + kind_at(board, take_square(&rest)) - PAWN, 1);
    bitboard hanging = ours[NO_KIND] & (unguarded | (enemies & survey->attacked_twice[us] &
                                                     ~survey->attacked_twice[!us] & ~theirs[PAWN]));
    credit(survey, us, TERM_HANGING, count_bits(hanging & ~pieces));
    credit(survey, us, TERM_HANGING + 1, count_bits(hanging & pieces));
    credit(survey, us, TERM_LOOSE, count_bits(unguarded & pieces));
    bitboard pushes = forward(us, pieces_of(board, us, PAWN)) & ~occupied;
    pushes |= forward(us, pushes & RANK_1 << seen_by(us, 16)) & ~occupied;
    pushes &= ~theirs[PAWN] & (ours[NO_KIND] | ~theirs[NO_KIND]);
    credit(survey, us, TERM_PAWN_PUSH_THREAT, count_bits(pawn_attacks(us, pushes) & pieces));
    if (!(pieces & board->kinds[QUEEN]))
        return;
    int queen = lowest_bit(pieces & board->kinds[QUEEN]);
    bitboard lines = (bishop_attacks(queen, occupied) & ours[BISHOP]) |
                     (rook_attacks(queen, occupied) & ours[ROOK]);
    bitboard chases =
        (chess_tables.knight[queen] & ours[KNIGHT]) | (lines & survey->attacked_twice[us]);
    credit(survey, us, TERM_QUEEN_CHASE, count_bits(chases & ~board->sides[us] & ~theirs[PAWN]));
}

INLINE void survey_pins(struct survey *survey, int us, int king)
{
    const struct chess_board *board = survey->board;
    const bitboard *kinds = board->kinds;
    bitboard aimed = (bishop_attacks(king, 0) & (kinds[BISHOP] | kinds[QUEEN])) |
                     (rook_attacks(king, 0) & (kinds[ROOK] | kinds[QUEEN]));
    for (bitboard rest = aimed & board->sides[us]; rest;) {
        bitboard between = chess_tables.between[king][take_square(&rest)] & kinds[NO_KIND];
        credit(survey, us, TERM_PIN + (between & board->sides[us] ? 2 : !(between & kinds[PAWN])),
               count_bits(between) == 1);
    }
}

INLINE void survey_siege(struct survey *survey, int us)
{
    const struct chess_board *board = survey->board;
    const bitboard *ours = survey->attacks[us];
    const bitboard *theirs = survey->attacks[!us];
    int king = king_of(board, !us);
    bitboard holes = theirs[KING] & ours[NO_KIND] & ~survey->attacked_twice[!us];
    bitboard safe = ~theirs[NO_KIND] | (holes & survey->attacked_twice[us]);
    bitboard diagonal = bishop_attacks(king, board->kinds[NO_KIND]);
    bitboard straight = rook_attacks(king, board->kinds[NO_KIND]);
    const bitboard lines[] = {chess_tables.knight[king], diagonal, straight, diagonal | straight};
    bitboard unsafe = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        bitboard checks = lines[i] & ours[KNIGHT + i] & ~board->sides[us];
        credit(survey, us, TERM_SAFE_CHECK + i, min_int(count_bits(checks & safe), 2));
        unsafe |= checks & ~safe;
    }
    bitboard wing = 15 * FILE_A << clamp_int(file_of(king) - 2 + (file_of(king) >= 4), 0, 4) &
                    ranks_ahead(us, seen_by(us, 16));
    int flights = count_bits(theirs[KING] & ~board->sides[!us] & ~ours[NO_KIND]);
    credit(survey, us, TERM_UNSAFE_CHECK, count_bits(unsafe));
    credit(survey, us, TERM_KING_HOLES + (ours[QUEEN] != 0), count_bits(holes));
    credit(survey, us, TERM_KING_WING,
           (count_bits(wing & ours[NO_KIND]) + count_bits(wing & survey->attacked_twice[us])) / 2);
    credit(survey, us, TERM_KING_WING + 1, count_bits(wing & theirs[NO_KIND]) / 2 - 6);
    credit(survey, us, TERM_KING_FLIGHTS + min_int(flights, 3), 1);
    credit(survey, us, TERM_KING_LINES,
           ours[QUEEN] ? count_bits((diagonal | straight) & ~board->sides[!us]) / 2 : 0);
    survey_pins(survey, us, king);
}

INLINE void survey_passed(struct survey *survey, int us)
{
    const struct chess_board *board = survey->board;
    bool only_king = !(board->sides[!us] & ~board->kinds[PAWN] & ~board->kinds[KING]);
    bitboard barred = survey->attacks[!us][NO_KIND] | board->sides[!us];
    for (bitboard rest = survey->passed & board->sides[us]; rest;) {
        int square = take_square(&rest);
        int rank = rank_of(seen_by(us, square));
        bitboard stop = forward(us, square_bit(square));
        bitboard path = FILE_A << file_of(square) & ranks_ahead(us, square);
        if (stop & board->kinds[NO_KIND])
            credit(survey, us, TERM_PASSED_BLOCKED + rank, 1);
        else if (!(stop & barred))
            credit(survey, us, (path & barred ? TERM_PASSED_FREE : TERM_PASSED_CLEAR) + rank, 1);
        credit(survey, us, TERM_PASSED_GUARDED + rank, (stop & survey->attacks[us][NO_KIND]) != 0);
        int chase = distance(king_of(board, !us), seen_by(us, 56 + file_of(square)));
        credit(survey, us, TERM_UNSTOPPABLE,
               only_king && chase - (board->mover != us) > min_int(7 - rank, 5));
    }
}

INLINE void survey_pieces(struct survey *survey)
{
    survey_reach(survey, WHITE);
    survey_reach(survey, BLACK);
#pragma GCC unroll 2
    for (int side = WHITE; side <= BLACK; side++) {
        survey_layout(survey, side);
        survey_threats(survey, side);
        survey_siege(survey, side);
        survey_passed(survey, side);
    }
}

#endif
