/* Each old file becomes a head, as if another copy of the program had written it. So if an old copy
 * is still running somewhere, what it saves later is taken up or put aside like any other's work.
 */
#include "upgrade/upgrade.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/hash.h"
#include "shell/keeping/shelf.h"
#include "upgrade/old_text.h"

#include <stdlib.h>
#include <string.h>

static const struct old_tab {
    const char *name;
    int last_version;
    bool (*translate)(char *text, struct codec *out);
} old_tabs[] = {
    {"bridge", 2, upgrade_bridge},   {"knight", 1, upgrade_knight},
    {"pokemon", 2, upgrade_pokemon}, {"chess", 2, upgrade_chess},
    {"go", 2, upgrade_go},           {"arimaa", 1, upgrade_arimaa},
    {"matrix", 1, upgrade_matrix},   {"pandemic", 1, upgrade_pandemic},
};

bool upgrade_text(const char *tab, char *text, struct text *out)
{
    struct codec codec = {.out = out};
    for (int i = 0; i < COUNT_OF(old_tabs); i++)
        if (string_equal(old_tabs[i].name, tab))
            return old_tabs[i].translate(text, &codec) && codec_finish(&codec);
    return false;
}

/* Takes "state VERSION LENGTH CHANGE" and that much text off the front. The caller frees the text.
 */
static char *next_undo_state(char **rest, struct label *change)
{
    char *heading = string_split(rest, '\n');
    if (!string_equal(old_word(&heading), "state") || old_number(&heading) != 1)
        return NULL;
    size_t length = (size_t)old_number(&heading);
    if (!*rest || strnlen(*rest, length) < length)
        return NULL;
    *change = label_printf("%s", heading);
    *rest += length;
    return alloc_substring(*rest - length, length);
}

/* An undo file lists the tab's own state, and then the earlier ones from the latest back. */
static void translate_undo(const struct workspace *workspace, char *rest, const char *present,
                           struct snapshots *undo)
{
    struct snapshots latest_first = {0};
    struct label change;
    char *state = next_undo_state(&rest, &change);
    bool is_well = state && string_equal(state, present);
    while (is_well) {
        free(state);
        state = next_undo_state(&rest, &change);
        struct text works = {0};
        struct error ignored;
        is_well = state && upgrade_text(workspace->tab->name, state, &works);
        uint64_t name = hash_bytes(works.data, works.length);
        if (is_well && shelf_put(workspace->keeper.shelf, name, &works, true, &ignored)) {
            struct snapshot *snapshot =
                snapshot_new(workspace->tab, NULL, &(struct origins){0}, change);
            snapshot->name = name;
            snapshots_push(&latest_first, snapshot);
        }
        text_free(&works);
    }
    free(state);
    while (latest_first.count)
        snapshots_push(undo, latest_first.items[--latest_first.count]);
    snapshots_clear(&latest_first);
}

/* It stays in the folder, in case the user goes back to the old release. */
static void retire(const char *path)
{
    char *retired = string_printf("%s.0.1", path);
    rename(path, retired);
    free(retired);
}

static bool write_head(struct session *session, const struct workspace *workspace,
                       struct head *head, struct text *old)
{
    struct label undo_kind = label_printf("%s-undo", workspace->tab->name);
    char *undo_path = string_printf("%s/%s.state", store_folder(session->store), undo_kind.text);
    struct error error;
    struct sealed undo = sealed_read(undo_path, undo_kind.text, 1, &error);
    if (undo.status == SEALED_WHOLE)
        translate_undo(workspace, undo.body.data, old->data, &head->undo);

    /* If the text is not this tab's, the head will be set aside as damaged when it is read. */
    if (!upgrade_text(workspace->tab->name, old->data, &head->works))
        text_add(&head->works, "?\n");
    bool is_written = head_write(workspace->keeper.folder, head, &error);
    if (is_written)
        retire(undo_path);
    else
        session_warn(session, "the %s state of the last release was not opened: %s",
                     workspace->tab->name, error.message);
    text_free(&undo.body);
    free(undo_path);
    return is_written;
}

static void upgrade_tab(struct session *session, const struct workspace *workspace,
                        int last_version)
{
    const char *name = workspace->tab->name;
    char *path = string_printf("%s/%s.state", store_folder(session->store), name);
    struct error error;
    struct sealed old = sealed_read(path, name, last_version, &error);
    if (old.status == SEALED_WHOLE) {
        /* Two copies that start together give it the same name. */
        int64_t date = (int64_t)file_version_of(path).modified;
        struct head head = {
            .name = {hash_bytes(old.body.data, old.body.length) ^ (uint64_t)date, 1},
            .changed = date};
        if (write_head(session, workspace, &head, &old.body))
            retire(path);
        head_free(&head);
    } else if (old.status != SEALED_ABSENT) {
        char *kept = sealed_set_aside(path);
        session_warn(session, "the saved %s state was not opened: %s. It is kept as %s", name,
                     error.message, kept);
        free(kept);
    }
    text_free(&old.body);
    free(path);
}

void upgrade_state_folder(struct session *session)
{
    for (int i = 0; i < COUNT_OF(old_tabs); i++) {
        int tab = session_tab_find(session, old_tabs[i].name);
        if (tab >= 0)
            upgrade_tab(session, &session->workspaces[tab], old_tabs[i].last_version);
    }
}
