#include "shell/keys.h"

#include "shell/builtins.h"

#include <string.h>

const struct binding common_keys[] = {
    {"Tab", "tab next", "next tab", NULL},
    {"Shift-Tab", "tab previous", "previous tab", NULL},
    {"]", "page next", "next page", NULL},
    {"[", "page previous", "previous page", NULL},
    {":", ":", "the command line; Esc returns", NULL},
    {"? F1", "keys", "this list", NULL},
    {"u", "undo", "undo", NULL},
    {"r", "redo", "redo", NULL},
    {"Ctrl-R", "recent --choose", "reopen work that was put aside", NULL},
    {"Ctrl-E", "encoding", "open the file again in another character set", NULL},
    {"z", "results toggle", "enlarge the results, and back", NULL},
    {"PgUp {", "results page-up", "scroll the results back", NULL},
    {"PgDn }", "results page-down", "scroll the results on", NULL},
    {"q", "quit", "quit; everything is already saved", NULL},
    {0},
};

static const struct binding enlarged_keys[] = {
    {"Up", "results up", "", NULL},
    {"Down", "results down", "", NULL},
    {"Space", "results page-down", "", NULL},
    {"Home", "results top", "", NULL},
    {"End", "results end", "", NULL},
    {"Esc Enter", "results toggle", "", NULL},
    {0},
};

const struct binding *keys_find(struct session *session, struct workspace *workspace,
                                const char *key)
{
    const void *state = session_state(session, workspace);
    const struct binding *found =
        popup_is_open(&session->popup) ? binding_find(popup_keys, key, state) : NULL;
    if (!found && session->pane.enlarged)
        found = binding_find(enlarged_keys, key, state);
    if (!found)
        found = binding_find(workspace->tab->pages[workspace->page]->keys, key, state);
    return found ? found : binding_find(common_keys, key, state);
}

bool keys_is_for_shell(const struct binding *binding)
{
    struct label verb = label_printf("%.*s", (int)strcspn(binding->command, " "), binding->command);
    const struct command *command = command_find(shell_commands, verb.text);
    return string_equal(verb.text, ":") || (command && !command_needs_state(command));
}

void keys_command(const struct binding *binding, const char *key, struct text *line)
{
    const char *slot = strstr(binding->command, "%k");
    if (slot)
        text_printf(line, "%.*s%s%s", (int)(slot - binding->command), binding->command, key,
                    slot + 2);
    else
        text_add(line, binding->command);
}
