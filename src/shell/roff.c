/* The reference sections of the manual page. */
#include "base/utf8.h"
#include "shell/builtins.h"
#include "shell/help.h"
#include "shell/keys.h"

#include <string.h>

static void add_escaped(struct text *out, const char *text)
{
    if (*text == '.' || *text == '\'')
        text_add(out, "\\&");
    while (*text) {
        uint32_t character = utf8_next(&text);
        if (character == '-' || character == '\\')
            text_add(out, character == '-' ? "\\-" : "\\e");
        else if (character == '\'')
            text_add(out, "\\(aq");
        else if (character > 0x7F)
            text_printf(out, "\\[u%04X]", character);
        else
            text_add_char(out, (char)character);
    }
}

static void add_entry(struct text *out, const char *term, const char *text)
{
    text_add(out, ".TP\n\\fB");
    add_escaped(out, term);
    text_add(out, "\\fR\n");
    add_escaped(out, text);
    text_add(out, "\n");
}

static void add_parameters(struct text *out, const struct parameter *each)
{
    for (; each->name; each++) {
        struct text term = {0};
        parameter_usage(each, &term);
        add_entry(out, term.data, each->help);
        text_free(&term);
    }
}

static void add_command(struct text *out, const struct command *command)
{
    struct text usage = {0};
    struct text text = {0};
    command_usage(command, &usage);
    text_printf(&text, "%s. Example: %s", command->summary, command->example);
    add_entry(out, usage.data, text.data);
    if (command->parameters) {
        text_add(out, ".RS\n");
        add_parameters(out, command->parameters);
        text_add(out, ".RE\n");
    }
    text_free(&usage);
    text_free(&text);
}

static void add_keys(struct text *out, const struct binding *binding)
{
    for (; binding && binding->keys; binding++) {
        struct text text = {0};
        text_printf(&text, "%s (", binding->help);
        keys_command(binding, "KEY", &text);
        text_add(&text, ")");
        char *parting = strchr(text.data, *ANSWER_STARTS);
        if (parting)
            memmove(parting, parting + 1, strlen(parting));
        if (*binding->help)
            add_entry(out, binding->keys, text.data);
        text_free(&text);
    }
}

void help_write_roff(const struct session *session, struct text *out)
{
    const struct command *command;
    text_add(out, ".ad l\n.SH OPTIONS VALID ANYWHERE\n");
    add_parameters(out, common_options);
    text_add(out, ".SH IN EVERY TAB\n.SS Commands\n");
    for (command = shell_commands; command->name; command++)
        add_command(out, command);
    text_add(out, ".SS Keys\n");
    add_keys(out, common_keys);
    for (int i = 0; i < session->tab_count; i++) {
        const struct tab *tab = session->workspaces[i].tab;
        text_add(out, ".SH THE ");
        for (const char *letter = tab->name; *letter; letter++)
            text_add_char(out, to_upper(*letter));
        text_add(out, " TAB\n.SS Commands\n");
        for (int k = 0; (command = tab_command_at(tab, k)); k++)
            add_command(out, command);
        text_add(out, ".SS Keys of all its pages\n");
        add_keys(out, tab->keys);
        for (const struct page *const *page = tab->pages; *page; page++) {
            text_printf(out, ".SS Keys of the %s page\n", (*page)->name);
            add_keys(out, (*page)->keys);
        }
    }
}
