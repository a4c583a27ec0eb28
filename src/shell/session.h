/* The tabs with their states, and the one path by which commands reach them. Only one thread, the
 * front end's, may call these. */
#ifndef KIBITZER_SHELL_SESSION_H
#define KIBITZER_SHELL_SESSION_H

#include "shell/keeping/keeper.h"
#include "shell/keeping/store.h"
#include "shell/popup.h"
#include "shell/results.h"
#include "shell/tab.h"
#include "shell/waiting.h"

enum { MAX_TABS = 12, MAX_JOBS = 4 };

/* One tab in use. */
struct workspace {
    const struct tab *tab;
    void *state; /* NULL until it is first needed: use session_state */
    struct origins origins;
    int page;
    struct snapshots undo, redo;
    struct keeper keeper;
    char *misread; /* a command line that met bytes outside its file's character set, or NULL */
};

/* How the results pane is showing. */
struct pane {
    bool enlarged;
    bool by_itself;  /* enlarged for a long answer, and so closed by the next */
    long first;      /* the lines before this one stay out of sight until it is scrolled */
    int scroll;      /* rows hidden below it */
    int width, rows; /* as last drawn */
    int latest_rows; /* of the latest answer, which may take rows that the page leaves empty */
    bool shows_latest_from_top; /* when it is next drawn */
    int top;                    /* the row of its title, as last drawn */
    int small_rows, large_rows, large_width;
};

struct session {
    struct workspace workspaces[MAX_TABS];
    int tab_count;
    int current;
    struct options options;
    struct store *store; /* NULL when nothing is saved */
    /* Converts what earlier releases left in the state folder. May be NULL. */
    void (*upgrade)(struct session *session);
    char *follow_up; /* a line that one of the shell's commands wants run next */
    bool quit;
    struct error refusal; /* of the command that the session was opened for; or no message */
    int status;           /* the exit status so far */

    /* Away from the screen, answers go here and commands run one after another. */
    struct sink sink;
    bool to_terminal;
    struct task interrupt;            /* the parent of every task; a signal handler may cancel it */
    void (*watch)(struct task *task); /* told of a slow command's task, then of NULL */

    /* On screen, answers go here and slow commands run as jobs. */
    struct results *results;
    struct pane pane;
    struct popup popup;
    struct question question;
    struct scrolling scrolling;
    void (*wake)(void); /* called on any thread when there is something new to draw */
    struct job *jobs[MAX_JOBS];
    int job_count;
    struct background *background;
    struct waiting waiting;
    bool wants_command_line; /* for the front end to open */
    double next_frame;
    const char *last_frame; /* the animation that is due then */
};

/* `tabs` ends with NULL. */
void session_init(struct session *session, const struct tab *const *tabs,
                  const struct options *options);
/* Lets `recent` read the state folder. Nothing is restored from it, or written to it. */
void session_find_store(struct session *session);
/* Restores the saved state, and from then on keeps it up to date. */
void session_use_store(struct session *session);
/* Stops all work and saves. */
void session_close(struct session *session);

struct workspace *session_workspace(struct session *session);
void *session_state(struct session *session, struct workspace *workspace);
int session_tab_find(const struct session *session, const char *name);
/* The tab that opens this file, or takes this text; -1 if none does. */
int session_tab_for_file(const struct session *session, const char *path);
int session_tab_for_text(const struct session *session, const char *text);
/* A number for a page, unique among all the tabs'. */
int session_place_of(const struct session *session, const struct workspace *workspace);
int session_place(const struct session *session);
void session_go_to(struct session *session, int tab, int page);

/* For what is no command's answer. Both are safe on any thread. */
void session_tell(struct session *session, const char *format, ...) PRINTF_LIKE(2);
void session_warn(struct session *session, const char *format, ...) PRINTF_LIKE(2);

#endif
