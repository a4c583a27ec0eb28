/* A list to choose from, drawn over the page. It has the keys while it is open, and leaves nothing
 * behind. */
#ifndef KIBITZER_SHELL_POPUP_H
#define KIBITZER_SHELL_POPUP_H

#include "shell/canvas.h"
#include "shell/tab.h"

/* Starts as {0}, which is closed. */
struct popup {
    struct label title;
    struct words rows, commands; /* what each row says, and what choosing it runs */
    int cursor;
    int shown_rows; /* as last drawn */
};

void popup_open(struct popup *popup, const char *title);
void popup_add(struct popup *popup, const char *row, const char *command);
void popup_close(struct popup *popup);
bool popup_is_open(const struct popup *popup);
void popup_draw(struct popup *popup, struct canvas *canvas);

#define POPUP_ACTIONS "up|down|page-up|page-down|top|end|choose|close"
bool popup_run(struct call *call);

extern const struct binding popup_keys[];
extern const char popup_hints[];

#endif
