/* The syntax of PBN: splits a file into records of tags, whatever they mean. */
#ifndef KIBITZER_ENGINE_BRIDGE_FORMAT_PBN_SCAN_H
#define KIBITZER_ENGINE_BRIDGE_FORMAT_PBN_SCAN_H

#include "engine/bridge/format/reader.h"

#define PBN_MANDATORY_TAGS                                                                         \
    "Event|Site|Date|Board|West|North|East|South|Dealer|Vulnerable|Deal|Scoring|Declarer|"         \
    "Contract|Result"

/* Fills in the board's tags and header. A table keeps one line for each line of the file from its
 * tag on, blank or not, so that a fault in it can be placed. Where a comment stood among calls or
 * cards, the table has {START,LENGTH,BEGAN_LINE}, which finds it in the tag's afterword. */
enum read_status pbn_scan_record(struct board_reader *reader, struct board *board,
                                 struct error *error);

/* Strings, from and to their opening quote. The scan is false if the quote is not closed. */
bool pbn_scan_string(const char **cursor, struct text *value);
void pbn_add_string(struct text *out, const char *value);

#endif
