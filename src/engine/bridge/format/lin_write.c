/* Writing a board as LIN, Bridge Base's list of key|value| pairs. */
#include "base/numbers.h"
#include "engine/bridge/format/pbn_scan.h"
#include "engine/bridge/format/reader.h"
#include "engine/bridge/format/writer.h"

#include <stdlib.h>
#include <string.h>

/* LIN has no escapes, so its separators cannot appear in text. */
static void write_text(struct text *out, const char *text, const char *separators)
{
    for (; *text; text++)
        text_add_char(out, strchr(separators, *text) ? (char)'/' : *text);
}

static void write_pair(struct text *out, const char *key, const char *value)
{
    text_printf(out, "%s|", key);
    write_text(out, value, "|");
    text_add_char(out, '|');
}

/* Writes the kept pairs that belong at or before a step, and moves past their rows. */
static void write_kept_pairs(struct text *out, const char **rows, long step)
{
    for (;;) {
        char *after;
        long its_step = strtol(*rows, &after, 10);
        if (after == *rows || its_step > step)
            return;
        struct text fields[2] = {{0}};
        const char *cursor = after;
        for (int i = 0; i < 2 && *(cursor = skip_blanks(cursor)) == '"'; i++)
            pbn_scan_string(&cursor, &fields[i]);
        if (fields[0].length == 2 &&
            board_format_of(label_printf("%s|", fields[0].data).text) == FORMAT_LIN)
            write_pair(out, fields[0].data, text_string(&fields[1]));
        text_free(&fields[0]);
        text_free(&fields[1]);
        *rows = cursor;
    }
}

static void write_setting(struct text *out, const struct board *board, const char *name)
{
    bool closed = string_equal_any_case(tags_value(&board->tags, "Room"), "Closed");
    text_printf(out, "qx|%c", closed ? 'c' : 'o');
    write_text(out, name, "|,");
    text_add(out, "|pn|");
    for (int i = 0; i < SEATS; i++) {
        write_text(out, tags_value(&board->tags, seat_name(seat_after(SOUTH, i))), "|,");
        text_add_char(out, i < 3 ? ',' : '|');
    }
    text_printf(out, "st||md|%d", 1 + ((board->auction.dealer - SOUTH) & 3));
    for (int i = 0; i < SEATS; i++) {
        for (int suit = 0; suit < SUITS; suit++)
            text_printf(out, "%s%s", strain_code(suit),
                        holding_code(board->deal.hands[seat_after(SOUTH, i)], suit).text);
        text_add_char(out, i < 3 ? ',' : '|');
    }
    text_printf(out, "rh||sv|%c|", "oneb"[board->vulnerability]);
}

/* LIN has no contract but its auction's, so a board without one gets the shortest that fits. */
static struct auction auction_to_write(const struct board *board)
{
    struct contract bid;
    bool stands = auction_is_over(&board->auction) && auction_contract(&board->auction, &bid) &&
                  bid.strain == board->contract.strain && bid.declarer == board->contract.declarer;
    struct auction auction = board->auction;
    /* LIN cannot say that an insufficient bid was accepted. */
    for (int i = 0; i < board->remark_count; i++)
        if (board->remarks[i].irregularity == 'I' && !board->remarks[i].on_card)
            auction.count = min_int(auction.count, board->remarks[i].index);
    stands &= auction.count == board->auction.count;
    if (board->outcome == BOARD_CONTRACT && !stands)
        return auction_reaching(board->auction.dealer, &board->contract);
    while (board->outcome == BOARD_PASSED_OUT && auction.count < SEATS)
        auction.calls[auction.count++] = CALL_PASS;
    return auction;
}

static void write_comment(struct text *out, const struct remark *remark, bool with_note)
{
    struct text said = {0};
    remark_say(&said, remark, with_note);
    if (said.length)
        write_pair(out, "nt", said.data);
    text_free(&said);
}

static void write_call(struct text *out, int call, const struct remark *remark, bool is_unalerted)
{
    const char *note = remark ? text_string(&remark->note) : "";
    if (call >= BIDS)
        text_printf(out, "mb|%c", "pdr"[call - BIDS]);
    else
        text_printf(out, "mb|%.2s", call_code(call).text);
    text_add(out, *note && !is_unalerted ? "!|" : "|");
    if (*note && (is_unalerted || !string_equal(note, ALERT_NOTE)))
        write_pair(out, "an", note);
    write_comment(out, remark, false);
}

void lin_write_board(struct text *out, const struct board *board, long number)
{
    const struct tag *table = tags_find(&board->tags, LIN_TABLE);
    const char *rows = table ? text_string(&table->table) : "";
    struct label name =
        *board_name(board) ? label_printf("%s", board_name(board)) : label_printf("%ld", number);
    bool has_title = strstr(rows, " \"ah\" \""); /* A second would begin another board. */
    write_kept_pairs(out, &rows, -1);
    write_setting(out, board, name.text);
    if (!has_title)
        write_pair(out, "ah", label_printf("Board %s", name.text).text);

    struct auction auction = auction_to_write(board);
    bool as_recorded = auction.count == board->auction.count &&
                       memcmp(auction.calls, board->auction.calls, (size_t)auction.count) == 0;
    for (int i = 0; i < auction.count; i++) {
        write_kept_pairs(out, &rows, i);
        bool is_unalerted = string_starts_any_case(skip_blanks(rows),
                                                   label_printf("%d \"" LIN_UNALERTED, i + 1).text);
        write_call(out, auction.calls[i], as_recorded ? board_remark(board, false, i) : NULL,
                   is_unalerted);
    }
    for (int i = 0; i < board->play.count; i++) {
        const struct remark *remark = board_remark(board, true, i);
        write_kept_pairs(out, &rows, auction.count + i);
        text_printf(out, "%spc|%s|", i % SEATS ? "" : "pg||", card_code(board->play.cards[i]).text);
        write_comment(out, remark, true);
    }
    if (board->result >= 0 && board->play.count < SEATS * deal_size(&board->deal))
        text_printf(out, "mc|%d|", board->result);
    write_kept_pairs(out, &rows, MAX_CALLS + PACK_SIZE);
    text_add(out, "pg||\n");
}
