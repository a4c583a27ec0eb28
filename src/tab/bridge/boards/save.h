/* Saving the loaded boards. */
#ifndef KIBITZER_TAB_BRIDGE_BOARDS_SAVE_H
#define KIBITZER_TAB_BRIDGE_BOARDS_SAVE_H

#include "tab/bridge/state.h"

/* Ties the boards that have just been loaded to their file; NULL if `what` is none. */
struct file_link *save_link_collection(const struct call *call, const char *what,
                                       enum board_format format);

#endif
