/* The part of saving that changes some records of an existing file, and copies the rest. */
#ifndef KIBITZER_SHELL_FILES_SPLICE_H
#define KIBITZER_SHELL_FILES_SPLICE_H

#include "shell/files/save.h"

/* Lists a file's records, in the character set that the user chose for `saving`'s file. Returns the
 * source, still open, or NULL. */
struct source *splice_survey(struct call *call, const struct saving *saving, const char *path,
                             struct record_list *list);
/* The place in the list of each of the link's records, or -1; for the caller to free. */
int *splice_match(const struct file_link *link, const struct record_list *list);
/* Saves into the file, and brings the link up to date. */
bool splice_records(struct call *call, const struct saving *saving, struct file_link *link);
/* Has the work's record written, labelled with the file's character set where that is true. */
bool splice_write_record(struct call *call, const struct saving *saving,
                         struct record_request *request, struct text *out);

#endif
