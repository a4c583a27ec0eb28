/* Reads the text of one game. */
#include "base/alloc.h"
#include "engine/chess/fen.h"
#include "engine/chess/notation.h"
#include "engine/chess/pgn.h"

#include <stdlib.h>
#include <string.h>

struct chess_board pgn_first_board(const struct tree *tree)
{
    struct chess_board board;
    struct error error;
    return fen_parse(tree_tag(tree, "FEN"), &board, NULL, &error) ? board : chess_start();
}

void pgn_set_first_board(struct tree *tree, const struct chess_board *board)
{
    struct text fen = {0};
    fen_write(board, true, &fen);
    tree_set_tag(tree, "SetUp", "1");
    tree_set_tag(tree, "FEN", fen.data);
    text_free(&fen);
}

struct parser {
    const char *at;
    struct record *record;
    struct tree *tree;
    struct error *error;
};

/* The line being read: a game's main one, or a variation. */
struct branch {
    int node;
    struct chess_board board, before;
    bool has_move;
    struct text comment, marks; /* gathered for the latest move, or to go before the first */
};

static bool read_tag(struct parser *parser, struct chess_board *first_board)
{
    const char *start = skip_blanks(parser->at + 1);
    const char *at = start + strcspn(start, " \t\n\"]");
    struct label name = label_printf("%.*s", (int)(at - start), start);
    struct text value = {0};
    at += strspn(at, " \t");
    if (!*name.text || *at != '"')
        return fail(parser->error, "a tag is written [Name \"value\"]");
    at = pgn_scan_value(at + 1, &value);
    bool fits = parser->tree->tag_count < PGN_MAX_TAGS || parser->record->is_ours;
    if (*at == '"' && fits) {
        tree_set_tag(parser->tree, name.text, text_string(&value));
        parser->at = strchr(at, ']') + 1;
    }
    text_free(&value);
    if (!fits)
        return fail(parser->error, "the game is past the limit of %d tags", PGN_MAX_TAGS);
    if (*at != '"')
        return fail(parser->error, "the tag %s is not closed", name.text);
    return !string_same(name.text, "FEN") || fen_parse(tree_tag(parser->tree, "FEN"), first_board,
                                                       &parser->record->warning, parser->error);
}

/* Line ends and runs of blanks become one space, as writers wrap lines freely. */
static bool read_comment(struct parser *parser, struct text *comment)
{
    bool braced = *parser->at == '{';
    const char *end = parser->at + strcspn(parser->at, braced ? "}" : "\n");
    if (braced && !*end)
        return fail(parser->error, "a comment is not closed");
    for (const char *at = parser->at + 1; (at = skip_blanks(at)) < end;) {
        const char *word = at;
        while (at < end && !is_blank(*at))
            at++;
        text_separate(comment, " ");
        text_add_bytes(comment, word, (size_t)(at - word));
    }
    parser->at = end + braced;
    return true;
}

/* Gives the latest move what has been gathered since. */
static void attach_notes(struct parser *parser, struct branch *branch)
{
    if (branch->comment.length)
        tree_set_note(parser->tree, branch->node, NOTE_COMMENT, branch->comment.data);
    if (branch->marks.length)
        tree_set_note(parser->tree, branch->node, NOTE_MARKS, branch->marks.data);
    text_truncate(&branch->comment, 0);
    text_truncate(&branch->marks, 0);
}

static void add_nag(struct branch *branch, int nag)
{
    text_separate(&branch->marks, " ");
    text_printf(&branch->marks, "$%d", nag);
}

static bool read_move(struct parser *parser, struct branch *branch, const char *word, int nesting)
{
    chess_move move;
    if (!chess_read_move(&branch->board, word, &move, parser->error))
        return false;
    int node = tree_add(parser->tree, branch->node, move);
    if (node == NO_NODE)
        return fail(parser->error, "the game is past the limit of %d moves", TREE_MAX_NODES);
    if (nesting && !branch->has_move) {
        tree_set_note(parser->tree, node, NOTE_PREFACE, text_string(&branch->comment));
        text_truncate(&branch->comment, 0);
    } else {
        attach_notes(parser, branch);
    }
    branch->node = node;
    branch->before = branch->board;
    branch->has_move = true;
    chess_play(&branch->board, move);
    int nag = strpbrk(word, "!?") ? pgn_nag_of(strpbrk(word, "!?")) : 0;
    if (nag)
        add_nag(branch, nag);
    return true;
}

/* In its standard form, if the text starts with a result. A * replaces nothing. */
static void set_result(struct tree *tree, const char *text)
{
    int length = pgn_result_length(text);
    if (length && (*text != '*' || !*tree_tag(tree, "Result")))
        tree_set_tag(tree, "Result",
                     length > 3 || text[1] == '/' ? "1/2-1/2"
                                                  : label_printf("%.*s", length, text).text);
}

static bool read_word(struct parser *parser, struct branch *branch, int nesting)
{
    const char *start = parser->at;
    int result = pgn_result_length(start);
    size_t digits = strspn(start, "0123456789");
    if (result) {
        if (!nesting)
            set_result(parser->tree, start);
        parser->at += result;
        return true;
    }
    if (*start == '.' || (digits && *start != '0') || string_starts(start, "…")) {
        parser->at += digits ? digits : *start == '.' ? 1 : strlen("…");
        return true;
    }
    size_t length = 1 + strcspn(start + 1, " \t\n{}();$");
    struct label word = {""};
    memcpy(word.text, start, length < sizeof word.text ? length : sizeof word.text - 1);
    int nag = is_letter(*start) && length > 1 ? 0 : pgn_nag_of(word.text);
    if (*start == '$' && !string_to_int(word.text + 1, 0, 255, &nag))
        return fail(parser->error, "%.20s is not a NAG; they run from $0 to $255", word.text);
    if (nag || *start == '$')
        add_nag(branch, nag);
    else if (!string_same(word.text, "e.p.") && !read_move(parser, branch, word.text, nesting))
        return false;
    parser->at += length;
    return true;
}

static bool read_branch(struct parser *parser, int node, const struct chess_board *board,
                        int nesting);

static bool read_variation(struct parser *parser, const struct branch *branch, int nesting)
{
    if (!branch->has_move)
        return fail(parser->error, "a variation comes before any move that it could replace");
    if (nesting == PGN_MAX_NESTING * (parser->record->is_ours ? 10 : 1))
        return fail(parser->error, "variations are nested past the limit of %d", PGN_MAX_NESTING);
    parser->at++;
    if (!read_branch(parser, parser->tree->nodes[branch->node].parent, &branch->before,
                     nesting + 1))
        return false;
    if (*parser->at != ')')
        return fail(parser->error, "a variation is not closed");
    parser->at++;
    return true;
}

static bool read_branch(struct parser *parser, int node, const struct chess_board *board,
                        int nesting)
{
    struct branch branch = {.node = node, .board = *board};
    bool good = true;
    while (good && *(parser->at = skip_blanks(parser->at)) && *parser->at != ')') {
        if (*parser->at == '%' &&
            (parser->at == parser->record->text.data || parser->at[-1] == '\n'))
            parser->at += strcspn(parser->at, "\n");
        else if (*parser->at == '{' || *parser->at == ';')
            good = read_comment(parser, &branch.comment);
        else if (*parser->at == '(')
            good = read_variation(parser, &branch, nesting);
        else if (*parser->at == '[' && !nesting && !branch.has_move)
            good = read_tag(parser, &branch.board);
        else
            good = read_word(parser, &branch, nesting);
    }
    if (branch.has_move || !nesting)
        attach_notes(parser, &branch);
    text_free(&branch.comment);
    text_free(&branch.marks);
    return good;
}

static bool read_position(struct parser *parser)
{
    struct chess_board board;
    if (!fen_scan(&parser->at, &board, &parser->record->warning, parser->error))
        return false;
    char *rest = alloc_string(parser->at);
    const char *operations = string_trim(rest);
    pgn_set_first_board(parser->tree, &board);
    if (*operations)
        tree_set_tag(parser->tree, EPD_TAG, operations);
    if (*epd_operand(operations, "id").text)
        tree_set_tag(parser->tree, "Event", epd_operand(operations, "id").text);
    free(rest);
    return true;
}

static bool read_game(struct parser *parser)
{
    struct chess_board start = chess_start();
    bool good = read_branch(parser, TREE_ROOT, &start, 0);
    set_result(parser->tree, tree_tag(parser->tree, "Result"));
    const char *variant = tree_tag(parser->tree, "Variant");
    if (*variant && !string_find("standard, normal, chess, from position", variant))
        return fail(parser->error, "it is %.30s, and only standard chess is played here", variant);
    return good && (!*parser->at || fail(parser->error, "a bracket closes no variation"));
}

bool pgn_parse(struct record *record, struct tree *tree, struct error *error)
{
    const char *text = text_string(&record->text);
    struct parser parser = {text, record, tree, error};
    if (fen_looks_like(text) ? read_position(&parser) : read_game(&parser))
        return true;
    record->error_line = record->line;
    for (; text < parser.at && text[1]; text++)
        record->error_line += *text == '\n';
    return false;
}
