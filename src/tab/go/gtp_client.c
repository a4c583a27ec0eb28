/* The controller's end of GTP, for matches. */
#include "tab/go/gtp_client.h"

#include "base/alloc.h"
#include "base/shared.h"
#include "tab/go/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool gtp_order(struct child *child, const char *command, struct label *answer, struct error *error)
{
    const char *line;
    child_say(child, "%s", command);
    while ((line = child_line(child, error)) && *line != '=' && *line != '?')
        continue;
    if (line && answer)
        *answer = label_printf("%s", string_trim(label_printf("%s", line + 1).text));
    if (!line)
        return false;
    if (*line != '=')
        return fail(error, "%s refused %s:%.60s", child->name.text, command, line + 1);
    return true;
}

bool gtp_tell_move(struct child *child, int side, int point, struct error *error)
{
    return gtp_order(child, label_printf("play %c %s", "bw"[side], go_vertex(point).text).text,
                     NULL, error);
}

bool gtp_suggest(struct child *child, const char *command, struct error *error)
{
    child_say(child, "%s", command);
    for (const char *line; (line = child_line(child, error));)
        if (*line == '=' || *line == '?')
            return true;
    return false;
}

/* So many whole seconds for each stone. */
bool gtp_tell_time(struct child *child, double seconds, struct error *error)
{
    return gtp_suggest(child, label_printf("time_settings 0 %.0f 1", fmax(ceil(seconds), 1)).text,
                       error);
}

bool gtp_tell_options(struct child *child, const struct words *options, struct error *error)
{
    bool good = true;
    for (int i = 0; good && i < options->count; i++) {
        char *command = alloc_string(options->items[i]);
        for (char *sign = command; (sign = strchr(sign, '='));)
            *sign = ' ';
        good = gtp_order(child, command, NULL, error);
        free(command);
    }
    return good;
}

bool gtp_read_score(const char *text, double *lead)
{
    enum { WIDEST_MARGIN = 1000 };
    struct label score = label_printf("%.*s", (int)word_length(text, ""), text);
    int winner = letter_index("BW", score.text[0]);
    *lead = 0;
    if (string_equal(score.text, "0"))
        return true;
    if (winner < 0 || score.text[1] != '+' ||
        !string_to_double(score.text + 2, 0, WIDEST_MARGIN, lead))
        return false;
    *lead *= winner == GO_BLACK ? 1 : -1;
    return true;
}

static bool greet(struct child *child, const struct tree *tree, const struct words *options,
                  struct error *error)
{
    struct go_position *start = rules_position_at(&go_rules, tree, TREE_ROOT);
    const struct go_board *board = &start->board;
    bool good = gtp_order(child, label_printf("boardsize %d", board->size).text, NULL, error) &&
                gtp_order(child, "clear_board", NULL, error) &&
                gtp_order(child, label_printf("komi %g", start->rules.komi).text, NULL, error);
    good = good && gtp_tell_options(child, options, error);
    FOR_EACH_POINT (board, point)
        good = good && (!go_has_stone(board, point) ||
                        gtp_tell_move(child, board->colour[point], point, error));
    shared_release(start);
    return good;
}

/* Sends the moves since the program's own last one. */
static bool catch_up(struct child *child, const struct turn_to_play *turn, struct error *error)
{
    const struct tree_node *nodes = turn->tree->nodes;
    for (int node = turn->known == NO_NODE ? TREE_ROOT : nodes[turn->known].child;
         node != turn->node;) {
        board_move move = nodes[node = nodes[node].child].move;
        if (move != GO_NO_MOVE &&
            !gtp_tell_move(child, go_move_side(move), go_move_point(move), error))
            return false;
    }
    return true;
}

static bool ask(struct child *child, const struct turn_to_play *turn, struct label *move,
                struct error *error)
{
    return catch_up(child, turn, error) &&
           gtp_order(child, go_rules.mover(turn->position) ? "genmove w" : "genmove b", move,
                     error);
}

static bool judge(struct child *child, const struct turn_to_play *turn, struct outcome *outcome,
                  struct error *error)
{
    struct label score;
    double lead;
    if (!catch_up(child, turn, error) || !gtp_order(child, "final_score", &score, error))
        return false;
    if (!gtp_read_score(score.text, &lead))
        return fail(error, "%s gave no score", child->name.text);
    if (lead == 0)
        *outcome = (struct outcome){.over = true, .winner = NO_WINNER, .reason = {"equal points"}};
    else
        *outcome = (struct outcome){
            .over = true, .winner = lead < 0, .reason = label_printf("%g points", fabs(lead))};
    return true;
}

const struct client gtp_client = {.protocol = "GTP",
                                  .example = "gnugo --mode gtp",
                                  .memory_size = sizeof(struct gtp_memory),
                                  .introduce = gtp_introduce,
                                  .advise = gtp_advise,
                                  .max_plies = 1000,
                                  .tell_time = gtp_tell_time,
                                  .greet = greet,
                                  .ask = ask,
                                  .judge = judge};
