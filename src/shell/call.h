/* Everything that a command's handler is given. It answers through `report`, or fails through
 * `error`; it never prints. */
#ifndef KIBITZER_SHELL_CALL_H
#define KIBITZER_SHELL_CALL_H

#include "base/source.h"
#include "shell/arguments.h"
#include "shell/history.h"
#include "shell/options.h"

struct call {
    const struct tab *tab;
    const struct command *command;
    void *state; /* a copy, the handler's to change */
    int page;    /* the page showing, which the handler may change too */
    struct arguments arguments;
    struct options options;
    struct report *report;
    struct task *task;
    struct error *error;
    bool on_screen;      /* the view is showing, so the answer need not repeat it */
    bool to_terminal;    /* a person is reading the answer */
    bool unchanged;      /* set by a handler that found nothing to do: there is nothing to undo */
    struct label change; /* what undo says it took back; by default the command line */
    struct label echo;   /* what the results show beside the answer; likewise, until it is begun */
    struct snapshots checkpoints; /* see call_checkpoint */

    /* A copy, like the state, and changed through the functions of files/open.h. The rest are sets
     * of pieces of work, a bit each. */
    struct origins origins;
    unsigned replaced, moved_on, filed;
    struct misfit misfit;      /* of the files that call_open has opened */
    const char *state_folder;  /* NULL where nothing is remembered */
    bool output_loses_nothing; /* the answer holds all of the file that --output would replace */
    char *question;            /* see call_ask */
    struct job *job;

    /* For the shell's own commands only. */
    struct session *session;
    struct workspace *workspace;
};

/* By the parameter's name. Those with a fallback return it when the parameter was not given. */
bool call_has(const struct call *call, const char *name);
const char *call_text(const struct call *call, const char *name, const char *fallback);
/* An integer, or the place of a choice. */
int call_int(const struct call *call, const char *name, int fallback);
int64_t call_int64(const struct call *call, const char *name, int64_t fallback);
double call_seconds(const struct call *call, const char *name, double fallback);
/* The values of a parameter that repeats, then NULL. */
const char *call_text_at(const struct call *call, const char *name, int index);

/* Ends one step of undo within a command: undo will stop at the state as it is now. */
void call_checkpoint(struct call *call);

/* On screen, has the state drawn as it is now while the handler goes on. As after a checkpoint, its
 * shared blocks are then held twice. */
void call_show(struct call *call);
/* On screen, once the command has succeeded, asks for the rest of another. */
void call_ask(struct call *call, const char *command, const char *answer);
/* Whether the command is the answer to a question. */
bool call_is_answer(const struct call *call);
/* Answers with a drawing of the state, unless that is on screen already. */
void call_draw(struct call *call, void (*draw)(const void *state, struct canvas *canvas), int width,
               int height);

#endif
