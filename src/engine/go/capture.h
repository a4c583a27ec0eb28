/* Whether a block can be captured, by ladder, net or sacrifice. Besides the block's liberties it
 * tries only what the rules recommend, the usual replies to the last move first. */
#ifndef KIBITZER_ENGINE_GO_CAPTURE_H
#define KIBITZER_ENGINE_GO_CAPTURE_H

#include "base/task.h"
#include "engine/go/knowledge.h"
#include "engine/go/ladder.h"

/* With so many liberties a block has got away. */
enum { CAPTURE_SAFE_LIBERTIES = 5 };

/* `line` starts with the move that decides it, if there is one. A ko counts as an escape. */
bool go_read_capture(const struct go_board *board, int stone, int first_side,
                     const struct go_knowledge *knowledge, const struct task *task,
                     struct go_sequence *line);

#endif
