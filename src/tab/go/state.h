/* The Go tab's state, and what its files share. */
#ifndef KIBITZER_TAB_GO_STATE_H
#define KIBITZER_TAB_GO_STATE_H

#include "engine/go/knowledge.h"
#include "engine/go/position.h"
#include "tab/board/desk.h"

/* The desk's style is the overlay. */
#define OVERLAY_CHOICES "none|liberties|ownership|candidates"
enum { OVERLAY_NONE, OVERLAY_LIBERTIES, OVERLAY_OWNERSHIP, OVERLAY_CANDIDATES };

struct go {
    struct desk desk;
    const char *own_rules;    /* the text that the desk's knowledge was made from; */
    struct go_watch *watch;   /* these three are shared, and may be NULL */
    struct go_sequence *line; /* a reading, shown on the board until the position changes */
    int line_starter;
    int saved_steps; /* of a search that was being watched, until it has been run again */
};

static inline const struct go_position *position_on(const struct desk *desk)
{
    return desk->position;
}

static inline const struct go_knowledge *knowledge_on(const struct desk *desk)
{
    return desk->knowledge ? desk->knowledge : go_own_knowledge();
}

struct go_view {
    const struct go_board *board;
    char faces[GO_POINTS];  /* a character in place of a point's own, or 0 */
    char asides[GO_POINTS]; /* one to stand after it */
    int8_t inks[GO_POINTS]; /* the colour of a face */
    bool marked[GO_POINTS];
    int cursor; /* or 0, when points cannot be clicked */
    bool flipped;
};

/* Returns the width that it used. */
int go_draw_view(const struct go_view *view, struct canvas *canvas);
/* Numbers the first moves of a line, which this side starts. */
void go_view_line(struct go_view *view, const int16_t *points, int length, int side);
struct extent go_figure_of(int size);
int go_draw_board(const struct desk *desk, struct canvas *canvas);

/* The parameter POINT, or else the cursor's. */
bool go_read_point_argument(struct call *call, int *point);
#define POINT_PARAMETER(help)                                                                      \
    {                                                                                              \
        "POINT", help "; by default the one under the cursor", .optional = true                    \
    }
bool go_pick(struct call *call);
/* Replaces the user's own rules. */
bool go_learn(struct go *go, const char *text, struct error *error);

extern const struct command go_game_commands[], go_reading_commands[], go_watch_commands[],
    go_gtp_commands[];
extern const struct page go_watch_page;
extern const struct client gtp_client;

#endif
