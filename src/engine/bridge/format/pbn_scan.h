/* The syntax of PBN: splits a file into records of tags, whatever they mean. */
#ifndef BRIDGE_FORMAT_PBN_SCAN_H
#define BRIDGE_FORMAT_PBN_SCAN_H

#include "engine/bridge/format/reader.h"

/* Fills in the board's tags and header. A table keeps one line for each line of the file from its
 * tag on, blank or not, so that a fault in it can be placed. */
enum read_status pbn_scan_record(struct board_reader *reader, struct board *board,
                                 struct error *error);

/* Strings, from and to their opening quote. The scan is false if the quote is not closed. */
bool pbn_scan_string(const char **cursor, struct text *value);
void pbn_add_string(struct text *out, const char *value);

#endif
