/* The controller's end of AEI, for matches and for another program as the engine. */
#include "base/shared.h"
#include "engine/arimaa/evaluate.h"
#include "engine/arimaa/record.h"
#include "tab/arimaa/state.h"
#include "tab/board/match.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void tell_options(struct child *child, const struct words *options)
{
    for (int i = 0; i < options->count; i++) {
        const char *option = options->items[i];
        int length = (int)strcspn(option, "=");
        child_say(child, "setoption name %.*s value %s", length, option,
                  option + length + (option[length] == '='));
    }
}

static bool await_ready(struct child *child, struct error *error)
{
    child_say(child, "isready");
    return child_await(child, "readyok", error);
}

static void begin_game(struct child *child, const struct tree *tree)
{
    child_say(child, "newgame");
    struct arimaa_position *start = rules_position_at(&arimaa_rules, tree, TREE_ROOT);
    if (*tree_tag(tree, POSITION_TAG) && start->ply)
        child_say(child, "setposition %s", arimaa_short_position(&start->board).text);
    shared_release(start);
}

/* Those from one node of the turn's line to the turn itself. */
static void tell_moves(struct child *child, const struct turn_to_play *turn, int from)
{
    struct arimaa_position *position = rules_position_at(&arimaa_rules, turn->tree, from);
    int *path = tree_path(turn->tree, turn->node);
    for (int i = tree_depth(turn->tree, from); path[i] != turn->node; i++) {
        board_move made = turn->tree->nodes[path[i + 1]].move;
        child_say(child, "makemove %s", arimaa_name_move(position, made).text);
        arimaa_advance(position, made);
    }
    free(path);
    shared_release(position);
}

/* AEI counts in whole seconds. */
static void tell_time(struct child *child, double seconds)
{
    child_say(child, "setoption name tcmove value %.0f", fmax(ceil(seconds), 1));
}

static bool greet(struct child *child, const struct tree *tree, const struct words *options,
                  struct error *error)
{
    child_say(child, "aei");
    if (!child_await(child, "aeiok", error))
        return false;
    tell_options(child, options);
    begin_game(child, tree);
    return await_ready(child, error);
}

static bool ask(struct child *child, const struct turn_to_play *turn, struct label *move,
                struct error *error)
{
    tell_moves(child, turn, turn->known == NO_NODE ? TREE_ROOT : turn->known);
    if (turn->known == NO_NODE)
        tell_time(child, turn->seconds);
    child_say(child, "go");
    const char *answer = child_await(child, "bestmove", error);
    *move = label_printf("%s", answer ? skip_blanks(answer) : "");
    return answer;
}

static struct outcome at_limit(const void *position)
{
    return (struct outcome){.over = true,
                            .winner = ((const struct arimaa_position *)position)->leader,
                            .reason = {"score"}};
}

static bool introduce(struct link *link, const struct words *options, struct error *error)
{
    child_say(&link->child, "aei");
    for (char *line; (line = child_line(&link->child, error));) {
        if (string_starts_any_case(line, "id name "))
            link->name = label_printf("%s", string_trim(line + strlen("id name ")));
        if (!string_equal(string_trim(line), "aeiok"))
            continue;
        tell_options(&link->child, options);
        return await_ready(&link->child, error);
    }
    return false;
}

/* Such as "g", or the older "w", or either after a turn's number. */
static bool names_a_side(const char *word)
{
    word += strspn(word, "0123456789");
    return *word && !word[1] && strchr("gswb", *word);
}

/* As far as it is legal. */
static void read_line(const struct arimaa_position *start, char *rest, struct variation *variation)
{
    struct arimaa_position position = *start;
    struct label steps = {""};
    struct error ignored;
    variation->length = 0;
    while (variation->length < MAX_VARIATION_MOVES) {
        const char *word = string_word(&rest);
        board_move move;
        if (word && !names_a_side(word)) {
            steps = label_printf("%s %s", steps.text, word);
            continue;
        }
        if (word && !*steps.text)
            continue;
        if (!*steps.text || !arimaa_read_move(&position, skip_blanks(steps.text), &move, &ignored))
            return;
        variation->moves[variation->length++] = move;
        arimaa_advance(&position, move);
        steps = (struct label){""};
    }
}

static void read_info(const struct arimaa_position *position, char *rest, struct thought *thought)
{
    enum { HIGHEST_SCORE = 1000000, DEEPEST = 1000 };
    struct variation *best = &thought->variations[0];
    const char *type = string_word(&rest);
    double number;
    if (!type || !rest)
        return;
    if (string_equal(type, "pv")) {
        read_line(position, rest, best);
        return;
    }
    char *value = string_trim(rest);
    if (string_ends_any_case(value, "+")) /* The next depth has been begun. */
        value[strlen(value) - 1] = '\0';
    if (!string_to_double(value, -1e18, 1e18, &number))
        return;
    if (string_equal(type, "depth")) {
        thought->depth = (int)fmin(fmax(number, 0), DEEPEST);
    } else if (string_equal(type, "nodes")) {
        thought->nodes = (uint64_t)fmax(number, 0);
    } else if (string_equal(type, "score")) {
        best->score = (int)fmin(fmax(number, -HIGHEST_SCORE), HIGHEST_SCORE);
        best->chance = arimaa_chance(best->score);
        best->has_no_value = false;
    }
}

static bool take_choice(struct link *link, const struct arimaa_position *position, const char *text,
                        struct thought *thought, struct error *error)
{
    struct variation *best = &thought->variations[0];
    board_move move;
    if (!arimaa_read_move(position, text, &move, error))
        return fail_at(error, "%s chose '%.40s'", link->child.name.text, text);
    if (!best->length || !rules_same_move(&arimaa_rules, position, best->moves[0], move))
        best->length = 1;
    best->moves[0] = move;
    if (position->ply < SETUP_PLIES && best->has_no_value) {
        best->has_no_value = false;
        best->chance = 0.5;
    }
    thought->count = 1;
    return true;
}

/* AEI cannot take a move back, so the game is told from its start each time. */
static bool advise(struct link *link, const struct turn_to_play *turn, int variations,
                   struct thought *thought, struct error *error)
{
    struct child *child = &link->child;
    (void)variations;
    if (arimaa_outcome(turn->position).over)
        return true;
    begin_game(child, turn->tree);
    tell_moves(child, turn, TREE_ROOT);
    tell_time(child, turn->seconds);
    /* This also passes over any answer to a `stop` that came too late. */
    if (!await_ready(child, error))
        return false;
    thought->variations[0].has_no_value = true;
    child_say(child, "go");
    link->stop_line = "stop";
    for (char *line; (line = child_line(child, error));) {
        const char *word = string_word(&line);
        if (word && string_equal(word, "bestmove"))
            return take_choice(link, turn->position, line ? string_trim(line) : "", thought, error);
        if (word && string_equal(word, "info"))
            read_info(turn->position, line, thought);
        link->has_answer = !thought->variations[0].has_no_value;
    }
    return false;
}

const struct client aei_client = {.protocol = "AEI",
                                  .example = "sharp aei",
                                  .introduce = introduce,
                                  .advise = advise,
                                  .varied_plies = 4,
                                  .max_plies = 400,
                                  .greet = greet,
                                  .ask = ask,
                                  .at_limit = at_limit};
