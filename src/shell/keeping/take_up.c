/* Reading what other copies of the program have written: at the start, and before each key or
 * command.
 *
 * Usually there is one new head, which went on from the state that this copy has, and it is simply
 * taken up. If both copies have changed the tab, the one that did so last stays on screen, and
 * whatever work is only in the other is put aside. */
#include "base/alloc.h"
#include "base/shared.h"
#include "shell/background.h"
#include "shell/session.h"

#include <stdlib.h>

/* Another copy's head, and the state in it. */
struct rival {
    struct head head;
    void *state;
    struct origins origins;
};

struct rivals {
    struct rival *items;
    int count;
};

static void rival_free(const struct tab *tab, struct rival *rival)
{
    head_free(&rival->head);
    origins_free(&rival->origins);
    if (rival->state)
        tab->destroy(rival->state);
}

static void warn_unopened(struct session *session, const struct workspace *workspace,
                          struct head_name name, enum sealed_status status, const char *reason)
{
    char *path = head_path(workspace->keeper.folder, name);
    /* A newer program may be running, and will want its head where it left it. */
    char *kept = status == SEALED_NEWER ? alloc_string(path) : sealed_set_aside(path);
    session_warn(session, "the saved %s state was not opened: %s. It is kept as %s",
                 workspace->tab->name, reason, kept);
    free(kept);
    free(path);
}

static enum sealed_status read_rival(struct session *session, struct workspace *workspace,
                                     struct head_name name, struct rival *rival)
{
    struct keeper *keeper = &workspace->keeper;
    struct error error;
    *rival = (struct rival){.origins = origins_copy(&workspace->origins)};
    enum sealed_status status =
        head_read(keeper->folder, workspace->tab, name, &rival->head, &error);
    if (status == SEALED_WHOLE) {
        rival->state = works_read(workspace->tab, workspace->state, &rival->origins, keeper->shelf,
                                  rival->head.works.data, &error);
        status = rival->state ? SEALED_WHOLE : SEALED_DAMAGED;
    }
    if (status == SEALED_DAMAGED || (status == SEALED_NEWER && !keeper->has_met_newer))
        warn_unopened(session, workspace, name, status, error.message);
    keeper->has_met_newer |= status == SEALED_NEWER;
    return status;
}

static bool is_covered(const struct rivals *rivals, struct head_name name,
                       const struct rival *except)
{
    for (const struct rival *each = rivals->items; each < rivals->items + rivals->count; each++)
        if (each != except && ancestry_covers(&each->head.ancestry, name))
            return true;
    return false;
}

/* False if a head was replaced before it could be read, so that there is a newer one to look for.
 */
static bool gather_rivals(struct session *session, struct workspace *workspace,
                          struct rivals *rivals)
{
    bool has_all = true;
    int count;
    struct head_name *names = heads_list(workspace->keeper.folder, &count);
    for (int i = 0; i < count; i++) {
        if (ancestry_covers(&workspace->keeper.ancestry, names[i]) ||
            (rivals->count && is_covered(rivals, names[i], NULL)))
            continue;
        struct rival rival;
        enum sealed_status status = read_rival(session, workspace, names[i], &rival);
        has_all &= status != SEALED_ABSENT;
        if (status != SEALED_WHOLE) {
            rival_free(workspace->tab, &rival);
            continue;
        }
        rivals->items = alloc_grow(rivals->items, (size_t)rivals->count, sizeof rival);
        rivals->items[rivals->count++] = rival;
    }
    free(names);
    return has_all;
}

/* Exchanges the workspace's state and history for the rival's. */
static void exchange(struct workspace *workspace, struct rival *rival)
{
    struct rival own = {
        .head = rival->head, .state = workspace->state, .origins = workspace->origins};
    own.head.undo = workspace->undo;
    own.head.redo = workspace->redo;
    workspace->state = rival->state;
    workspace->origins = rival->origins;
    workspace->undo = rival->head.undo;
    workspace->redo = rival->head.redo;
    workspace->keeper.tip = rival->head.name;
    workspace->keeper.changed = rival->head.changed;
    *rival = own;
}

/* Adds to `titles` each piece of the rival's that is no longer on screen and is in `recent`. Unless
 * the rival has been gone on from, it is put there now. */
static void put_aside(struct workspace *workspace, const struct rival *rival, bool is_outdated,
                      struct text *titles)
{
    const struct tab *tab = workspace->tab;
    for (int work = 0; tab->works[work].name; work++) {
        struct aside *aside = aside_new(tab, work, rival->state, &rival->origins, false);
        bool is_lost = aside && work_fingerprint(tab, work, rival->state) !=
                                    work_fingerprint(tab, work, workspace->state);
        if (is_lost && !is_outdated)
            asides_add(&workspace->keeper.asides, shared_hold(aside));
        if (is_lost && !aside->is_untouched &&
            (!is_outdated || aside_is_stored(workspace->keeper.recent, aside))) {
            text_separate(titles, "; ");
            text_add(titles, aside->title.text);
        }
        shared_release(aside);
    }
}

static void settle(struct session *session, struct workspace *workspace, struct rivals *rivals)
{
    struct keeper *keeper = &workspace->keeper;
    bool is_starting = !keeper->tip.serial;
    bool is_outdated = is_starting || is_covered(rivals, keeper->tip, NULL);

    /* A head that another has taken in has lost already. */
    bool *has_lost = alloc_zeroed((size_t)rivals->count, sizeof *has_lost);
    struct rival *winner = NULL;
    for (int i = 0; i < rivals->count; i++) {
        struct rival *rival = &rivals->items[i];
        has_lost[i] = is_covered(rivals, rival->head.name, rival);
        bool beats_own = is_outdated || rival->head.changed > keeper->changed;
        if (!has_lost[i] && beats_own && (!winner || rival->head.changed > winner->head.changed))
            winner = rival;
    }
    if (winner) {
        background_stop(session);
        exchange(workspace, winner);
    }

    struct text titles = {0};
    bool has_joined = false;
    for (int i = 0; i < rivals->count; i++) {
        struct rival *rival = &rivals->items[i];
        bool is_own = rival == winner; /* after the exchange */
        ancestry_join(&keeper->ancestry, &rival->head.ancestry);
        if (has_lost[i] || (is_own && is_starting))
            continue;
        put_aside(workspace, rival, is_own && is_outdated, &titles);
        has_joined |= !is_own || !is_outdated;
    }
    if (has_joined)
        keeper_save(session, workspace, KEEP_CHANGE);

    if (titles.length && !has_joined)
        session_tell(session, "Took up the changes to %s from another copy. In recent: %s.",
                     workspace->tab->title, titles.data);
    else if (titles.length)
        session_tell(session, "%s was also changed in another copy. Put aside, for recent: %s.",
                     workspace->tab->title, titles.data);
    else if (winner && !is_starting)
        session_tell(session, "Took up the changes to %s from another copy.",
                     workspace->tab->title);
    text_free(&titles);
    free(has_lost);
}

bool keeper_take_up(struct session *session, struct workspace *workspace)
{
    enum { MOST_LOOKS = 10 };
    struct rivals rivals = {0};
    if (!session->store)
        return false;
    for (int looks = 1; !gather_rivals(session, workspace, &rivals) && looks < MOST_LOOKS;)
        looks++;
    if (rivals.count)
        settle(session, workspace, &rivals);
    for (int i = 0; i < rivals.count; i++)
        rival_free(workspace->tab, &rivals.items[i]);
    free(rivals.items);
    return rivals.count > 0;
}
