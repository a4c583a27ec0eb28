/* Saving and opening battles and runs of evolution. */
#ifndef KIBITZER_TAB_POKEMON_BATTLES_FILES_H
#define KIBITZER_TAB_POKEMON_BATTLES_FILES_H

#include "shell/call.h"

#define BATTLE_HEADING "kibitzer pokemon battle "
#define RUN_HEADING "kibitzer pokemon evolution "
enum { MAX_SAVED_BYTES = 16 << 20 };

bool duel_save(struct call *call);
bool evolve_save(struct call *call);
bool battles_is_saved_file(const char *text);
/* `path` is the argument that gave the text, and `name` what errors call it. */
bool battles_load_saved(struct call *call, const char *path, const char *name, char *text);
/* Insists on one of the two headings. */
bool battles_open_saved(struct call *call, const char *path, const char *heading);

#endif
