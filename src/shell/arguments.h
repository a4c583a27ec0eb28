/* Checks a command's words against its declaration. */
#ifndef KIBITZER_SHELL_ARGUMENTS_H
#define KIBITZER_SHELL_ARGUMENTS_H

#include "shell/command.h"

struct argument {
    const struct parameter *parameter;
    char *text;
    int64_t integer; /* also the place of a choice, or microseconds */
};

struct arguments {
    struct argument *items;
    int count;
};

/* "--json" and "-s" are options; "-", "-420" and "-2 4" are not. */
bool word_is_option(const char *word);
/* The option that a word names, with or without "=VALUE". */
const struct parameter *option_find(const struct parameter *parameters, const char *word);

/* Moves the options that are among `parameters` out of the words, and leaves the rest. */
bool arguments_take_options(const struct parameter *parameters, struct words *words,
                            struct arguments *arguments, struct error *error);
/* Takes all the words. */
bool arguments_parse(const struct command *command, struct words *words,
                     struct arguments *arguments, struct error *error);
/* The last value given for a name, or NULL. */
const struct argument *arguments_find(const struct arguments *arguments, const char *name);
void arguments_free(struct arguments *arguments);

/* Adds a command line that would be parsed into these arguments. */
void arguments_spell(const struct command *command, const struct arguments *arguments,
                     struct text *line);

#endif
