/* PBN's Auction and Play sections. After a failure the reader's error_line is the token's. */
#ifndef KIBITZER_ENGINE_BRIDGE_FORMAT_PBN_SECTIONS_H
#define KIBITZER_ENGINE_BRIDGE_FORMAT_PBN_SECTIONS_H

#include "engine/bridge/format/reader.h"

bool pbn_read_auction(struct board_reader *reader, struct board *board, struct tag *tag,
                      struct error *error);
/* Needs the board's deal and contract. */
bool pbn_read_play(struct board_reader *reader, struct board *board, struct tag *tag,
                   struct error *error);

#endif
