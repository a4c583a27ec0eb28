#include "engine/chess/fen.h"

#include <string.h>

static const char *const side_names[] = {"White", "Black"};

static struct label next_field(const char **cursor)
{
    const char *start = skip_blanks(*cursor);
    int length = (int)word_length(start, ";");
    *cursor = start + length;
    return label_printf("%.*s", length, start);
}

static bool read_placement(const char *text, struct chess_board *board, struct error *error)
{
    for (int rank = 7; rank >= 0; rank--) {
        int file = 0;
        for (; *text && *text != '/'; text++) {
            const char *letter = strchr(CHESS_LETTERS, *text);
            if (!letter && (*text < '1' || *text > '8'))
                return fail(error,
                            "rank %d of the FEN has something that is neither a piece "
                            "(PNBRQK, pnbrqk) nor a digit from 1 to 8",
                            rank + 1);
            if (letter && file < 8)
                chess_toggle(board, (int)(letter - CHESS_LETTERS), file + 8 * rank);
            file += letter ? 1 : *text - '0';
        }
        if (file != 8)
            return fail(error, "rank %d of the FEN has %d squares, not 8", rank + 1, file);
        text += *text == '/';
    }
    return !*text || fail(error, "the FEN has more than 8 ranks");
}

static bool check_material(const struct chess_board *board, int side, struct error *error)
{
    static const int at_start[KINDS] = {0, 0, 2, 2, 2, 1};
    int kings = count_bits(pieces_of(board, side, KING));
    int once_pawns = 0;
    for (int kind = PAWN; kind < KING; kind++)
        once_pawns += max_int(count_bits(pieces_of(board, side, kind)) - at_start[kind], 0);
    if (kings != 1)
        return fail(error, "%s has %s", side_names[side],
                    kings ? label_printf("%d kings", kings).text : "no king");
    if (once_pawns > 8)
        return fail(error, "%s has %d pawns and promoted pieces, and began with only 8 pawns",
                    side_names[side], once_pawns);
    return true;
}

static bool check_possible(struct chess_board *board, struct error *error)
{
    int us = board->mover;
    bitboard occupied = board->kinds[NO_KIND];
    bitboard stray = board->kinds[PAWN] & (RANK_1 | RANK_8);
    if (!check_material(board, WHITE, error) || !check_material(board, BLACK, error))
        return false;
    if (stray)
        return fail(error, "a pawn cannot stand on %s", square_name(lowest_bit(stray)).text);
    if (attackers_of(board, king_of(board, !us), occupied) & board->sides[us])
        return fail(error, "%s is in check, but it is %s's move", side_names[!us], side_names[us]);
    board->checkers = attackers_of(board, king_of(board, us), occupied) & board->sides[!us];
    return count_bits(board->checkers) <= 2 ||
           fail(error, "%s is in check from more than two pieces", side_names[us]);
}

static void warn(struct text *warning, struct label message)
{
    if (warning) {
        text_separate(warning, "; ");
        text_add(warning, message.text);
    }
}

static bool read_castling(const char *field, struct chess_board *board, struct text *warning)
{
    static const char letters[] = "KQkq";
    if (!*field || (field[strspn(field, letters)] && !string_equal(field, "-")))
        return false;
    for (int right = 0; right < 4; right++) {
        int side = right >> 1;
        if (!strchr(field, letters[right]))
            continue;
        if (board->pieces[seen_by(side, 4)] == (KING | side << 3) &&
            board->pieces[seen_by(side, right & 1 ? 0 : 7)] == (ROOK | side << 3))
            board->castling |= (uint8_t)(1 << right);
        else
            warn(warning, label_printf("the castling right %c is dropped: the king or the rook is "
                                       "not at home",
                                       letters[right]));
    }
    return true;
}

static bool read_passant(const char *field, struct chess_board *board, struct text *warning)
{
    int square = square_named(field);
    int them = !board->mover;
    if (square == OFF_BOARD || field[2])
        return *field && !field[minus_length(field)];
    bitboard crossed = square_bit(square) | forward(board->mover, square_bit(square));
    if (rank_of(seen_by(them, square)) != 2 || board->pieces[square ^ 8] != (PAWN | them << 3) ||
        crossed & board->kinds[NO_KIND])
        warn(warning,
             label_printf("the en passant square %s is dropped: no pawn has just crossed it",
                          square_name(square).text));
    else
        board->crossed = (uint8_t)square;
    if (board->crossed && chess_passant_takers(board, square))
        board->passant = board->crossed;
    return true;
}

bool fen_scan(const char **cursor, struct chess_board *board, struct text *warning,
              struct error *error)
{
    chess_prepare();
    *board = (struct chess_board){0};
    if (!read_placement(next_field(cursor).text, board, error))
        return false;
    struct label side = next_field(cursor);
    if (!string_same(side.text, "w") && !string_same(side.text, "b"))
        return fail(error, "the FEN needs w or b after the pieces, for the side to move");
    board->mover = string_same(side.text, "b");
    if (!check_possible(board, error))
        return false;
    int number = 1;
    const char *next = *cursor;
    for (int field = 0; field < 4; field++, *cursor = next) {
        struct label text = next_field(&next);
        if (!(field == 0   ? read_castling(text.text, board, warning)
              : field == 1 ? read_passant(text.text, board, warning)
                           : string_to_int(text.text, 0, FEN_MAX_COUNTER,
                                           field == 2 ? &board->quiet_plies : &number)))
            break;
    }
    board->ply = 2 * (max_int(number, 1) - 1) + board->mover;
    board->key ^= chess_tables.castling_keys[board->castling] ^
                  chess_tables.passant_keys[board->passant] ^
                  (board->mover ? chess_tables.side_key : 0);
    return true;
}

bool fen_parse(const char *text, struct chess_board *board, struct text *warning,
               struct error *error)
{
    return fen_scan(&text, board, warning, error) &&
           (!*skip_blanks(text) ||
            fail(error,
                 "the FEN goes wrong at '%.20s'; after the side to move come the castling "
                 "rights, the en passant square and two counters",
                 skip_blanks(text)));
}

struct chess_board chess_start(void)
{
    struct chess_board board;
    struct error never;
    fen_parse(CHESS_START, &board, NULL, &never);
    return board;
}

bool fen_looks_like(const char *text)
{
    struct label first = next_field(&text);
    int slashes = 0;
    for (const char *at = first.text; *at; at++)
        slashes += *at == '/';
    size_t fitting = strspn(first.text, "/0123456789PNBRQKpnbrqk");
    return slashes >= 5 && fitting >= 8;
}

void fen_write(const struct chess_board *board, bool counters, struct text *out)
{
    for (int rank = 7; rank >= 0; rank--) {
        int empty = 0;
        for (int file = 0; file < 8; file++) {
            int piece = board->pieces[file + 8 * rank];
            empty += !piece;
            if (empty && (piece || file == 7))
                text_add_int(out, empty);
            if (piece) {
                text_add_char(out, CHESS_LETTERS[piece]);
                empty = 0;
            }
        }
        text_add(out, rank ? "/" : board->mover ? " b " : " w ");
    }
    for (int right = 0; right < 4; right++)
        if (board->castling >> right & 1)
            text_add_char(out, "KQkq"[right]);
    text_printf(out, "%s %s", board->castling ? "" : "-",
                board->crossed ? square_name(board->crossed).text : "-");
    if (counters)
        text_printf(out, " %d %d", board->quiet_plies, board->ply / 2 + 1);
}

struct label epd_operand(const char *operations, const char *opcode)
{
    while (*(operations += strspn(operations, " \t\n;"))) {
        bool wanted = string_equal(next_field(&operations).text, opcode);
        const char *start = skip_blanks(operations);
        bool quoted = *start == '"';
        size_t length = strcspn(start + quoted, quoted ? "\"" : ";\n");
        while (wanted && !quoted && length && is_blank(start[length - 1]))
            length--;
        if (wanted)
            return label_printf("%.*s", (int)length, start + quoted);
        operations = start + quoted + length;
        operations += *operations == '"';
    }
    return (struct label){""};
}
