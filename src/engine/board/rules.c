#include "engine/board/rules.h"

#include "base/alloc.h"
#include "base/shared.h"

#include <stdlib.h>

void *rules_position_at(const struct rules *rules, const struct tree *tree, int node)
{
    void *position = shared_new(rules->position_size);
    int *path = tree_path(tree, node);
    rules->begin(position, tree);
    for (int i = 0; path[i] != node; i++)
        rules->enter(position, tree, path[i + 1]);
    free(path);
    return position;
}

void rules_name_line(const struct rules *rules, const void *position, const board_move *moves,
                     int count, struct text *out)
{
    void *later = alloc_copy(position, rules->position_size);
    for (int i = 0; i < count; i++) {
        text_printf(out, "%s%s%s", i ? " " : "", rules->number_move(later, i == 0).text,
                    rules->name_move(later, moves[i]).text);
        rules->play(later, moves[i]);
    }
    free(later);
}
