/* A file of games. Only its name is kept, and it is read again whenever another game is wanted. */
#ifndef TAB_BOARD_LIBRARY_H
#define TAB_BOARD_LIBRARY_H

#include "tab/board/desk.h"

/* A shared block. */
struct library {
    struct label name;
    char *path; /* or */
    char *text; /* for what was pasted or piped */
    int count;
};

/* Takes the path or the text. */
struct library *library_new(const char *name, char *path, char *text);
/* From a command's argument: a file, - or a game's text. Its games are not counted yet. */
struct library *library_open(struct call *call, const char *what);

/* Reads games one after another. */
struct game_reader {
    const struct rules *rules;
    struct source *source;
    struct record record;
    int index; /* of the game in hand, from 0 */
};

bool game_reader_open(struct game_reader *reader, struct call *call, const struct library *library);
/* For one pass over a command's argument, which may then be a pipe of any length. */
bool game_reader_stream(struct game_reader *reader, struct call *call, const char *what);
/* Takes the next game's text, without reading its moves. */
bool game_reader_next(struct game_reader *reader, struct task *task);
/* The game in hand, or NULL with an error that names the place. Warnings go to the report. */
struct tree *game_reader_parse(struct game_reader *reader, struct report *report,
                               struct error *error);
/* The next good game of this shard, or NULL at the end. Bad ones are reported. */
struct tree *game_reader_next_good(struct game_reader *reader, struct call *call);
/* False, with the reason, if reading stopped before the end. */
bool game_reader_close(struct game_reader *reader, struct error *error);

#endif
