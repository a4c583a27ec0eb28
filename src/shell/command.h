/* A command is declared once. Parsing, range checks, completion, help and the manual all come from
 * its declaration. */
#ifndef KIBITZER_SHELL_COMMAND_H
#define KIBITZER_SHELL_COMMAND_H

#include "base/names.h"
#include "shell/words.h"

enum value_type {
    VALUE_TEXT,
    VALUE_FLAG,
    VALUE_INTEGER, /* from low to high */
    VALUE_SECONDS, /* with a fraction, and at most a day */
    VALUE_CHOICE,
    VALUE_FILE,
};

/* An argument such as CARD, or an option such as --to. */
struct parameter {
    const char *name;
    const char *help;
    enum value_type type;
    const char *shown; /* what the usage line calls an option's value */
    bool optional;     /* of an argument */
    bool required;     /* of an option */
    bool repeats;
    bool is_prose; /* as a question's answer it is taken just as it is typed */
    bool joins;    /* the last argument takes all remaining words as one value */
    int64_t low, high;
    const char *choices; /* "pbn|lin"; for other types than a choice, words to complete */
    void (*complete)(const void *state, struct words *candidates);
};

#define PARAMETERS(...) ((const struct parameter[]){__VA_ARGS__, {0}})

/* What becomes of the copy of the tab's state that a handler is given, if it succeeds. */
enum effect {
    EFFECT_NONE,    /* dropped */
    EFFECT_FILE,    /* dropped, but the files that it wrote are noted, and quitting waits for it */
    EFFECT_CURSOR,  /* kept, but neither saved nor undone */
    EFFECT_SETTING, /* kept and saved */
    EFFECT_CHANGE,  /* kept and saved, and can be undone */
    EFFECT_SHELL,   /* there is no copy: the shell's own commands act on the session */
};

struct call;

struct command {
    const char *name;
    const char *summary;
    const char *example;
    const struct parameter *parameters;
    bool (*run)(struct call *call);
    enum effect effect;
    bool slow;          /* runs as a job, off the screen's thread */
    bool is_about_view; /* however long its answer is, the page stays in sight */
    bool bulk;          /* takes --shard */
    const char *page;   /* on screen, turned to at the start, since the work is shown there */
    /* For long work with EFFECT_NONE that adds to one corner of the state: brings that corner over
     * from the handler's copy when it ends. The tab's keys need not wait for such a command. */
    void (*merge)(void *state, const void *copy);
};

/* Lists of commands and of parameters end with an entry that has no name. */
const struct command *command_find(const struct command *commands, const char *name);
bool parameter_is_option(const struct parameter *parameter);

void command_usage(const struct command *command, struct text *out);
void parameter_usage(const struct parameter *parameter, struct text *out);

#endif
