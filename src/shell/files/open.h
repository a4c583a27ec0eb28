/* How a handler reads a file, and tells the shell where a piece of work has come from. */
#ifndef KIBITZER_SHELL_FILES_OPEN_H
#define KIBITZER_SHELL_FILES_OPEN_H

#include "shell/call.h"

/* Opens a file, or standard input for "-", in the character set that the user has chosen for it.
 * The shell reports any bytes that did not fit, once the source has been closed. */
struct source *call_open(struct call *call, const char *path);
/* That choice, or "": --encoding, or else what was chosen for the same file before. */
struct label call_encoding_for(const struct call *call, const char *path);
/* For a file that has been written afresh, in UTF-8. */
void call_forget_encoding(const struct call *call, const char *path);
/* Reads all of it, up to `limit` bytes. */
bool call_read(struct call *call, const char *path, size_t limit, struct text *text);

/* Says that the answer holds all that is in this file, so that --output may replace it. */
void call_rewrites(struct call *call, const char *path);
/* Whether --output names this file, which is "-" for standard input. */
bool call_outputs_to(const struct call *call, const char *path);

/* A handler that puts something else in the place of a piece of work calls one of the next three.
 * The shell then puts the old piece aside, unless that is in a file. */

/* The program made it, as it does a new game. */
void call_made(struct call *call, int work);
/* The user typed or pasted it. */
void call_typed(struct call *call, int work);
/* It was read from a file. This takes the link; with NULL, as from a pipe, it counts as typed. */
void call_opened(struct call *call, int work, const struct file_link *link);
/* After one of those: the old piece can be had again by going back, unless the user changed it. */
void call_moved_on(struct call *call, int work);

/* A link to a file, in the set that it was read in, for the caller to fill in. */
struct file_link *call_link(const struct call *call, const char *path, const char *format,
                            int count);
/* For a file that is all one record. It reads the file again, and calls call_opened. */
void call_opened_whole(struct call *call, int work, const char *path);

#endif
