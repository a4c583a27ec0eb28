#include "engine/bridge/format/pbn_sections.h"

#include <stdlib.h>
#include <string.h>

struct tokens {
    const char *cursor;
    long line;
    struct label word;
    bool irregular; /* a ^ flag has been passed */
};

static bool is_annotation(char first)
{
    return first && strchr("=$!?^", first);
}

/* Annotations are tokens of their own, even when written against their call or card. */
static bool next_token(struct tokens *tokens)
{
    for (; is_blank(*tokens->cursor); tokens->cursor++)
        tokens->line += *tokens->cursor == '\n';
    const char *start = tokens->cursor;
    size_t length = *start != '\0';
    if (*start == '=' || *start == '$')
        length += strspn(start + 1, "0123456789");
    if (*start == '=')
        length += start[length] == '=';
    else if (*start == '!' || *start == '?')
        length = strspn(start, "!?");
    else if (*start == '^')
        length += is_letter(start[1]);
    else if (*start && *start != '$')
        length += strcspn(start + 1, " \t\n=$!?^*");
    tokens->cursor += length;
    tokens->word = label_printf("%.*s", length < 20 ? (int)length : 20, start);
    tokens->irregular |= *start == '^';
    return length;
}

/* A section's notes are the Note tags that follow it, up to the next section. */
static struct tag *find_note(const struct board *board, struct tag *section, long number)
{
    for (struct tag *tag = section + 1; tag < board->tags.tags + board->tags.count; tag++) {
        char *colon;
        if (string_same(tag->name, "Note") && strtol(tag->value, &colon, 10) == number &&
            *colon == ':')
            return tag;
    }
    return NULL;
}

static void annotate(struct board *board, struct tag *section, bool on_card, int index,
                     const char *word)
{
    if (index < 0 || *word == '^')
        return;
    if (*word != '=') {
        struct text *marks = &board_add_remark(board, on_card, index)->marks;
        text_printf(marks, "%s%s", *word == '$' || marks->length ? " " : "", word);
        return;
    }
    struct tag *note = find_note(board, section, strtol(word + 1, NULL, 10));
    if (!note)
        return;
    struct text *said = &board_add_remark(board, on_card, index)->note;
    if (said->length < BOARD_MAX_BYTES / MAX_CALLS) {
        text_separate(said, "; ");
        text_add(said, skip_blanks(strchr(note->value, ':') + 1));
    }
    note->line = 0; /* marks it as used */
}

/* What cannot be replayed is kept as a comment. */
static bool keep_as_comment(struct tag *section, const char *why)
{
    text_printf(&section->comments, "{%s, as recorded from %s:", why, section->value);
    for (const char *cursor = text_string(&section->table); *cursor; cursor++)
        if (*cursor != '}')
            text_add_char(&section->comments, *cursor);
    text_add(&section->comments, "}\n");
    return true;
}

static bool is_cut_short(const struct board_reader *reader, const struct tokens *tokens)
{
    return !*tokens->word.text && source_ended_abruptly(reader->source) &&
           tokens->line == source_line_number(reader->source);
}

static bool add_call(struct auction *auction, const char *word, struct error *error)
{
    const char *rest = word;
    bool all_pass = string_same(word, "AP");
    int call = all_pass ? CALL_PASS : call_scan(&rest);
    if (call < 0 || (*rest && !all_pass))
        return fail(error, "'%s' is not a call; expected one like 1NT, Pass, X or XX", word);
    if (call != CALL_PASS)
        return auction_add(auction, call, error);
    for (bool again = true; again && !auction_is_over(auction); again = all_pass)
        auction_add(auction, CALL_PASS, error);
    return true;
}

bool pbn_read_auction(struct board_reader *reader, struct board *board, struct tag *section,
                      struct error *error)
{
    struct tokens tokens = {.cursor = text_string(&section->table), .line = section->line};
    struct auction *auction = &board->auction;
    int first = seat_parse(section->value);
    if (first >= 0)
        auction->dealer = first;
    while (next_token(&tokens) && !strchr("*+", *tokens.word.text)) {
        const char *word = tokens.word.text;
        reader->error_line = tokens.line;
        if (is_annotation(*word))
            annotate(board, section, false, auction->count - 1, word);
        else if (*word == '-')
            auction->dealer = seat_after(auction->dealer, auction->count == 0);
        else if (!add_call(auction, word, error))
            return tokens.irregular && keep_as_comment(section, "An irregular auction");
    }
    if (auction->count && !auction_is_over(auction) && is_cut_short(reader, &tokens))
        return fail(error, "the file is cut short in the auction, after %s",
                    call_code(auction->calls[auction->count - 1]).text);
    return true;
}

/* A place in the play's grid, whose columns are seats and not the order of play. */
struct cell {
    int card;
    struct tokens after;
};

static bool read_grid(struct board_reader *reader, struct tokens *tokens,
                      struct cell grid[PACK_SIZE], int *count, struct error *error)
{
    while (next_token(tokens) && !strchr("*+", *tokens->word.text)) {
        const char *word = tokens->word.text;
        int card = card_parse(word);
        reader->error_line = tokens->line;
        if (is_annotation(*word) || (*word == '-' && *count == PACK_SIZE))
            continue;
        if (card == NO_CARD && *word != '-')
            return fail(error, "'%s' is not a card; expected one like SA or HT%s", word,
                        source_ended_abruptly(reader->source) ? ", or the file is cut short" : "");
        if (*count == PACK_SIZE)
            return fail(error, "%s is played after all 52 cards", word);
        grid[(*count)++] = (struct cell){card, *tokens};
    }
    return true;
}

/* Some archives write a trick in another order. The deal shows whose each card is, so the column
 * matters only where the row has none of the mover's. */
static int find_cell(const struct cell *grid, int count, int row, int column, card_set hand)
{
    int found = SEATS * row + column;
    if (found < count && grid[found].card != NO_CARD && (hand & card_bit(grid[found].card)))
        return found;
    for (int at = SEATS * row; at < SEATS * (row + 1) && at < count; at++)
        if (grid[at].card != NO_CARD && (hand & card_bit(grid[at].card)))
            found = at;
    return found;
}

bool pbn_read_play(struct board_reader *reader, struct board *board, struct tag *section,
                   struct error *error)
{
    struct tokens tokens = {.cursor = text_string(&section->table), .line = section->line};
    struct cell grid[PACK_SIZE];
    int count = 0;
    if (!read_grid(reader, &tokens, grid, &count, error))
        return false;
    int known = 0;
    for (int i = 0; i < count; i++)
        known += grid[i].card != NO_CARD;
    if (!known)
        return true;
    if (board->outcome != BOARD_CONTRACT)
        return fail(error, "cards are played, but there is no contract and declarer");
    if (count < SEATS * deal_size(&board->deal) && is_cut_short(reader, &tokens))
        return fail(error, "the file is cut short in the play, after %s",
                    grid[count - 1].after.word.text);

    struct position position = board_start(board);
    int first = seat_parse(section->value);
    first = first < 0 ? position.leader : first;
    while (board->play.count < known) {
        int trick = board->play.count / SEATS;
        int mover = position_mover(&position);
        int at = find_cell(grid, count, trick, (mover - first) & 3, position.deal.hands[mover]);
        if (at >= count || grid[at].card == NO_CARD)
            return keep_as_comment(section, "Play with a gap in it");
        struct tokens after = grid[at].after;
        reader->error_line = after.line;
        if (!position_check(&position, grid[at].card, error))
            return tokens.irregular ? keep_as_comment(section, "Irregular play")
                                    : fail_at(error, "trick %d", trick + 1);
        while (next_token(&after) && is_annotation(*after.word.text))
            annotate(board, section, true, board->play.count, after.word.text);
        card_line_add(&board->play, grid[at].card);
        position_play(&position, grid[at].card);
    }
    return true;
}
