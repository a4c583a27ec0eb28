/* The Arimaa tab's state, and what its files share. */
#ifndef KIBITZER_TAB_ARIMAA_STATE_H
#define KIBITZER_TAB_ARIMAA_STATE_H

#include "engine/arimaa/notation.h"
#include "tab/board/desk.h"

enum { STYLE_LARGE, STYLE_SMALL };

struct arimaa {
    struct desk desk;
    arimaa_steps steps;     /* of the turn being built */
    board_move arrangement; /* of the set-up being built; 0 for the first suggestion */
    int suggestion;
};

static inline const struct arimaa_position *position_on(const struct desk *desk)
{
    return desk->position;
}

static inline bool is_setting_up(const void *state)
{
    return position_on(state)->ply < SETUP_PLIES;
}

/* The turn so far; while setting up, its board has the arrangement on it. */
struct partial_turn turn_so_far(const struct arimaa *arimaa);
bool arimaa_pick(struct call *call);
bool arimaa_play_typed(struct call *call, const char *text);

int arimaa_draw_board(const struct desk *desk, struct canvas *canvas);
void arimaa_remark(const struct desk *desk, struct text *out);

extern const struct command arimaa_turn_commands[], arimaa_position_commands[],
    arimaa_aei_commands[];
extern const struct client aei_client;

#endif
