/* What a record says about one call or card: its marks, note and comments. */
#include "base/names.h"
#include "base/numbers.h"
#include "engine/bridge/board.h"

#include <string.h>

/* Numbers 1 to 6 on a call, and 7 to 12 on a card. */
#define SUFFIXES "!|?|!!|??|!?|?!"
enum { SUFFIX_COUNT = 6 };

static int first_suffix(const struct remark *remark)
{
    return remark->on_card ? 1 + SUFFIX_COUNT : 1;
}

void remark_add_mark(struct remark *remark, const char *mark)
{
    int suffix = choice_index(SUFFIXES, label_printf("%.2s", mark).text);
    int nag = first_suffix(remark) + suffix;
    if (suffix >= 0 || string_to_int(mark + 1, 0, NAG_COUNT - 1, &nag))
        remark->nags[nag / 64] |= UINT64_C(1) << nag % 64;
}

void remark_spell_marks(struct text *out, const struct remark *remark, bool as_numbers)
{
    for (int word = 0; word < NAG_COUNT / 64; word++) {
        for (uint64_t bits = remark->nags[word]; bits; bits &= bits - 1) {
            int nag = 64 * word + lowest_bit(bits);
            int suffix = nag - first_suffix(remark);
            if (!as_numbers && suffix >= 0 && suffix < SUFFIX_COUNT)
                text_add(out, choice_name(SUFFIXES, suffix).text);
            else
                text_printf(out, " $%d", nag);
        }
    }
}

void remark_say(struct text *out, const struct remark *remark, bool with_note)
{
    static const char *const irregularities[] = {
        "an insufficient bid", "skipped by a call out of turn", "a revoke", "a lead out of turn"};
    if (!remark)
        return;
    int irregularity = letter_index("ISRL", remark->irregularity);
    if (with_note && irregularity >= 0)
        text_printf(out, "(%s) ", irregularities[irregularity]);
    if (with_note && remark->note.length)
        text_printf(out, "%s ", remark->note.data);

    bool is_in_braces = false;
    const char *comments = text_string(&remark->comments);
    for (const char *at = comments; *at; at++) {
        bool opens_line_comment =
            *at == ';' && !is_in_braces && (at == comments || is_blank(at[-1]));
        is_in_braces = *at == '{' || (is_in_braces && *at != '}');
        if (!is_blank(*at) && !strchr("{}", *at) && !opens_line_comment)
            text_add_char(out, *at);
        else if (out->length && out->data[out->length - 1] != ' ')
            text_add_char(out, ' ');
    }
    text_trim_end(out);
}
