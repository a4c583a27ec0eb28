/* The boards that are loaded. They never change, so every copy of the state shares them. */
#ifndef KIBITZER_TAB_BRIDGE_BOARDS_COLLECTION_H
#define KIBITZER_TAB_BRIDGE_BOARDS_COLLECTION_H

#include "base/shared.h"
#include "engine/bridge/format/reader.h"
#include "shell/report.h"

enum { COLLECTION_MAX_BOARDS = 20000, COLLECTION_MAX_BYTES = 32 << 20 };

struct collection {
    struct label name;
    int usual_dealer, usual_vulnerability; /* that were given to boards which named none */
    struct board *boards;
    int count;
};

struct collection *collection_new(const char *name);
struct collection *collection_of_deal(const char *name, const struct deal *deal, int dealer,
                                      int vulnerability);
/* Takes the board. */
void collection_add(struct collection *collection, struct board *board);
/* Reads every board, and tells the report, if there is one, of those refused. NULL if none is good.
 */
struct collection *collection_read(struct board_reader *reader, struct report *report,
                                   struct error *error);

#endif
