/* Numeric annotation glyphs, and the symbols that people write for them. */
#include "base/alloc.h"
#include "engine/chess/pgn.h"

#include <stdlib.h>

static const struct {
    int nag;
    const char *symbol;
} symbols[] = {{1, "!"},   {2, "?"},   {3, "!!"},   {4, "??"},   {5, "!?"},   {6, "?!"},
               {10, "="},  {13, "∞"},  {14, "+="},  {15, "=+"},  {16, "+/-"}, {17, "-/+"},
               {18, "+-"}, {19, "-+"}, {14, "+/="}, {15, "=/+"}, {14, "⩲"},   {15, "⩱"},
               {16, "±"},  {17, "∓"},  {146, "N"}};

int pgn_nag_of(const char *symbol)
{
    for (int i = 0; i < COUNT_OF(symbols); i++)
        if (string_equal(symbol, symbols[i].symbol))
            return symbols[i].nag;
    return 0;
}

const char *pgn_nag_symbol(int nag)
{
    for (int i = 0; i < COUNT_OF(symbols); i++)
        if (nag == symbols[i].nag)
            return symbols[i].symbol;
    return NULL;
}

void pgn_add_nag(struct tree *tree, int node, int nag)
{
    char *old = alloc_string(tree_note(tree, node, NOTE_MARKS));
    char *rest = old;
    struct text marks = {0};
    bool judges = nag <= PGN_LAST_MOVE_NAG;
    int other;
    if (judges)
        text_printf(&marks, " $%d", nag);
    for (const char *word; (word = string_word(&rest)) && string_to_int(word + 1, 0, 255, &other);)
        if (other != nag && !(judges && other <= PGN_LAST_MOVE_NAG))
            text_printf(&marks, " %s", word);
    if (!judges)
        text_printf(&marks, " $%d", nag);
    tree_set_note(tree, node, NOTE_MARKS, marks.data + 1);
    text_free(&marks);
    free(old);
}
