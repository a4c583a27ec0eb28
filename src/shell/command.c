#include "shell/command.h"

#include <string.h>

const struct command *command_find(const struct command *commands, const char *name)
{
    for (; commands->name; commands++)
        if (string_same(commands->name, name))
            return commands;
    return NULL;
}

bool parameter_is_option(const struct parameter *parameter)
{
    return parameter->name[0] == '-';
}

struct label choice_name(const char *choices, int index)
{
    for (; index > 0 && *choices; choices++)
        index -= *choices == '|';
    return label_printf("%.*s", (int)strcspn(choices, "|"), choices);
}

int choice_index(const char *choices, const char *word)
{
    for (int index = 0; *choice_name(choices, index).text; index++)
        if (string_same(choice_name(choices, index).text, word))
            return index;
    return -1;
}

void parameter_usage(const struct parameter *parameter, struct text *out)
{
    const char *value = parameter->shown                  ? parameter->shown
                        : parameter->type == VALUE_CHOICE ? parameter->choices
                                                          : NULL;
    if (!parameter_is_option(parameter))
        text_add(out, value ? value : parameter->name);
    else if (parameter->type == VALUE_FLAG)
        text_add(out, parameter->name);
    else
        text_printf(out, "%s %s", parameter->name, value ? value : "N");
}

void command_usage(const struct command *command, struct text *out)
{
    text_add(out, command->name);
    for (const struct parameter *each = command->parameters; each && each->name; each++) {
        bool bracketed = parameter_is_option(each) ? !each->required : each->optional;
        text_add(out, bracketed ? " [" : " ");
        parameter_usage(each, out);
        text_printf(out, "%s%s", each->repeats ? "..." : "", bracketed ? "]" : "");
    }
}
