/* A FEN is six fields between blanks:
 *
 *     rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1
 *
 * the ranks from the eighth down, the side to move, the rights to castle, the square that a pawn
 * has just crossed, the plies since a capture or pawn move, and the move's number. A position that
 * the engine could not search is refused; a right that cannot hold is only dropped. */
#include "engine/chess/fen.h"

#include <string.h>

enum { SIDE_OF_BOARD = 8, PAWNS_AT_START = 8, CASTLING_RIGHTS = 4 };
enum { A_FILE = 0, E_FILE = 4, H_FILE = 7 };

static const char *const side_names[] = {"White", "Black"};
/* In the order of the bits of a board's `castling`. */
static const char castling_letters[] = "KQkq";

static int piece_for(int side, int kind)
{
    return kind | side << 3;
}

static struct label next_field(const char **cursor)
{
    const char *start = skip_blanks(*cursor);
    int length = (int)word_length(start, ";");
    *cursor = start + length;
    return label_printf("%.*s", length, start);
}

/* Moves the text on to the slash that ends the rank. */
static bool read_rank(const char **text, int rank, struct chess_board *board, struct error *error)
{
    int file = 0;
    for (; **text && **text != '/'; ++*text) {
        if (**text >= '1' && **text <= '8') {
            file += **text - '0';
            continue;
        }
        const char *letter = strchr(CHESS_LETTERS, **text);
        if (!letter)
            return fail(error,
                        "rank %d of the FEN has something that is neither a piece "
                        "(PNBRQK, pnbrqk) nor a digit from 1 to 8",
                        rank + 1);
        if (file < SIDE_OF_BOARD) /* The rest are only counted, for the message. */
            chess_toggle(board, (int)(letter - CHESS_LETTERS), file + SIDE_OF_BOARD * rank);
        file++;
    }
    if (file != SIDE_OF_BOARD)
        return fail(error, "rank %d of the FEN has %d squares, not 8", rank + 1, file);
    return true;
}

static bool read_placement(const char *text, struct chess_board *board, struct error *error)
{
    for (int rank = SIDE_OF_BOARD - 1; rank >= 0; rank--) {
        if (!read_rank(&text, rank, board, error))
            return false;
        if (*text == '/')
            text++;
    }
    if (*text)
        return fail(error, "the FEN has more than 8 ranks");
    return true;
}

/* More pieces than a game can have would overflow the lists of moves. */
static bool check_material(const struct chess_board *board, int side, struct error *error)
{
    static const int at_start[KINDS] = {[KNIGHT] = 2, [BISHOP] = 2, [ROOK] = 2, [QUEEN] = 1};
    int kings = count_bits(pieces_of(board, side, KING));
    int once_pawns = 0;
    for (int kind = PAWN; kind < KING; kind++)
        once_pawns += max_int(count_bits(pieces_of(board, side, kind)) - at_start[kind], 0);
    if (kings != 1)
        return fail(error, "%s has %s", side_names[side],
                    kings ? label_printf("%d kings", kings).text : "no king");
    if (once_pawns > PAWNS_AT_START)
        return fail(error, "%s has %d pawns and promoted pieces, and began with only 8 pawns",
                    side_names[side], once_pawns);
    return true;
}

/* Also finds who gives check. */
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
    if (count_bits(board->checkers) > 2)
        return fail(error, "%s is in check from more than two pieces", side_names[us]);
    return true;
}

static void warn(struct text *warning, struct label message)
{
    if (warning) {
        text_separate(warning, "; ");
        text_add(warning, message.text);
    }
}

static bool could_castle(const struct chess_board *board, int right)
{
    int side = right / 2;
    int rook_file = right % 2 ? A_FILE : H_FILE;
    return board->pieces[seen_by(side, E_FILE)] == piece_for(side, KING) &&
           board->pieces[seen_by(side, rook_file)] == piece_for(side, ROOK);
}

/* This and the next are false if the field is not of their kind. */
static bool read_castling(const char *field, struct chess_board *board, struct text *warning)
{
    if (string_equal(field, "-"))
        return true;
    if (!*field || field[strspn(field, castling_letters)])
        return false;
    for (int right = 0; right < CASTLING_RIGHTS; right++) {
        if (!strchr(field, castling_letters[right]))
            continue;
        if (could_castle(board, right))
            board->castling |= (uint8_t)(1 << right);
        else
            warn(warning,
                 label_printf(
                     "the castling right %c is dropped: the king or the rook is not at home",
                     castling_letters[right]));
    }
    return true;
}

static bool could_have_been_crossed(const struct chess_board *board, int square)
{
    enum { THIRD_RANK = 2 };
    int them = !board->mover;
    if (rank_of(seen_by(them, square)) != THIRD_RANK)
        return false;
    int landing = square ^ SIDE_OF_BOARD; /* from the third rank to the fourth, for either side */
    bitboard path = square_bit(square) | forward(board->mover, square_bit(square));
    return board->pieces[landing] == piece_for(them, PAWN) && !(path & board->kinds[NO_KIND]);
}

static bool read_passant(const char *field, struct chess_board *board, struct text *warning)
{
    if (*field && !field[minus_length(field)])
        return true;
    int square = square_named(field);
    if (square == OFF_BOARD || field[2])
        return false;
    if (!could_have_been_crossed(board, square)) {
        warn(warning,
             label_printf("the en passant square %s is dropped: no pawn has just crossed it",
                          square_name(square).text));
        return true;
    }
    board->crossed = (uint8_t)square;
    /* For repetitions it counts only if the capture can be made. */
    if (chess_passant_takers(board, square))
        board->passant = board->crossed;
    return true;
}

/* Reads as many of the last four fields as are there, and leaves the cursor after them. */
static void read_optional_fields(const char **cursor, struct chess_board *board, int *move_number,
                                 struct text *warning)
{
    const char *next = *cursor;
    if (!read_castling(next_field(&next).text, board, warning))
        return;
    *cursor = next;
    if (!read_passant(next_field(&next).text, board, warning))
        return;
    *cursor = next;
    if (!string_to_int(next_field(&next).text, 0, FEN_MAX_COUNTER, &board->quiet_plies))
        return;
    *cursor = next;
    if (string_to_int(next_field(&next).text, 0, FEN_MAX_COUNTER, move_number))
        *cursor = next;
}

bool fen_scan(const char **cursor, struct chess_board *board, struct text *warning,
              struct error *error)
{
    chess_prepare();
    *board = (struct chess_board){0};
    if (!read_placement(next_field(cursor).text, board, error))
        return false;
    struct label side = next_field(cursor);
    if (!string_equal_any_case(side.text, "w") && !string_equal_any_case(side.text, "b"))
        return fail(error, "the FEN needs w or b after the pieces, for the side to move");
    board->mover = string_equal_any_case(side.text, "b");
    if (!check_possible(board, error))
        return false;
    int number = 1;
    read_optional_fields(cursor, board, &number, warning);
    board->ply = 2 * (max_int(number, 1) - 1) + board->mover;
    board->key ^= chess_tables.castling_keys[board->castling];
    board->key ^= chess_tables.passant_keys[board->passant];
    if (board->mover == BLACK)
        board->key ^= chess_tables.side_key;
    return true;
}

bool fen_parse(const char *text, struct chess_board *board, struct text *warning,
               struct error *error)
{
    if (!fen_scan(&text, board, warning, error))
        return false;
    text = skip_blanks(text);
    if (*text)
        return fail(error,
                    "the FEN goes wrong at '%.20s'; after the side to move come the castling "
                    "rights, the en passant square and two counters",
                    text);
    return true;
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
    /* Fewer than a FEN has, so that one with a rank left out gets a message about that. */
    enum { FEWEST_SLASHES = 5, FEWEST_FITTING = 8 };
    struct label first = next_field(&text);
    int slashes = 0;
    for (const char *at = first.text; *at; at++)
        slashes += *at == '/';
    size_t fitting = strspn(first.text, "/0123456789PNBRQKpnbrqk");
    return slashes >= FEWEST_SLASHES && fitting >= FEWEST_FITTING;
}

static void write_rank(const struct chess_board *board, int rank, struct text *out)
{
    int empty = 0;
    for (int file = 0; file < SIDE_OF_BOARD; file++) {
        int piece = board->pieces[file + SIDE_OF_BOARD * rank];
        if (!piece) {
            empty++;
            continue;
        }
        if (empty)
            text_add_int(out, empty);
        empty = 0;
        text_add_char(out, CHESS_LETTERS[piece]);
    }
    if (empty)
        text_add_int(out, empty);
}

void fen_write(const struct chess_board *board, bool counters, struct text *out)
{
    for (int rank = SIDE_OF_BOARD - 1; rank >= 0; rank--) {
        write_rank(board, rank, out);
        if (rank)
            text_add_char(out, '/');
    }
    text_add(out, board->mover == BLACK ? " b " : " w ");
    for (int right = 0; right < CASTLING_RIGHTS; right++)
        if (board->castling >> right & 1)
            text_add_char(out, castling_letters[right]);
    if (!board->castling)
        text_add_char(out, '-');
    text_printf(out, " %s", board->crossed ? square_name(board->crossed).text : "-");
    if (counters)
        text_printf(out, " %d %d", board->quiet_plies, board->ply / 2 + 1);
}

/* Moves past an operand, which is in quotes or lasts to a semicolon. */
static struct label next_operand(const char **cursor)
{
    const char *start = skip_blanks(*cursor);
    if (*start == '"') {
        int length = (int)strcspn(++start, "\"");
        *cursor = start + length + (start[length] == '"');
        return label_printf("%.*s", length, start);
    }
    int length = (int)strcspn(start, ";\n");
    *cursor = start + length;
    while (length && is_blank(start[length - 1]))
        length--;
    return label_printf("%.*s", length, start);
}

struct label epd_operand(const char *operations, const char *opcode)
{
    while (*(operations += strspn(operations, " \t\n;"))) {
        struct label name = next_field(&operations);
        struct label operand = next_operand(&operations);
        if (string_equal(name.text, opcode))
            return operand;
    }
    return (struct label){""};
}
