/* Writing a tab. The screen's thread only takes copies, and the store's thread does the rest. */
#include "shell/keeping/keeper.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/shared.h"
#include "shell/keeping/shelf.h"
#include "shell/session.h"

#include <dirent.h>
#include <stdlib.h>

/* Undo and redo each keep as many of their states on the shelf as fit in this. */
static const uint64_t history_bytes = (uint64_t)256 << 20;
static const double seconds_between_sweeps = 600;

enum { MAX_FILE_BYTES = 256 << 20 };

void keeper_open(struct keeper *keeper, const char *state_folder, const char *tab_name)
{
    keeper->folder = string_printf("%s/%s", state_folder, tab_name);
    keeper->shelf = string_printf("%s/shelf", keeper->folder);
    keeper->recent = string_printf("%s/recent", keeper->folder);
    keeper->copy = origin_new_lineage();
}

void keeper_close(struct keeper *keeper)
{
    asides_clear(&keeper->asides);
    free(keeper->folder);
    free(keeper->shelf);
    free(keeper->recent);
}

struct writing {
    struct chore chore;
    const char *folder, *shelf, *recent; /* the keeper's, which outlives the store */
    struct snapshot *present;
    struct head head;
    struct asides asides;
    bool sweeps;
};

static bool shelve_stack(const char *shelf, const struct snapshots *stack, struct error *error)
{
    bool is_stored = true;
    for (int i = 0; is_stored && i < stack->count; i++) {
        struct snapshot *snapshot = stack->items[i];
        if (snapshot->name)
            continue;
        struct text text = {0};
        is_stored = works_write(snapshot->tab, NO_WORK, snapshot->state, &snapshot->origins, shelf,
                                &text, error);
        uint64_t name = hash_bytes(text.data, text.length);
        is_stored = is_stored && shelf_put(shelf, name, &text, false, error);
        snapshot->name = is_stored ? name : 0;
        text_free(&text);
    }
    return is_stored;
}

static bool write_present(struct writing *writing, struct error *error)
{
    const struct snapshot *present = writing->present;
    text_truncate(&writing->head.works, 0);
    return works_write(present->tab, NO_WORK, present->state, &present->origins, writing->shelf,
                       &writing->head.works, error);
}

static void keep_stack(struct sweep *sweep, const struct snapshots *stack)
{
    uint64_t bytes = 0;
    for (int i = stack->count - 1; i >= 0 && bytes < history_bytes; i--) {
        uint64_t name = stack->items[i]->name;
        struct text text = {0};
        struct error gone;
        if (shelf_get(sweep->shelf, name, &text, &gone)) {
            text_printf(&text, " @%016llx", (unsigned long long)name);
            bytes += sweep_keep_named(sweep, text.data);
        }
        text_free(&text);
    }
}

/* Every file counts, even one that is damaged or set aside. False if one could not be read. */
static bool keep_named_in_folder(struct sweep *sweep, const char *folder)
{
    bool is_whole = true;
    DIR *listing = opendir(folder);
    if (!listing)
        return !file_exists(folder);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char *path = string_printf("%s/%s", folder, entry->d_name);
        struct text text = {0};
        struct error error;
        if (file_is_regular(path))
            is_whole &= file_read(path, MAX_FILE_BYTES, &text, &error);
        sweep_keep_named(sweep, text_string(&text));
        text_free(&text);
        free(path);
    }
    closedir(listing);
    return is_whole;
}

/* Clears the shelf of what nothing refers to. While another copy has a head it is left for later,
 * since that head's undo would have to be followed too. */
static void sweep_shelf(const struct writing *writing)
{
    struct sweep sweep = sweep_begin(writing->shelf);
    bool knows_all = keep_named_in_folder(&sweep, writing->folder);
    knows_all &= keep_named_in_folder(&sweep, writing->recent);
    keep_stack(&sweep, &writing->head.undo);
    keep_stack(&sweep, &writing->head.redo);

    int count;
    struct head_name *heads = heads_list(writing->folder, &count);
    sweep_finish(&sweep, knows_all && count == 1 && heads[0].copy == writing->head.name.copy);
    free(heads);
    folder_remove_leftovers(writing->folder);
    folder_remove_leftovers(writing->shelf);
    folder_remove_leftovers(writing->recent);
}

static bool write_asides(const struct writing *writing, struct error *error)
{
    for (int i = 0; i < writing->asides.count; i++) {
        struct aside *aside = writing->asides.items[i];
        if (!aside->is_written && !aside_write(writing->recent, writing->shelf, aside, error))
            return false;
    }
    return true;
}

/* Whatever the head refers to, or takes the place of, is on the disk before it is. */
static bool write_all(struct chore *chore, struct error *error)
{
    struct writing *writing = (struct writing *)chore;
    struct head *head = &writing->head;
    if (!write_asides(writing, error) || !shelve_stack(writing->shelf, &head->undo, error) ||
        !shelve_stack(writing->shelf, &head->redo, error) || !write_present(writing, error) ||
        !head_write(writing->folder, head, error))
        return false;
    /* Had this copy been stopped for long just now, a sweep could have taken a part. Going through
     * the state again puts back any that is missing. */
    if (!write_present(writing, error))
        return false;
    head_remove_ancestors(writing->folder, head);
    if (writing->sweeps)
        sweep_shelf(writing);
    return true;
}

static void destroy(struct chore *chore)
{
    struct writing *writing = (struct writing *)chore;
    shared_release(writing->present);
    head_free(&writing->head);
    asides_clear(&writing->asides);
    free(writing);
}

void keeper_save(struct session *session, struct workspace *workspace, enum keeping why)
{
    struct keeper *keeper = &workspace->keeper;
    const struct tab *tab = workspace->tab;
    if (!session->store)
        return;
    keeper->tip = (struct head_name){keeper->copy, ++keeper->serial};
    ancestry_add(&keeper->ancestry, keeper->tip);
    if (why != KEEP_START)
        keeper->changed = clock_date();
    asides_drop_written(&keeper->asides);

    struct writing writing = {
        .chore = {write_all, destroy},
        .folder = keeper->folder,
        .shelf = keeper->shelf,
        .recent = keeper->recent,
        .present =
            snapshot_new(tab, tab->copy(workspace->state), &workspace->origins, (struct label){""}),
        .head = {.name = keeper->tip,
                 .ancestry = keeper->ancestry,
                 .changed = keeper->changed,
                 .undo = snapshots_copy(&workspace->undo),
                 .redo = snapshots_copy(&workspace->redo)},
        .asides = asides_list(&keeper->asides, NULL, tab),
        .sweeps = why == KEEP_CHANGE && clock_now() >= keeper->next_sweep,
    };
    if (writing.sweeps)
        keeper->next_sweep = clock_now() + seconds_between_sweeps;
    store_submit(session->store, (int)(workspace - session->workspaces),
                 alloc_copy(&writing, sizeof writing), why == KEEP_CHANGE);
}
