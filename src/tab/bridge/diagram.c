#include "tab/bridge/diagram.h"

#include "base/numbers.h"

enum { TABLE_X = 19, TABLE_Y = 4, MOST_SPACED_CARDS = 7 };

static const struct {
    int x, y;
} hand_places[SEATS] = {{20, 0}, {36, 4}, {20, 8}, {3, 4}},
  name_places[SEATS] = {{11, 0}, {36, 3}, {11, 8}, {3, 3}},
  card_places[SEATS] = {{6, 0}, {10, 1}, {6, 3}, {2, 1}};

void diagram_draw_setting(struct canvas *canvas, int dealer, int vulnerability)
{
    canvas_printf(canvas, 1, 0, ROLE_PLAIN, "Dlr %c", seat_letter(dealer));
    canvas_printf(canvas, 1, 1, vulnerability ? ROLE_BAD : ROLE_PLAIN, "Vul %s",
                  vulnerability_name(vulnerability));
}

static void draw_name(struct canvas *canvas, int seat, const struct hand_view *hand)
{
    struct label name = label_printf("%s %d", seat_name(seat), cards_hcp(hand->dealt));
    int x = name_places[seat].x;
    int y = name_places[seat].y;
    for (char *letter = name.text; hand->on_play && *letter; letter++)
        *letter = to_upper(*letter);
    if (hand->on_play)
        canvas_text(canvas, x - 2, y, ROLE_TITLE, ">");
    int end = canvas_text(canvas, x, y, hand->on_play ? ROLE_TITLE : ROLE_PLAIN, name.text);
    if (hand->computer)
        canvas_text(canvas, seat % 2 ? end + 1 : x, seat % 2 ? y : y + 1, ROLE_DIM, "auto");
}

void diagram_draw_hand(struct canvas *canvas, int seat, const struct hand_view *hand)
{
    draw_name(canvas, seat, hand);
    for (int suit = 0; suit < SUITS; suit++) {
        int cards[PACK_SIZE];
        int count = cards_list(cards_in_suit(hand->cards, suit), cards);
        int y = hand_places[seat].y + suit;
        int x = canvas_text(canvas, hand_places[seat].x, y, ROLE_PLAIN, strain_symbol(suit)) + 1;
        if (!count)
            canvas_text(canvas, x, y, ROLE_DIM, "-");
        for (int i = 0; i<count; i++, x += count> MOST_SPACED_CARDS ? 1 : 2) {
            bool playable = hand->playable & card_bit(cards[i]);
            bool faint = hand->faint & card_bit(cards[i]);
            canvas_printf(canvas, x, y, playable ? ROLE_TITLE : ROLE_PLAIN, "%c",
                          faint ? 'x' : rank_letter(card_rank(cards[i])));
            if (playable)
                canvas_action(canvas, x, y, 1,
                              label_printf("play %s", card_code(cards[i]).text).text);
        }
    }
}

void diagram_draw_trick(struct canvas *canvas, const struct position *position)
{
    struct canvas table = canvas_part(canvas, TABLE_X, TABLE_Y, 14, 4);
    canvas_text(&table, 0, 0, ROLE_DIM, "┌────────────┐");
    canvas_text(&table, 0, 3, ROLE_DIM, "└────────────┘");
    canvas_vertical(&table, 0, 1, 2);
    canvas_vertical(&table, 13, 1, 2);
    if (!position)
        return;
    bool finished = !position->played && position->last_leader >= 0;
    for (int i = 0; i < (finished ? SEATS : position->played); i++) {
        int seat = seat_after(finished ? position->last_leader : position->leader, i);
        bool won = finished && seat == position->leader;
        canvas_printf(&table, card_places[seat].x - 1, card_places[seat].y,
                      finished ? ROLE_PLAIN : ROLE_TITLE, " %s%c",
                      card_symbol(position->trick[i]).text, won ? '*' : ' ');
    }
    if (finished)
        canvas_text(&table, 2, 2, ROLE_DIM, "last trick");
}

void diagram_draw_auction(const struct board *board, const char *on_click, struct canvas *canvas)
{
    const struct auction *auction = &board->auction;
    int offset = (auction->dealer + 1) % SEATS;
    int count = auction->count;
    bool all_pass = auction_is_over(auction) && count > SEATS;
    count -= all_pass ? 2 : 0;
    int skipped = max_int((offset + count + 3) / SEATS - (canvas->height - 1), 0);
    canvas_text(canvas, 0, 0, ROLE_TITLE, "West   North East   South");
    for (int i = 0; i < count; i++) {
        static const int columns[SEATS] = {0, 7, 13, 20};
        const struct remark *remark = board_remark(board, false, i);
        int y = 1 + (offset + i) / SEATS - skipped;
        int x = columns[(offset + i) % SEATS];
        if (y < 1)
            continue;
        if (all_pass && i == count - 1)
            canvas_text(canvas, x, y, ROLE_PLAIN, "end");
        else
            canvas_printf(canvas, x, y, ROLE_PLAIN, "%s%s", call_symbol(auction->calls[i]).text,
                          remark ? "*" : "");
    }
    if (skipped)
        canvas_text(canvas, 25, 0, ROLE_NOTICE, "…");
    for (int y = 0; y < canvas->height; y++)
        canvas_action(canvas, 0, y, canvas->width, on_click);
}
