/* The card diagram of a bridge column: four hands round a table, 52 columns by 12 rows. */
#ifndef TAB_BRIDGE_DIAGRAM_H
#define TAB_BRIDGE_DIAGRAM_H

#include "tab/bridge/state.h"

enum { DIAGRAM_WIDTH = 52, DIAGRAM_HEIGHT = 12 };

struct hand_view {
    card_set cards;
    card_set dealt;    /* what its points are counted from */
    card_set playable; /* by a click */
    card_set faint;    /* drawn as x */
    bool on_play;
    bool computer;
};

void diagram_draw_setting(struct canvas *canvas, int dealer, int vulnerability);
void diagram_draw_hand(struct canvas *canvas, int seat, const struct hand_view *hand);
/* The trick in progress, or the last one until the next lead. NULL draws an empty table. */
void diagram_draw_trick(struct canvas *canvas, const struct position *position);
/* Shows the end of an auction that is too long for the rows. */
void diagram_draw_auction(const struct board *board, const char *on_click, struct canvas *canvas);

#endif
