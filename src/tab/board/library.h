/* A file of games. Only its name and a few places in it are kept, and a game is read from it when
 * it is wanted. */
#ifndef KIBITZER_TAB_BOARD_LIBRARY_H
#define KIBITZER_TAB_BOARD_LIBRARY_H

#include "base/file.h"
#include "engine/board/rules.h"
#include "tab/board/desk.h"

/* A shared block. */
struct library {
    struct label name;
    char *path; /* or */
    char *text; /* for what was pasted or piped */
    int count;

    /* Where every so many games start, which holds while the file and its set are the same. */
    struct source_place *bookmarks;
    int bookmark_count;
    struct file_version version;
    struct label encoding;
};

/* From a command's argument: a file, - or a game's text. Its games are not counted yet. */
struct library *library_open(struct call *call, const char *what);
/* The same file or text, with its games not counted. */
struct library *library_reopen(const struct library *library);
part_description library_describe;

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
/* For a source that the caller has opened, which may be NULL. */
bool game_reader_begin(struct game_reader *reader, const struct call *call, struct source *source);
/* Takes the next game's text, without reading its moves. */
bool game_reader_next(struct game_reader *reader, struct task *task);
/* The same, for a library that is being counted. */
bool game_reader_count(struct game_reader *reader, struct library *library, struct task *task);
/* Whether the library's count and bookmarks are true of what the reader has opened. */
bool game_reader_agrees(const struct game_reader *reader, const struct library *library);
/* Takes that game's text, by way of the nearest bookmark. */
bool game_reader_go_to(struct game_reader *reader, const struct library *library, int index,
                       struct task *task);
/* The game in hand, or NULL with an error that names the place. Warnings go to the report. */
struct tree *game_reader_parse(struct game_reader *reader, struct report *report,
                               struct error *error);
/* The next good game of this shard, or NULL at the end. Bad ones are reported. */
struct tree *game_reader_next_good(struct game_reader *reader, struct call *call);
/* False, with the reason, if reading stopped before the end or found no game. */
bool game_reader_check(const struct game_reader *reader, struct error *error);
/* The same, and closes the source. */
bool game_reader_close(struct game_reader *reader, struct error *error);

#endif
