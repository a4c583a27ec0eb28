/* What is stored of a board game's tab: the game in its own format, and the settings. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "base/shared.h"
#include "base/utf8.h"
#include "tab/board/library.h"
#include "tab/board/review.h"
#include "tab/board/thinker.h"

#include <math.h>
#include <stdlib.h>

static void *describe_tree(struct codec *codec, const void *block)
{
    const struct rules *rules = codec->context;
    if (block) {
        rules->write(block, codec->out);
        return NULL;
    }
    struct record record = {.is_ours = true};
    struct tree *tree = tree_new();
    text_add(&record.text, codec_take_lines(codec));
    codec_require(codec, rules->parse(&record, tree, codec->error));
    text_free(&record.text);
    text_free(&record.warning);
    return tree;
}

/* The move on the board, as the variation taken at each move on the way to it. */
static int code_place(struct codec *codec, const struct tree *tree, int place)
{
    const struct tree_node *nodes = tree->nodes;
    int *path = tree_path(tree, place);
    int node = TREE_ROOT;
    for (int depth = 0; code_more(codec, node != place); depth++) {
        int variation = 0;
        int child = nodes[node].child;
        for (int elder = child; !codec_reads(codec) && elder != path[depth + 1];
             elder = nodes[elder].sibling)
            variation++;
        for (CODE_INT(variation, 0, TREE_MAX_NODES); variation && child != NO_NODE; variation--)
            child = nodes[child].sibling;
        if (!codec_require(codec, child != NO_NODE))
            break;
        node = child;
    }
    free(path);
    return node;
}

static double code_seconds(struct codec *codec, double seconds)
{
    return (double)code_int(codec, lround(1000 * fmax(seconds, 0)), 0, INT64_MAX / 2) / 1000;
}

static void describe_clock(struct codec *codec, struct game_clock *clock)
{
    struct time_control *control = &clock->control;
    if (codec_reads(codec))
        *clock = (struct game_clock){0};
    code_line(codec, "clock");
    control->main = code_seconds(codec, control->main);
    control->increment = code_seconds(codec, control->increment);
    for (int side = 0; side < 2; side++)
        clock->left[side] = code_seconds(codec, clock->left[side]);
    if (code_line_if(codec, "timed", clock->first_ply || clock->has_fallen)) {
        CODE_INT(clock->first_ply, 0, TREE_MAX_NODES);
        CODE_FLAG(clock->has_fallen);
    }
    if (!code_line_if(codec, "control", control->kind != CLOCK_FISCHER || control->count))
        return;
    CODE_CHOICE(control->kind, CLOCK_KIND_CHOICES);
    CODE_INT(control->count, 0, CLOCK_MOST_COUNT);
    double *amounts[] = {&control->period,   &control->later,        &control->later_increment,
                         &control->share,    &control->most_reserve, &control->most_turn,
                         &clock->reserve[0], &clock->reserve[1]};
    for (int i = 0; i < COUNT_OF(amounts); i++)
        *amounts[i] = code_seconds(codec, *amounts[i]);
    for (int side = 0; side < 2; side++)
        CODE_INT(clock->made[side], 0, control->count);
    bool has_overtime = control->kind == CLOCK_BYO_YOMI || control->kind == CLOCK_CANADIAN;
    codec_require(codec, !has_overtime || (control->count && control->period > 0));
}

static void describe_view(struct codec *codec, struct desk *desk)
{
    code_line(codec, "place");
    int node = code_place(codec, desk->tree, desk->node);
    if (codec_reads(codec))
        desk_go_to(desk, node);

    describe_clock(codec, &desk->clock);

    code_line(codec, "computer");
    CODE_FLAG(desk->invited);
    CODE_FLAG(desk->owes_reply);
    if (codec_reads(codec) && desk->game->rules->outcome(desk->position).over)
        desk->owes_reply = false;

    CODE_OPTIONAL_PART("library", desk->library, library_describe);
    if (desk->library) {
        code_line(codec, "game");
        desk->index = (int)code_int(codec, desk->index + 1, 1, desk->library->count) - 1;
    }
}

void desk_describe_game(struct codec *codec, void *state)
{
    struct desk *desk = state;
    codec->context = desk->game->rules;
    code_line(codec, "record");
    struct tree *tree = code_part(codec, shared_hold(desk->tree), describe_tree);
    if (codec_reads(codec)) {
        int x = desk->cursor_x;
        int y = desk->cursor_y;
        desk_begin(desk, tree);
        desk->animating = false;
        if (max_int(x, y) < desk->game->size(desk->position)) {
            desk->cursor_x = x;
            desk->cursor_y = y;
        }
    } else {
        shared_release(tree);
    }

    if (code_line_if(codec, "review", desk->review != NULL))
        code_section(codec, review_describe, desk);
    if (codec_wants_view(codec))
        describe_view(codec, desk);
    if (desk->game->describe_position)
        desk->game->describe_position(codec, desk);
}

static bool is_known(const char *name)
{
    return *name && *name != '?';
}

struct label desk_game_title(const void *state)
{
    const struct desk *desk = state;
    const struct tree *tree = desk->tree;
    const char *first = tree_tag(tree, desk->game->rules->player_tags[0]);
    const char *second = tree_tag(tree, desk->game->rules->player_tags[1]);
    int plies = tree_depth(tree, tree_line_end(tree, TREE_ROOT));
    struct text title = {0};
    if (desk->library && desk->library->count > 1)
        text_printf(&title, "%s game %d", label_cut(desk->library->name.text, 24).text,
                    desk->index + 1);
    else if (desk->library)
        text_add(&title, label_cut(desk->library->name.text, 24).text);
    if (is_known(first) && is_known(second)) {
        text_separate(&title, ", ");
        text_printf(&title, "%s - %s", label_cut(first, 24).text, label_cut(second, 24).text);
    }
    if (!title.length)
        text_add(&title, plies ? "a game" : "a position");
    if (plies && !desk->library)
        text_printf(&title, " of %d move%s", plies, plural(plies));
    if (is_known(first) != is_known(second))
        text_printf(&title, " with %s", label_cut(is_known(first) ? first : second, 24).text);

    /* Its opening tells one nameless game from another. */
    board_move moves[4];
    int count = 0;
    for (int node = tree->nodes[TREE_ROOT].child; node != NO_NODE && count < COUNT_OF(moves);
         node = tree->nodes[node].child)
        moves[count++] = tree->nodes[node].move;
    if (count && !desk->library && !desk->game->moves_have_blanks) {
        void *start = rules_position_at(desk->game->rules, tree, TREE_ROOT);
        text_add(&title, ", ");
        rules_name_line(desk->game->rules, start, moves, count, &title);
        shared_release(start);
    }
    struct label label = label_printf("%s", title.data);
    text_free(&title);
    return label;
}

void desk_describe_settings(struct codec *codec, void *state)
{
    struct desk *desk = state;
    struct desk_settings *settings = &desk->settings;
    code_line(codec, "computer");
    CODE_BITS(settings->computer, "first|second");
    CODE_INT(settings->level, 1, FULL_STRENGTH);
    CODE_CHOICE(settings->method, desk->game->methods);
    settings->seconds = fmax(code_seconds(codec, settings->seconds), 0.001);

    code_line(codec, "view");
    CODE_CHOICE(settings->style, desk->game->styles);
    CODE_FLAG(settings->flipped);
    CODE_FLAG(settings->live);
    CODE_INT(settings->speed, 0, max_int(desk->game->speeds - 1, 0));
    desk_describe_engine(codec, desk);
}
