#include "fuzz/rig.h"

#include "base/alloc.h"
#include "base/machine.h"
#include "shell/builtins.h"
#include "shell/dispatch.h"
#include "tab/tabs.h"

#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const double seconds_in_a_hurry = 0.01;
static const struct options options = {.threads = 1, .memory = MEGABYTE, .seeded = true, .seed = 1};

static struct session session;
static struct text output, complaints, folder;
/* Some tabs take longer to create than most inputs take to read. */
static void *fresh_states[MAX_TABS];

void rig_require(bool holds, const char *what, const char *detail)
{
    if (holds)
        return;
    fprintf(stderr, "BROKEN: %s\n%s\n%s", what, detail, text_string(&complaints));
    abort();
}

static void remove_folder(void)
{
    unlink(RIG_INPUT);
    rmdir(folder.data);
}

void rig_prepare(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    text_printf(&folder, "%s/kibitzer-fuzz-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    rig_require(mkdtemp(folder.data) && chdir(folder.data) == 0, "no folder", folder.data);
    atexit(remove_folder);
    int input = open(RIG_INPUT, O_RDWR | O_CREAT, 0600);
    rig_require(input >= 0 && dup2(input, STDIN_FILENO) == STDIN_FILENO, "no input", folder.data);
    for (int i = 0; all_tabs[i]; i++)
        fresh_states[i] = all_tabs[i]->create(&options);
}

void rig_set_input(const void *bytes, size_t size)
{
    rig_require(pwrite(STDIN_FILENO, bytes, size, 0) == (ssize_t)size &&
                    ftruncate(STDIN_FILENO, (off_t)size) == 0 &&
                    lseek(STDIN_FILENO, 0, SEEK_SET) == 0,
                "the input was not written", folder.data);
}

static bool keep(void *context, enum output_kind kind, const char *text)
{
    (void)context;
    if (kind >= OUTPUT_DATA)
        text_add(kind == OUTPUT_DATA ? &output : &complaints, text);
    return output.length < (size_t)16 * MEGABYTE;
}

struct session *rig_open(bool on_screen)
{
    session_init(&session, all_tabs, &options);
    session.sink.write = keep;
    session.results = on_screen ? results_new() : NULL;
    for (int i = 0; all_tabs[i]; i++)
        session.workspaces[i].state = all_tabs[i]->copy(fresh_states[i]);
    return &session;
}

void rig_close(void)
{
    session_close(&session);
    text_truncate(&output, 0);
    text_truncate(&complaints, 0);
}

bool rig_run(const char *line)
{
    text_truncate(&output, 0);
    session.status = 0;
    dispatch_line(&session, line);
    session.interrupt.deadline = 0;
    return session.status == 0;
}

void rig_hurry(void)
{
    session.interrupt.deadline = clock_now() + seconds_in_a_hurry;
}

const struct text *rig_output(void)
{
    return &output;
}

static void draw_pages(const struct tab *tab, const void *state, bool all)
{
    struct text hints = {0};
    for (int page = 0; tab->pages[page]; page++) {
        if (!all && page != session_workspace(&session)->page)
            continue;
        struct canvas canvas = canvas_new(VIEW_WIDTH, VIEW_HEIGHT);
        tab->pages[page]->draw(state, &canvas);
        tab->pages[page]->hints(state, &hints);
        tab->status(state, page);
        canvas_free(&canvas);
    }
    text_free(&hints);
}

void rig_check_tab(bool all_pages)
{
    const struct workspace *workspace = session_workspace(&session);
    const struct tab *tab = workspace->tab;
    struct origins origins = {0};
    struct text saved = {0};
    struct text again = {0};
    struct error error = {0};
    draw_pages(tab, workspace->state, all_pages);
    works_write(tab, NO_WORK, workspace->state, &workspace->origins, NULL, &saved, &error);

    char *used_up = alloc_string(text_string(&saved));
    void *restored =
        works_read(tab, fresh_states[session.current], &origins, NULL, used_up, &error);
    text_add(&complaints, restored ? "" : error.message);
    rig_require(restored != NULL, "a saved state does not open", text_string(&saved));
    works_write(tab, NO_WORK, restored, &origins, NULL, &again, &error);
    text_add(&complaints, text_string(&again));
    rig_require(string_equal(text_string(&saved), text_string(&again)),
                "a saved state comes back changed", text_string(&saved));
    tab->destroy(restored);
    origins_free(&origins);
    free(used_up);
    text_free(&saved);
    text_free(&again);
}
