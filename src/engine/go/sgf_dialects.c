/* What servers put in the root of an SGF record that the standard does not allow. */
#include "base/alloc.h"
#include "engine/go/position.h"
#include "engine/go/sgf.h"

#include <math.h>
#include <string.h>

/* Sina and the Korean servers have their own names for some tags. Each is also a mark that is
 * empty, or 1 or 2, in the standard. */
static void rename_property(struct tree *tree, const char *theirs, const char *standard)
{
    struct sgf_property property;
    struct text value = {0};
    if (!*tree_tag(tree, standard) &&
        sgf_find(tree_note(tree, TREE_ROOT, NOTE_MARKS), theirs, &property) &&
        sgf_next_value(&property, &value) && value.length > (*theirs == 'T')) {
        tree_set_tag(tree, standard, string_trim(value.data));
        sgf_set_property(tree, TREE_ROOT, theirs, "");
    }
    text_free(&value);
}

/* Fox counts in hundredths, and its files keep that when other programs save them again. */
static bool is_in_hundredths(const char *text, bool is_from_fox)
{
    int number;
    return string_to_int(text, -9999, 9999, &number) && number && number % 25 == 0 &&
           (is_from_fox || (number >= 250 && number % 100));
}

struct label sgf_komi_text(const char *komi)
{
    return label_printf("%s%s", komi, is_in_hundredths(komi, true) ? ".0" : "");
}

/* Takes "6,5", and "6目半" for six points and a half. */
static bool read_points(const char *text, double *points)
{
    struct label number = label_printf("%.*s", (int)strspn(text, "+-0123456789.,"), text);
    const char *unit = skip_blanks(text + strlen(number.text));
    char *comma = strchr(number.text, ',');
    if (comma)
        *comma = '.';
    if (!string_to_double(number.text, -9999, 9999, points))
        return false;
    bool has_half = string_equal(unit, "目半") || string_equal(unit, "집반");
    *points += has_half ? 0.5 : 0;
    return !*unit || has_half || string_equal(unit, "目") || string_equal(unit, "집") ||
           string_starts_any_case(unit, "point");
}

static void mend_komi(struct record *record, struct tree *tree)
{
    struct label given = label_printf("%s", tree_tag(tree, "KM"));
    bool is_from_fox = string_find_any_case(tree_tag(tree, "AP"), "fox");
    double points = 0;
    bool is_number = read_points(given.text, &points);
    double written = points;
    if (is_in_hundredths(given.text, is_from_fox) && (is_from_fox || !record->is_ours))
        points /= 100;
    /* Chinese rules give it in stones, each of which is worth two points. */
    if (points > 2 && points < 4 && fmod(points, 0.5) == 0.25)
        points *= 2;

    if (*given.text && (!is_number || fabs(points) > GO_MAX_KOMI)) {
        record_warn(record, "KM[%.20s] is no komi, and counts as 0", given.text);
        return;
    }
    if (points != written)
        record_warn(record, "KM[%s] is read as a komi of %g", given.text, points);
    else if (is_from_fox && !points && !record->is_ours && string_equal(tree_tag(tree, "HA"), "0"))
        record_warn(record, "it has no komi, which Fox sometimes leaves out of an even game");
    if (points != written ||
        (is_number && !string_to_double(given.text, -GO_MAX_KOMI, GO_MAX_KOMI, &written)))
        tree_set_tag(tree, "KM", label_printf("%g", points).text);
}

void sgf_mend_dialect(struct record *record, struct tree *tree)
{
    static const char *const names[][2] = {{"KO", "KM"}, {"TE", "EV"}, {"RD", "DT"}, {"HD", "HA"}};
    for (int i = 0; i < COUNT_OF(names); i++)
        rename_property(tree, names[i][0], names[i][1]);
    mend_komi(record, tree);
}
