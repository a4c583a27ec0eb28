/* The file lists the present state and then earlier ones. doc/formats.md describes it. */
#include "shell/saved_undo.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "shell/fields.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_VERSION = 1, MAX_STEPS = 50, MAX_BYTES = 1 << 20 };

/* States from the present backwards. */
struct trail {
    const struct tab *tab;
    int count;
    struct snapshot states[1 + MAX_STEPS];
};

static struct trail *trail_new(const struct tab *tab)
{
    return alloc_copy(&(struct trail){tab}, sizeof(struct trail));
}

static void trail_free(void *state)
{
    struct trail *trail = state;
    while (trail->count)
        trail->tab->destroy(trail->states[--trail->count].state);
    free(trail);
}

static void trail_write(const void *state, struct text *out)
{
    const struct trail *trail = state;
    struct text saved = {0};
    for (const struct snapshot *at = trail->states; at < trail->states + trail->count; at++) {
        text_truncate(&saved, 0);
        trail->tab->save(at->state, &saved);
        if (out->length + saved.length > MAX_BYTES)
            break;
        text_printf(out, "state %d %zu %.*s\n%s", trail->tab->state_version, saved.length,
                    (int)strcspn(at->change.text, "\n"), at->change.text, text_string(&saved));
    }
    text_free(&saved);
}

static bool trail_read(struct trail *trail, const struct options *options, char *text,
                       struct error *error)
{
    const struct tab *tab = trail->tab;
    while (text && *text && trail->count < COUNT_OF(trail->states)) {
        struct fields fields = {string_split(&text, '\n'), false, error};
        bool is_state = string_equal(fields_word(&fields), "state");
        int version = fields_int(&fields, 1, tab->state_version);
        size_t length = (size_t)fields_int(&fields, 0, MAX_BYTES);
        if (!is_state || fields.spoilt || !text || strnlen(text, length) < length)
            return fail(error, "it is damaged, or a newer kibitzer wrote it");
        struct snapshot *read = &trail->states[trail->count++];
        *read = (struct snapshot){tab->create(options), label_printf("%s", fields.rest)};
        char *saved = alloc_substring(text, length);
        bool opens = tab->restore(read->state, saved, version, error);
        free(saved);
        if (!opens)
            return false;
        text += length;
    }
    return true;
}

static bool are_saved_alike(const struct tab *tab, const void *one, const void *other)
{
    struct text texts[2] = {{0}, {0}};
    tab->save(one, &texts[0]);
    tab->save(other, &texts[1]);
    bool alike = string_equal(text_string(&texts[0]), text_string(&texts[1]));
    text_free(&texts[0]);
    text_free(&texts[1]);
    return alike;
}

bool saved_undo_parse(struct workspace *workspace, const struct options *options, char *text,
                      struct error *error)
{
    const struct tab *tab = workspace->tab;
    struct trail *trail = trail_new(tab);
    bool is_whole = trail_read(trail, options, text, error);
    /* A kill, or another copy of the program, may have changed one file and not the other. */
    if (is_whole && trail->count && are_saved_alike(tab, trail->states[0].state, workspace->state))
        while (trail->count > 1)
            snapshots_push(&workspace->undo, tab, trail->states[--trail->count]);
    trail_free(trail);
    return is_whole;
}

struct reader {
    struct workspace *workspace;
    const struct options *options;
};

static bool restore(void *state, char *text, int version, struct error *error)
{
    const struct reader *reader = state;
    (void)version;
    return saved_undo_parse(reader->workspace, reader->options, text, error);
}

static struct stored_kind kind_of(const struct tab *tab)
{
    return (struct stored_kind){tab->undo_file, FILE_VERSION, trail_write, restore, trail_free};
}

void saved_undo_write(struct session *session, const struct workspace *workspace)
{
    const struct tab *tab = workspace->tab;
    if (!tab->undo_file)
        return;
    struct stored_kind kind = kind_of(tab);
    struct trail *trail = trail_new(tab);
    trail->states[trail->count++].state = tab->copy(workspace->state);
    for (int back = 1; back <= min_int(workspace->undo.count, MAX_STEPS); back++) {
        const struct snapshot *earlier = &workspace->undo.items[workspace->undo.count - back];
        trail->states[trail->count++] =
            (struct snapshot){tab->copy(earlier->state), earlier->change};
    }
    store_save(session->store, &kind, trail);
}

void saved_undo_read(struct session *session, struct workspace *workspace)
{
    struct stored_kind kind = kind_of(workspace->tab);
    if (kind.name)
        store_restore(session->store, &kind, &(struct reader){workspace, &session->options});
}
