/* What ties a piece of work to the records of a file, so that it can be saved back there. */
#ifndef KIBITZER_SHELL_FILES_LINK_H
#define KIBITZER_SHELL_FILES_LINK_H

#include "shell/codec.h"

/* How one of the work's records stands in the file. */
struct linked_record {
    uint64_t
        stamp; /* a hash of its content there, by which it is recognised; 0 if it is not there */
    uint64_t written; /* a hash of the text that was last saved; 0 while it is as it was opened */
    int place;        /* among the file's records, which decides between equal ones */
};

/* A shared block. */
struct file_link {
    char *path; /* absolute */
    struct label format;
    struct label encoding; /* that the user named, or "" */
    int count;
    struct linked_record *records;
};

/* None of its records is in the file yet. NULL unless the path leads to a regular file. */
struct file_link *file_link_new(const char *path, const char *format, const char *encoding,
                                int count);
part_description file_link_describe;

/* A stamp for a record's text. White space does not count, so line ends may be changed. */
uint64_t stamp_of_text(const char *text);

#endif
