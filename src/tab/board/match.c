/* Matches between levels, engines and other programs. Games run side by side, a thread each. */
#include "tab/board/match.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/machine.h"
#include "base/shared.h"
#include "base/statistics.h"
#include "base/threads.h"
#include "shell/files/save.h"
#include "shell/summary.h"
#include "tab/board/library.h"
#include "tab/board/program.h"
#include "tab/board/thinker.h"

#include <math.h>
#include <stdlib.h>

enum { OPENING_LEVEL = 2, MAX_OPENINGS = 50000, PLAYER_MEGABYTES = 32 };
static const double seconds_to_start = 20;
/* A program forfeits the game if it is this much later than asked. */
static const double seconds_of_grace = 30;

struct entrant {
    const char *name;
    struct effort effort;
    struct words program; /* empty for one of our own */
    struct words options;
    int wins, forfeits;
    double slowest;
};

struct match {
    struct call *call;
    const struct board_game *game;
    struct entrant entrants[2];
    struct tree **openings;
    int opening_count;
    int games, started, finished;
    uint64_t seed;
    struct mean score; /* of the first entrant */
    struct new_file file;
    struct task task; /* stopped when a program cannot be started */
};

/* One game. Its arrays are by entrant, and the first entrant has the side `index % 2`. */
struct bout {
    int index;
    struct tree *tree;
    struct turn_to_play turn;
    void *position;
    struct seat {
        void *engine;
        struct child child;
        int known;
        double slowest;
    } seats[2];
    struct outcome outcome;
    struct error error; /* of a forfeit, or of a game that never began */
};

static bool read_entrant(struct call *call, const char *name, struct entrant *entrant)
{
    const struct desk *desk = call->state;
    int method = choice_index(desk->game->methods, name);
    *entrant = (struct entrant){.name = name, .effort = desk_effort(call, 0.1)};
    entrant->effort.threads = 1;
    entrant->effort.method = max_int(method, 0);
    if (method >= 0 || string_equal_any_case(name, "kibitzer") ||
        string_to_int(name, 1, FULL_STRENGTH, &entrant->effort.level))
        return true;
    if (!*skip_blanks(name))
        return fail_usage(call->error, "a player is a level, an engine or a program");
    return program_read_command(name, &entrant->program, call->error);
}

static bool read_openings(struct match *match, const char *path)
{
    struct game_reader reader;
    if (!game_reader_stream(&reader, match->call, path))
        return false;
    for (struct tree *tree; match->opening_count < min_int(MAX_OPENINGS, (match->games + 1) / 2) &&
                            (tree = game_reader_next_good(&reader, match->call));) {
        match->openings =
            alloc_grow(match->openings, (size_t)match->opening_count, sizeof(struct tree *));
        match->openings[match->opening_count++] = tree;
    }
    if (!game_reader_close(&reader, match->call->error))
        return false;
    if (!match->opening_count)
        return fail(match->call->error, "%s has no opening that can be read", path);
    return true;
}

static bool next_bout(void *context, void *item)
{
    struct match *match = context;
    ((struct bout *)item)->index = match->started;
    return match->started++ < match->games && !task_stopped(&match->task);
}

static void add_move(const struct rules *rules, struct bout *bout, board_move move)
{
    bout->turn.node = tree_add(bout->tree, bout->turn.node, move);
    rules->play(bout->position, move);
}

/* Both games of a pair start alike. */
static bool open_bout(struct match *match, struct bout *bout)
{
    const struct board_game *game = match->game;
    const struct rules *rules = game->rules;
    int pair = bout->index / 2;
    if (match->opening_count) {
        shared_retain(match->openings[pair % match->opening_count]);
        bout->tree = tree_own(match->openings[pair % match->opening_count]);
    } else {
        bout->tree =
            game->rematch ? game->rematch(((struct desk *)match->call->state)->tree) : tree_new();
    }
    int node = tree_line_end(bout->tree, TREE_ROOT);
    bout->position = rules_position_at(rules, bout->tree, node);
    bout->turn = (struct turn_to_play){.tree = bout->tree,
                                       .node = node,
                                       .position = bout->position,
                                       .seconds = match->entrants[0].effort.seconds};
    void *engine = rules->engine_new(MEGABYTE);
    for (int ply = 0; engine && !match->opening_count && ply < game->client->varied_plies; ply++) {
        struct effort effort = {.level = OPENING_LEVEL,
                                .seed = match->seed + 64 * (uint64_t)pair + (uint64_t)ply};
        struct thought thought;
        rules->think(engine, bout->position, &effort, NULL, &thought);
        if (thought.count)
            add_move(rules, bout, thought.variations[0].moves[0]);
    }
    if (engine)
        rules->engine_free(engine);
    if (!engine)
        return fail(&bout->error, "there is not enough memory for the engine");
    return true;
}

static bool take_seat(struct match *match, struct bout *bout, int who)
{
    const struct entrant *entrant = &match->entrants[who];
    const struct rules *rules = match->game->rules;
    struct seat *seat = &bout->seats[who];
    size_t memory = match->call->options.memory;
    seat->known = NO_NODE;
    tree_set_tag(bout->tree, rules->player_tags[who ^ (bout->index & 1)], entrant->name);
    if (!entrant->program.count) {
        seat->engine = rules->engine_new(memory ? memory : PLAYER_MEGABYTES * MEGABYTE);
        if (seat->engine)
            return true;
        return fail(&bout->error, "there is not enough memory for the engine");
    }
    if (!child_start(&seat->child, entrant->program.items, &match->task, &bout->error))
        return false;
    child_allow(&seat->child, seconds_to_start);
    const struct client *client = match->game->client;
    bool has_time =
        !client->tell_time || client->tell_time(&seat->child, bout->turn.seconds, &bout->error);
    if (has_time && client->greet(&seat->child, bout->tree, &entrant->options, &bout->error))
        return true;
    return program_fail_greeting(client, &seat->child, &bout->error);
}

/* False if the player resigns, or with the bout's error set if it forfeits. */
static bool choose_move(struct match *match, struct bout *bout, int who, board_move *move)
{
    const struct rules *rules = match->game->rules;
    struct seat *seat = &bout->seats[who];
    struct label text;
    if (seat->engine) {
        struct effort effort = match->entrants[who].effort;
        struct thought thought;
        effort.seed = match->seed + ((uint64_t)bout->index << 20) + (uint64_t)bout->turn.node;
        rules->think(seat->engine, bout->position, &effort, &match->task, &thought);
        *move = thought.variations[0].moves[0];
        return thought.count && !thought.resigns;
    }
    bout->turn.known = seat->known;
    seat->known = bout->turn.node;
    child_allow(&seat->child, bout->turn.seconds + seconds_of_grace);
    return match->game->client->ask(&seat->child, &bout->turn, &text, &bout->error) &&
           !string_equal_any_case(text.text, "resign") &&
           rules->read_move(bout->position, text.text, move, &bout->error);
}

static void play_moves(struct match *match, struct bout *bout)
{
    const struct rules *rules = match->game->rules;
    const struct client *client = match->game->client;
    for (int ply = 0; !(bout->outcome = rules->outcome(bout->position)).over; ply++) {
        int side = rules->mover(bout->position);
        int who = side ^ (bout->index & 1);
        double started = clock_now();
        board_move move;
        if (ply == client->max_plies || bout->tree->count == TREE_MAX_NODES ||
            task_stopped(&match->task)) {
            bout->outcome = client->at_limit ? client->at_limit(bout->position)
                                             : (struct outcome){.over = true,
                                                                .winner = NO_WINNER,
                                                                .reason = {"the move limit"}};
            return;
        }
        if (!choose_move(match, bout, who, &move)) {
            bout->outcome = (struct outcome){
                .over = true,
                .winner = !side,
                .reason = label_printf(bout->error.kind ? "forfeit" : "resignation")};
            return;
        }
        bout->seats[who].slowest = fmax(bout->seats[who].slowest, clock_now() - started);
        add_move(rules, bout, move);
    }
    struct seat *judge = &bout->seats[1];
    bout->turn.known = judge->known;
    child_allow(&judge->child, seconds_of_grace);
    if (client->judge && !judge->engine)
        client->judge(&judge->child, &bout->turn, &bout->outcome, &bout->error);
}

static void play_bout(void *context, int worker, void *item)
{
    struct match *match = context;
    struct bout *bout = item;
    (void)worker;
    if (!task_stopped(&match->task) && open_bout(match, bout) && take_seat(match, bout, 0) &&
        take_seat(match, bout, 1))
        play_moves(match, bout);
    bout->outcome.over &= !task_stopped(&match->task);
    for (int who = 0; who < 2; who++) {
        program_quit(&bout->seats[who].child);
        if (bout->seats[who].engine)
            match->game->rules->engine_free(bout->seats[who].engine);
    }
    shared_release(bout->position);
}

static void count_bout(struct match *match, struct bout *bout)
{
    const struct rules *rules = match->game->rules;
    int winner =
        bout->outcome.winner == NO_WINNER ? NO_WINNER : bout->outcome.winner ^ (bout->index & 1);
    struct text record = {0};
    mean_add(&match->score, winner == NO_WINNER ? 0.5 : !winner);
    for (int who = 0; who < 2; who++) {
        struct entrant *entrant = &match->entrants[who];
        entrant->wins += winner == who;
        entrant->forfeits += winner == !who && bout->error.kind;
        entrant->slowest = fmax(entrant->slowest, bout->seats[who].slowest);
    }
    if (bout->error.kind)
        report_warn(match->call->report, "game %d: %s", bout->index + 1, bout->error.message);
    tree_set_tag(bout->tree, rules->result_tag, rules->name_result(&bout->outcome).text);
    tree_set_note(bout->tree, bout->turn.node, NOTE_COMMENT,
                  outcome_words(rules, &bout->outcome).text);
    if (match->file.stream) {
        rules->write(bout->tree, &record);
        fputs(record.data, match->file.stream);
    }
    text_free(&record);
    task_progress(match->call->task, (uint64_t)++match->finished, (uint64_t)match->games);
}

static void finish_bout(void *context, void *item)
{
    struct match *match = context;
    struct bout *bout = item;
    if (bout->outcome.over) {
        count_bout(match, bout);
    } else if (!task_stopped(&match->task)) {
        *match->call->error = bout->error;
        task_cancel(&match->task);
    }
    shared_release(bout->tree);
}

static void report_match(const struct match *match)
{
    struct report *report = match->call->report;
    const struct entrant *entrants = match->entrants;
    int draws = match->finished - entrants[0].wins - entrants[1].wins;
    double percent = 100 * mean_value(&match->score);
    struct interval interval = mean_score_interval(&match->score);
    double margin = fmax(percent - 100 * interval.low, 100 * interval.high - percent);
    if (!match->finished)
        report_say(report, "No game was finished.");
    else
        report_say(report, "%s against %s: %d won, %d drawn, %d lost; %s.", entrants[0].name,
                   entrants[1].name, entrants[0].wins, draws, entrants[1].wins,
                   summary_of_scores(&match->score).text);
    report_say(report, "Slowest moves %.3f and %.3f s; forfeits %d and %d.", entrants[0].slowest,
               entrants[1].slowest, entrants[0].forfeits, entrants[1].forfeits);
    report_begin(report);
    report_int(report, "games", match->finished);
    report_list(report, "wins");
    for (int who = 0; who < 2; who++)
        report_int(report, NULL, entrants[who].wins);
    report_close(report);
    report_int(report, "draws", draws);
    report_number(report, "percent", percent, 1);
    report_number(report, "margin", margin, 1);
    summary_report_interval(report, &match->score);
    report_list(report, "forfeits");
    for (int who = 0; who < 2; who++)
        report_int(report, NULL, entrants[who].forfeits);
    report_close(report);
    report_end(report);
}

static bool prepare_match(struct match *match)
{
    struct call *call = match->call;
    const char *path = call_text(call, "--save", NULL);
    if (!read_entrant(call, call_text(call, "PLAYER", ""), &match->entrants[0]) ||
        !read_entrant(call, call_text(call, "OPPONENT", ""), &match->entrants[1]))
        return false;
    for (int i = 0; call_text_at(call, "--option", i); i++)
        words_add(&match->entrants[1].options, call_text_at(call, "--option", i));
    return (!call_has(call, "--openings") ||
            read_openings(match, call_text(call, "--openings", ""))) &&
           (!path || save_begin(call, path, &match->file));
}

static bool run_match(struct call *call)
{
    struct match match = {.call = call,
                          .game = ((const struct desk *)call->state)->game,
                          .games = call_int(call, "--games", 10),
                          .seed = desk_effort(call, 0).seed,
                          .task.parent = call->task};
    struct pipeline pipeline = {.item_size = sizeof(struct bout),
                                .context = &match,
                                .produce = next_bout,
                                .work = play_bout,
                                .deliver = finish_bout};
    bool good = prepare_match(&match);
    if (good)
        pipeline_run(&pipeline, call->options.threads);
    good = good && !match.task.cancelled &&
           (!match.file.stream || file_commit(&match.file, call->error));
    if (good)
        report_match(&match);
    file_abandon(&match.file);
    for (int who = 0; who < 2; who++) {
        words_free(&match.entrants[who].program);
        words_free(&match.entrants[who].options);
    }
    while (match.opening_count)
        shared_release(match.openings[--match.opening_count]);
    free(match.openings);
    return good;
}

const struct command desk_match_commands[] = {
    {"match", "Play a match, with the sides alternating", "match 3 2 --games 20",
     PARAMETERS(
         {"PLAYER", "kibitzer, a level, one of its engines, or another program's command line"},
         {"OPPONENT", "likewise"},
         {"--games", "how many; 10", VALUE_INTEGER, "N", .low = 1, .high = 1000000},
         TIME_OPTION("for each move; 0.1"),
         {"--openings", "games or positions to start from, each played twice", VALUE_FILE, "FILE"},
         {"--option", "a setting for the opponent's program", .shown = "NAME=VALUE",
          .repeats = true},
         {"--save", "write the games to a file", VALUE_FILE, "FILE"}, FORCE_PARAMETER),
     run_match, .slow = true},
    {0},
};
