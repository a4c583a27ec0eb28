/* What a game gives the shell: its state, commands, pages and keys. */
#ifndef KIBITZER_SHELL_TAB_H
#define KIBITZER_SHELL_TAB_H

#include "shell/call.h"
#include "shell/parts/question.h"

/* A key only ever runs a command line. The first binding that applies wins. */
struct binding {
    const char *keys;    /* names between spaces: "b Left", "Space", "Enter", "Esc" */
    const char *command; /* %k stands for the key. After a leading : it is a question */
    const char *help;
    bool (*applies)(const void *state); /* NULL for always */
};

/* These mean the same in every tab, and so are keys that start no name or move. */
/* clang-format off */
#define NEW_KEY(command, help) {"Ctrl-N", command, help, NULL}
#define OPEN_KEY {"Ctrl-O", ":load ", "open a file", NULL}
#define SAVE_KEY {"Ctrl-S", ":save ", "save to a file", NULL}
#define BROWSE_KEYS(back, on) {",", back, "browse back", NULL}, {".", on, "browse on", NULL}
/* clang-format on */

struct extent {
    int width, height;
};

struct step {
    int across, down;
};

struct page {
    const char *name;
    void (*draw)(const void *state, struct canvas *canvas);
    /* Adds "key action" pairs between double spaces, most useful first. The shell drops those
     * that do not fit, but never the last, and adds q itself where that quits. */
    void (*hints)(const void *state, struct text *out);
    const struct binding *keys; /* ends with {0} */
    /* The rest may be NULL. */
    void (*move_cursor)(void *state, struct step step);
    /* The size of a figure at the left that cannot shrink. On a short screen the
     * results then move beside it. */
    struct extent (*figure)(const void *state);
};

struct tab {
    const char *name;
    const char *title;
    const char *summary;
    const struct command *const *commands; /* lists of commands; ends with NULL */
    const struct page *const *pages;       /* ends with NULL */

    /* A command works on a copy, so copying must be cheap: large parts are shared and counted. */
    void *(*create)(const struct options *options);
    void *(*copy)(const void *state);
    void (*destroy)(void *state);

    /* All of the state that is stored, in at most MAX_WORKS pieces; ends with {0}. */
    const struct work *works;

    /* What is loaded, for the second row. */
    struct label (*status)(const void *state, int page);
    /* The record that `show` gives to programs. */
    bool (*describe)(struct call *call);

    /* The rest may be NULL. */
    /* Keys for all its pages, after their own.  */
    const struct binding *keys;
    /* Does `cursor WHERE`, where that is no direction. */
    bool (*place_cursor)(struct call *call, const char *where);
    /* Endings of the files that `load` opens, as "pbn|lin", and a test for their text. */
    const char *extensions;
    bool (*recognises)(const char *text);
    /* Does one more piece of what the page will want to show; false when there is none, or when
     * stopped. Results go to something that all copies of the state share. */
    bool (*background)(const void *state, int page, const struct options *options,
                       const struct task *task);
    bool background_is_endless; /* so `show` does not wait for it */
    /* The command that a line is short for if it starts with this unknown word; else NULL. */
    const char *(*implied_command)(const char *word);
    /* On screen, the command that must run before any more input, such as the computer's reply;
     * else NULL. */
    const char *(*owed)(const void *state);
    /* The piece of work whose file `save` writes on this page when it is given none, or NO_WORK. */
    int (*saved_work)(int page);
    /* The command that animates the page, and the seconds between runs; NULL when it is still.
     * An empty one only redraws. */
    const char *(*animation)(const void *state, int page, double *seconds);
    /* For a tab with threads of its own, such as one that waits on a socket. On screen this is
     * called before each drawing, whichever tab is showing, and adds lines for the results. The
     * threads call `wake`, which may be NULL, when there is more to tell or to draw. */
    void (*news)(const void *state, void (*wake)(void), struct text *lines);
    /* Whether this command, given alone from a terminal's shell, opens the full screen. */
    bool (*wants_screen)(const struct command *command, const struct arguments *arguments);
    /* Carries settings that undo should leave alone over to a restored state. */
    void (*keep_settings)(void *restored, const void *current);
    /* Adds the options with which `load` would come back to this place in the open file. */
    void (*reopening_options)(const void *state, struct text *line);
    /* A larger unit of undo, such as "trick", and whether a change began in the same one. */
    const char *stage_name;
    bool (*same_stage)(const void *earlier, const void *later);
};

int tab_page_count(const struct tab *tab);
/* The place of a page by name, or -1. */
int tab_page_find(const struct tab *tab, const char *name);
const struct command *tab_command_find(const struct tab *tab, const char *name);
/* The tab's commands in order, then NULL. */
const struct command *tab_command_at(const struct tab *tab, int index);
/* Whether its key is the first letter of an answer, such as a move. */
bool binding_types(const struct binding *binding);
const struct binding *binding_find(const struct binding *bindings, const char *key,
                                   const void *state, bool may_type);

#endif
