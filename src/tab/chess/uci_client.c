/* The controller's end of UCI, for matches and for another program as the engine. */
#include "base/shared.h"
#include "engine/chess/fen.h"
#include "engine/chess/moves.h"
#include "engine/chess/notation.h"
#include "engine/chess/pgn.h"
#include "engine/chess/think.h"
#include "tab/board/match.h"
#include "tab/chess/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What stands for a forced mate, and the most that any other score may be. */
enum { MATE_SCORE = 30000 };

struct uci_memory {
    bool has_multipv, has_960;
    bool is_960;    /* as it was last told */
    int variations; /* that it was last asked for */
};

static bool begin_game(struct child *child, const struct words *options, struct error *error)
{
    for (int i = 0; i < options->count; i++) {
        const char *option = options->items[i];
        int length = (int)strcspn(option, "=");
        child_say(child, "setoption name %.*s%s%s", length, option, option[length] ? " value " : "",
                  option + length + (option[length] == '='));
    }
    child_say(child, "ucinewgame\nisready");
    return child_await(child, "readyok", error);
}

/* UCI has no null move for a game, so the position is given from after the last one. */
static void tell_position(struct child *child, const struct turn_to_play *turn)
{
    const struct tree_node *nodes = turn->tree->nodes;
    int *path = tree_path(turn->tree, turn->node);
    int last = tree_depth(turn->tree, turn->node);
    int first = last;
    while (first && nodes[path[first]].move != NULL_MOVE)
        first--;
    struct chess_position *start = rules_position_at(&chess_rules, turn->tree, path[first]);
    struct text line = {0};
    fen_write(&start->board, true, &line);
    for (int i = first + 1; i <= last; i++)
        text_printf(&line, "%s %s", i == first + 1 ? " moves" : "",
                    chess_coordinates((chess_move)nodes[path[i]].move).text);
    child_say(child, "position fen %s", line.data);
    text_free(&line);
    shared_release(start);
    free(path);
}

static void start_search(struct child *child, const struct turn_to_play *turn)
{
    tell_position(child, turn);
    child_say(child, "go movetime %.0f", fmax(1000 * turn->seconds, 1));
}

static bool greet(struct child *child, const struct tree *tree, const struct words *options,
                  struct error *error)
{
    child_say(child, "uci");
    if (!child_await(child, "uciok", error))
        return false;
    if (pgn_first_board(tree).is_960)
        child_say(child, "setoption name UCI_Chess960 value true");
    return begin_game(child, options, error);
}

static bool ask(struct child *child, const struct turn_to_play *turn, struct label *move,
                struct error *error)
{
    start_search(child, turn);
    char *answer = child_await(child, "bestmove", error);
    const char *word = answer ? string_word(&answer) : NULL;
    /* A null move would otherwise be read as legal. */
    *move = label_printf("%s", word && is_letter(*word) && *word != 'Z' ? word : "nothing");
    if (answer && !word)
        return fail(error, "%s named no move", child->name.text);
    return word != NULL;
}

/* Takes "name A B" off the front of a line, as far as the word "type". */
static struct label read_name(char *rest)
{
    struct label name = {""};
    if (!string_word(&rest))
        return name;
    for (const char *word; (word = string_word(&rest)) && !string_equal(word, "type");)
        name = label_printf("%s%s%s", name.text, *name.text ? " " : "", word);
    return name;
}

static bool is_offered(const struct words *offered, const char *option)
{
    struct label name = label_printf("%.*s", (int)strcspn(option, "="), option);
    for (int i = 0; i < offered->count; i++)
        if (string_equal_any_case(offered->items[i], string_trim(name.text)))
            return true;
    return false;
}

static bool read_introduction(struct link *link, struct words *offered, struct error *error)
{
    enum { MOST_OPTIONS = 1000 };
    child_say(&link->child, "uci");
    for (char *line; (line = child_line(&link->child, error));) {
        const char *word = string_word(&line);
        if (word && string_equal(word, "uciok"))
            return true;
        if (!word || !line)
            continue;
        if (string_equal(word, "id") && string_starts_any_case(skip_blanks(line), "name "))
            link->name = read_name(line);
        else if (string_equal(word, "option") && offered->count < MOST_OPTIONS)
            words_add(offered, read_name(line).text);
    }
    return false;
}

static bool introduce(struct link *link, const struct words *options, struct error *error)
{
    struct uci_memory *memory = link->memory;
    struct words offered = {0};
    bool good = read_introduction(link, &offered, error);
    /* A program passes over an option that it does not know, without a word that we could read. */
    for (int i = 0; good && i < options->count; i++)
        if (!is_offered(&offered, options->items[i]))
            good = fail(error, "%s has no option %.*s", link->name.text,
                        (int)strcspn(options->items[i], "="), options->items[i]);
    memory->has_multipv = is_offered(&offered, "MultiPV");
    memory->has_960 = is_offered(&offered, "UCI_Chess960");
    words_free(&offered);
    return good && begin_game(&link->child, options, error);
}

static bool read_move(const struct chess_board *board, const char *word, chess_move *move)
{
    struct error ignored;
    return word && chess_read_move(board, word, move, &ignored) && *move != NULL_MOVE;
}

/* As far as it is legal. */
static void read_line(struct chess_board board, char *rest, struct variation *variation)
{
    chess_move move;
    while (variation->length < MAX_VARIATION_MOVES &&
           read_move(&board, string_word(&rest), &move)) {
        variation->moves[variation->length++] = move;
        chess_play(&board, move);
    }
}

static void set_score(struct variation *variation, bool is_mate, int64_t number)
{
    int value = (int)fmin(fmax((double)number, -MATE_SCORE), MATE_SCORE);
    variation->has_no_value = false;
    variation->mate = is_mate ? value : 0;
    variation->score = value;
    if (is_mate)
        variation->score = value > 0 ? MATE_SCORE : -MATE_SCORE;
    variation->chance = chess_chance(variation->score);
}

static void read_info(const struct chess_board *board, char *rest, struct thought *thought)
{
    enum { DEPTH, NODES, PLACE, CENTIPAWNS, MATE_IN, LINE, STRING, LOWER_BOUND, UPPER_BOUND };
    struct variation variation = {.has_no_value = true};
    int64_t numbers[LINE] = {[PLACE] = 1};
    bool is_bound = false;
    for (const char *word; (word = string_word(&rest));) {
        int key = choice_index("depth|nodes|multipv|cp|mate|pv|string|lowerbound|upperbound", word);
        if (key == LINE)
            read_line(*board, rest, &variation);
        if (key == LINE || key == STRING)
            break;
        is_bound |= key >= LOWER_BOUND;
        if (key < 0 || key > LINE)
            continue;
        word = string_word(&rest);
        if (!word || !string_to_int64(word, INT64_MIN, INT64_MAX, &numbers[key]))
            return;
        if (key >= CENTIPAWNS)
            set_score(&variation, key == MATE_IN, numbers[key]);
    }
    if (!variation.length || numbers[PLACE] < 1 ||
        numbers[PLACE] > min_int(thought->count + 1, MAX_VARIATIONS))
        return;
    int place = (int)numbers[PLACE] - 1;
    struct variation *known = &thought->variations[place];
    /* A bound says less than the last exact score of the same move. */
    if ((is_bound || variation.has_no_value) && known->moves[0] == variation.moves[0])
        return;
    *known = variation;
    thought->count = max_int(thought->count, place + 1);
    if (numbers[NODES] > 0)
        thought->nodes = (uint64_t)numbers[NODES];
    if (!place && numbers[DEPTH] > 0 && numbers[DEPTH] < INT16_MAX)
        thought->depth = (int)numbers[DEPTH];
}

/* Puts its choice first. A search that stops between lines can have left a move in twice. */
static void put_first(struct thought *thought, chess_move best)
{
    struct variation listed[MAX_VARIATIONS];
    int count = thought->count;
    memcpy(listed, thought->variations, sizeof listed);
    thought->variations[0] = (struct variation){.moves = {best}, .length = 1, .has_no_value = true};
    thought->count = 1;
    for (int i = 0; i < count; i++) {
        int place = 0;
        while (place < thought->count && thought->variations[place].moves[0] != listed[i].moves[0])
            place++;
        if (place == thought->count && place < MAX_VARIATIONS)
            thought->variations[thought->count++] = listed[i];
        else if (place < thought->count && thought->variations[place].has_no_value)
            thought->variations[place] = listed[i];
    }
}

static bool advise(struct link *link, const struct turn_to_play *turn, int variations,
                   struct thought *thought, struct error *error)
{
    struct uci_memory *memory = link->memory;
    const struct chess_board *board = turn->position;
    if (!chess_perft(board, 1, NULL))
        return true;
    if (board->is_960 && !memory->has_960)
        return fail(error, "%s does not play Chess960", link->name.text);
    if (memory->has_960 && (!memory->variations || memory->is_960 != board->is_960))
        child_say(&link->child, "setoption name UCI_Chess960 value %s",
                  board->is_960 ? "true" : "false");
    memory->is_960 = board->is_960;
    if (memory->has_multipv && memory->variations != variations)
        child_say(&link->child, "setoption name MultiPV value %d", variations);
    memory->variations = variations;
    start_search(&link->child, turn);
    link->stop_line = "stop";
    for (char *line; (line = child_line(&link->child, error));) {
        const char *word = string_word(&line);
        chess_move best;
        if (word && string_equal(word, "info"))
            read_info(board, line, thought);
        link->has_answer = thought->count > 0;
        if (!word || !string_equal(word, "bestmove"))
            continue;
        word = string_word(&line);
        if (!read_move(board, word, &best))
            return fail(error, "%s chose '%.20s', which is no legal move", link->child.name.text,
                        word ? word : "");
        put_first(thought, best);
        return true;
    }
    return false;
}

const struct client uci_client = {.protocol = "UCI",
                                  .example = "stockfish",
                                  .memory_size = sizeof(struct uci_memory),
                                  .introduce = introduce,
                                  .advise = advise,
                                  .varied_plies = 6,
                                  .max_plies = 600,
                                  .greet = greet,
                                  .ask = ask};
