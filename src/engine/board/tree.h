/* The record of a board game: its moves with their variations and comments, and its tags.
 *
 * A tree is a shared block. Whoever wants to change one that others may hold calls tree_own. */
#ifndef KIBITZER_ENGINE_BOARD_TREE_H
#define KIBITZER_ENGINE_BOARD_TREE_H

#include "base/text.h"

#include <stdint.h>

/* Each game packs its moves into this. */
typedef uint64_t board_move;

enum { TREE_ROOT = 0, NO_NODE = -1, TREE_MAX_NODES = 200000 };

enum note {
    NOTE_COMMENT,
    NOTE_PREFACE, /* a comment that stands before the move */
    NOTE_MARKS,   /* whatever else the game's format says about the node, in that format */
    NOTES,
};

struct tree_node {
    board_move move;
    int parent, child, sibling; /* the first child is the main line */
    int last_child;             /* or 0 if that is not known */
    const char *notes[NOTES];   /* shared strings, or NULL */
};

struct tree_tag {
    const char *name, *value;
};

struct tree {
    struct tree_node *nodes;
    int count;
    struct tree_tag *tags;
    int tag_count;
};

struct tree *tree_new(void);
/* Lets go of the tree, and returns a copy that the caller alone holds. */
struct tree *tree_own(const struct tree *tree);

/* Adds a last child. NO_NODE when the tree is full. */
int tree_add(struct tree *tree, int parent, board_move move);
int tree_child_with(const struct tree *tree, int parent, board_move move);
/* Cuts off a node with all that follows it. */
void tree_cut(struct tree *tree, int node);
/* Makes the line to this node the main one. */
void tree_promote(struct tree *tree, int node);

int tree_depth(const struct tree *tree, int node);
/* Goes back, or on along first children, as far as it can of so many steps. */
int tree_walk(const struct tree *tree, int node, int steps);
int tree_line_end(const struct tree *tree, int node);
bool tree_on_main_line(const struct tree *tree, int node);
/* The nodes from the root to this one, tree_depth + 1 of them, for the caller to free. */
int *tree_path(const struct tree *tree, int node);

/* Never NULL. Setting an empty text removes a note or a tag. */
const char *tree_note(const struct tree *tree, int node, enum note note);
void tree_set_note(struct tree *tree, int node, enum note note, const char *text);
const char *tree_tag(const struct tree *tree, const char *name);
void tree_set_tag(struct tree *tree, const char *name, const char *value);

#endif
