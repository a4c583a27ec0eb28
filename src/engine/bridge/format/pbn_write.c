#include "base/alloc.h"
#include "engine/bridge/format/pbn_scan.h"
#include "engine/bridge/format/writer.h"
#include "engine/bridge/par.h"

#include <string.h>

#define EOL "\r\n"

static const char *const mandatory[] = {"Event", "Site",    "Date",     "Board",    "West",
                                        "North", "East",    "South",    "Dealer",   "Vulnerable",
                                        "Deal",  "Scoring", "Declarer", "Contract", "Result"};

void pbn_write_header(const char *encoding, struct text *out)
{
    text_add(out, "% PBN 2.1" EOL "% EXPORT" EOL);
    if (*encoding)
        text_printf(out, "%%Content-type: text/x-pbn; charset=%s" EOL, encoding);
}

/* A blank line would end the board, so a table has none. */
static void write_lines(struct text *out, const struct text *lines, bool keep_blank)
{
    for (const char *line = text_string(lines); *line;) {
        size_t length = strcspn(line, "\n");
        if (keep_blank || skip_blanks(line) < line + length)
            text_printf(out, "%.*s" EOL, (int)length, line);
        line += length + (line[length] != '\0');
    }
}

static void write_pair(struct text *out, const char *name, const char *value)
{
    struct text plain = {0};
    /* PBN cannot escape the marks by which a value is inherited, but a blank disarms them. */
    text_printf(&plain, "%s%s", string_equal(value, "#") || string_starts(value, "##") ? " " : "",
                value);
    text_printf(out, "[%s ", name);
    pbn_add_string(out, text_string(&plain));
    text_free(&plain);
    text_add(out, "]" EOL);
}

static void write_tag(struct text *out, const char *name, const char *value, const struct tag *kept)
{
    write_pair(out, name, value);
    if (kept) {
        write_lines(out, &kept->table, false);
        write_lines(out, &kept->comments, true);
    }
}

/* The value of a tag that the board's own fields decide; false for any other tag. */
static bool derived_value(const struct board *board, const char *name, struct label *value)
{
    bool played = board->outcome == BOARD_CONTRACT;
    *value = (struct label){""};
    if (string_equal(name, "Dealer"))
        value->text[0] = seat_letter(board->auction.dealer);
    else if (string_equal(name, "Vulnerable"))
        *value = label_printf("%s", vulnerability_name(board->vulnerability));
    else if (string_equal(name, "Deal"))
        *value = deal_code(&board->deal, board->auction.dealer);
    else if (string_equal(name, "Declarer") && played)
        value->text[0] = seat_letter(board->contract.declarer);
    else if (string_equal(name, "Contract") && board->outcome != BOARD_UNBID)
        *value = played ? contract_code(&board->contract) : label_printf("Pass");
    else if (string_equal(name, "Result") && played && board->result >= 0)
        *value = label_printf("%d", board->result);
    else
        return played && string_equal(name, "Result");
    return true;
}

struct section {
    struct text *out;
    const struct board *board;
    bool of_cards;
    struct text notes;
    int note_count;
};

static void write_token(struct section *section, const char *token, int index, bool ends_row)
{
    const struct remark *remark = board_remark(section->board, section->of_cards, index);
    text_printf(section->out, "%s%s", token, remark ? text_string(&remark->marks) : "");
    if (remark && remark->note.length) {
        struct text note = {0};
        text_printf(section->out, " =%d=", ++section->note_count);
        text_printf(&note, "%d:%s", section->note_count, remark->note.data);
        write_pair(&section->notes, "Note", note.data);
        text_free(&note);
    }
    text_add(section->out, ends_row ? EOL : " ");
}

static void write_calls(struct section *section)
{
    const struct auction *auction = &section->board->auction;
    for (int i = 0; i < auction->count; i++)
        write_token(section, call_code(auction->calls[i]).text, i,
                    i % SEATS == 3 || i + 1 == auction->count);
    if (!auction_is_over(auction))
        text_add(section->out, "*" EOL);
}

static void write_cards(struct section *section)
{
    const struct card_line *play = &section->board->play;
    struct position position = board_start(section->board);
    int first = position.leader;
    for (int start = 0; start < play->count; start += SEATS) {
        for (int column = 0; column < SEATS; column++) {
            int at = start + ((first + column - position.leader) & 3);
            write_token(section, at < play->count ? card_code(play->cards[at]).text : "-", at,
                        column == 3);
        }
        for (int at = start; at < start + SEATS && at < play->count; at++)
            position_play(&position, play->cards[at]);
    }
    if (play->count < PACK_SIZE)
        text_add(section->out, "*" EOL);
}

static void write_section(struct text *out, const struct board *board, bool of_cards)
{
    const char *name = of_cards ? "Play" : "Auction";
    const struct tag *kept = tags_find(&board->tags, name);
    bool is_ending = board->outcome == BOARD_CONTRACT && !board->contract.level;
    struct section section = {.out = out, .board = board, .of_cards = of_cards};
    if (of_cards ? board->play.count || is_ending : board->auction.count) {
        int first = of_cards ? seat_after(board->contract.declarer, 1) : board->auction.dealer;
        write_pair(out, name, seat_code(first));
        (of_cards ? write_cards : write_calls)(&section);
    }
    text_add(out, text_string(&section.notes));
    text_free(&section.notes);
    if (kept)
        write_lines(out, &kept->comments, true);
}

static bool is_supplemental(const char *name)
{
    for (int i = 0; i < COUNT_OF(mandatory); i++)
        if (string_same(name, mandatory[i]))
            return false;
    return !string_same(name, "Auction") && !string_same(name, "Play");
}

static void write_supplemental(struct text *out, const struct board *board, bool tables)
{
    for (int i = 0; i < board->tags.count; i++) {
        const struct tag *tag = &board->tags.tags[i];
        if (is_supplemental(tag->name) && string_ends(tag->name, "Table") == tables)
            write_tag(out, tag->name, tag->value, tag);
    }
}

void pbn_write_record(struct text *out, const struct board *board)
{
    for (int i = 0; i < COUNT_OF(mandatory); i++) {
        const struct tag *kept = tags_find(&board->tags, mandatory[i]);
        struct label value;
        bool derived = derived_value(board, mandatory[i], &value);
        write_tag(out, mandatory[i], derived || !kept ? value.text : kept->value, kept);
    }
    write_supplemental(out, board, false);
    write_section(out, board, false);
    write_section(out, board, true);
    write_supplemental(out, board, true);
    text_add(out, EOL);
}

void pbn_write_board(struct text *out, const struct board *board)
{
    write_lines(out, &board->header, false);
    pbn_write_record(out, board);
}

void pbn_set_analysis(struct board *board, const struct trick_table *table)
{
    static const int seats[] = {NORTH, SOUTH, EAST, WEST};
    struct text digits = {0};
    struct text rows = {0};
    for (int i = 0; i < SEATS * STRAINS; i++) {
        int seat = seats[i / STRAINS];
        int strain = (i + NOTRUMP) % STRAINS;
        text_printf(&digits, "%x", (unsigned)table->tricks[strain][seat]);
        text_printf(&rows, "%c %2s %2d\n", seat_letter(seat), strain_code(strain),
                    table->tricks[strain][seat]);
    }
    tags_set(&board->tags, "DoubleDummyTricks", digits.data);
    struct tag *tag =
        tags_set(&board->tags, "OptimumResultTable", "Declarer;Denomination\\2R;Result\\2R");
    text_free(&tag->table);
    tag->table = rows;
    text_truncate(&digits, 0);
    if (deal_size(&board->deal) == HAND_SIZE) {
        struct par par = par_find(table, board->auction.dealer, board->vulnerability);
        for (int i = 0; i < par.count; i++) {
            text_separate(&digits, "; ");
            text_add(&digits, par_contract_code(&par.contracts[i]).text);
        }
        tags_set(&board->tags, "OptimumScore", label_printf("NS %d", par.score).text);
        tags_set(&board->tags, "ParContract", par.count ? digits.data : "Pass");
    }
    text_free(&digits);
}
