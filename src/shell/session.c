#include "shell/session.h"

#include "base/alloc.h"
#include "base/source.h"
#include "base/utf8.h"
#include "shell/background.h"
#include "shell/dispatch.h"
#include "shell/saved_undo.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LINES_TO_RECOGNISE = 40 };

static struct stored_kind kind_of(const struct tab *tab)
{
    return (struct stored_kind){tab->name, tab->state_version, tab->save, tab->restore,
                                tab->destroy};
}

/* The shell's own state is the current tab and each tab's page, already as text when saved. */
static void save_place(const void *text, struct text *out)
{
    text_add(out, text);
}

static bool restore_place(void *state, char *text, int version, struct error *error)
{
    struct session *session = state;
    (void)version;
    (void)error;
    for (char *line; (line = string_split(&text, '\n'));) {
        const char *key = string_word(&line);
        const char *name = string_word(&line);
        int tab = name ? session_tab_find(session, name) : -1;
        int page = tab < 0 ? -1 : tab_page_find(session->workspaces[tab].tab, string_trim(line));
        if (tab >= 0 && string_equal(key, "tab"))
            session->current = tab;
        if (page >= 0 && string_equal(key, "page"))
            session->workspaces[tab].page = page;
    }
    return true;
}

static const struct stored_kind place_kind = {"shell", 1, save_place, restore_place, free};

void session_init(struct session *session, const struct tab *const *tabs,
                  const struct options *options)
{
    *session = (struct session){.options = *options};
    while (tabs[session->tab_count]) {
        session->workspaces[session->tab_count].tab = tabs[session->tab_count];
        session->tab_count++;
    }
}

void session_warn(struct session *session, const char *message)
{
    struct text line = {0};
    utf8_add_shown(&line, message, session->options.ascii);
    text_add_char(&line, '\n');
    if (session->results)
        results_add(session->results, NULL, OUTPUT_WARNING, line.data);
    else
        session->sink.write(session->sink.context, OUTPUT_WARNING, line.data);
    if (session->wake)
        session->wake();
    text_free(&line);
}

static void store_warning(void *session, const char *message)
{
    session_warn(session, message);
}

void session_use_store(struct session *session)
{
    char *folder = store_folder();
    if (!folder) {
        session_warn(session, "your position is not being saved: HOME is not set");
        return;
    }
    session->store = store_open(folder, store_warning, session);
    store_restore(session->store, &place_kind, session);
    free(folder);
}

void session_close(struct session *session)
{
    dispatch_finish(session);
    background_free(session);
    store_close(session->store);
    for (int i = 0; i < session->tab_count; i++) {
        struct workspace *workspace = &session->workspaces[i];
        snapshots_clear(&workspace->undo, workspace->tab);
        snapshots_clear(&workspace->redo, workspace->tab);
        if (workspace->state)
            workspace->tab->destroy(workspace->state);
    }
    results_free(session->results);
    free(session->prompt_text);
}

struct workspace *session_workspace(struct session *session)
{
    return &session->workspaces[session->current];
}

void *session_state(struct session *session, struct workspace *workspace)
{
    const struct tab *tab = workspace->tab;
    if (workspace->state)
        return workspace->state;
    struct stored_kind kind = kind_of(tab);
    workspace->state = tab->create(&session->options);
    if (!session->store)
        return workspace->state;
    bool restored = store_restore(session->store, &kind, workspace->state);
    if (!restored) {
        tab->destroy(workspace->state); /* It may be half restored. */
        workspace->state = tab->create(&session->options);
    }
    saved_undo_read(session, workspace);
    if (!restored)
        session_save(session, workspace);
    return workspace->state;
}

void session_save(struct session *session, struct workspace *workspace)
{
    struct stored_kind kind = kind_of(workspace->tab);
    if (!session->store)
        return;
    store_save(session->store, &kind, workspace->tab->copy(workspace->state));
    saved_undo_write(session, workspace);
}

void session_go_to(struct session *session, int tab, int page)
{
    if (tab == session->current && page == session->workspaces[tab].page)
        return;
    session->current = tab;
    session->workspaces[tab].page = page;
    background_stop(session);
    if (!session->store)
        return;
    struct text place = {0};
    text_printf(&place, "tab %s\n", session->workspaces[tab].tab->name);
    for (int i = 0; i < session->tab_count; i++) {
        const struct workspace *each = &session->workspaces[i];
        text_printf(&place, "page %s %s\n", each->tab->name, each->tab->pages[each->page]->name);
    }
    store_save(session->store, &place_kind, text_take(&place));
}

int session_tab_find(const struct session *session, const char *name)
{
    for (int i = 0; i < session->tab_count; i++) {
        const struct tab *tab = session->workspaces[i].tab;
        if (string_same(name, tab->name) || string_same(name, tab->title))
            return i;
    }
    return -1;
}

int session_tab_for_text(const struct session *session, const char *text)
{
    for (int i = 0; i < session->tab_count; i++) {
        int index = (session->current + i) % session->tab_count;
        const struct tab *tab = session->workspaces[index].tab;
        if (tab->recognises && tab->recognises(text))
            return index;
    }
    return -1;
}

int session_tab_for_file(const struct session *session, const char *path)
{
    const char *dot = strrchr(path, '.');
    for (int i = 0; dot && i < session->tab_count; i++) {
        const char *extensions = session->workspaces[i].tab->extensions;
        if (extensions && choice_index(extensions, dot + 1) >= 0)
            return i;
    }
    /* Reading the start of a pipe would use it up. */
    struct stat status;
    struct error error;
    bool regular = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    struct source *source = regular ? source_open(path, NULL, &error) : NULL;
    struct text start = {0};
    const char *line;
    for (int i = 0; source && i < LINES_TO_RECOGNISE && (line = source_line(source)); i++)
        text_printf(&start, "%s\n", line);
    int tab = session_tab_for_text(session, regular ? text_string(&start) : path);
    text_free(&start);
    source_close(source);
    return tab;
}
