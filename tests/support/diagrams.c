#include "support/diagrams.h"

#include <string.h>

struct go_position go_diagram(const char *rows)
{
    struct go_position position = {.rules = go_rule_sets[RULES_JAPANESE]};
    int size = (int)strcspn(rows, "/");
    uint8_t colours[GO_POINTS];
    go_clear(&position.board, size);
    FOR_EACH_POINT (&position.board, point)
        colours[point] =
            (uint8_t)letter_index("XO.", rows[(size - 1 - go_y(point)) * (size + 1) + go_x(point)]);
    go_arrange(&position.board, colours);
    return position;
}
