/* Writing games: the one on the board, or all of a file's. */
#include "shell/files/save.h"

#include "base/shared.h"
#include "shell/files/open.h"
#include "tab/board/library.h"

static bool list_games(struct call *call, struct source *source, struct record_list *list)
{
    struct game_reader reader;
    game_reader_begin(&reader, call, source);
    while (game_reader_next(&reader, call->task)) {
        const struct record *game = &reader.record;

        record_list_add(list, (struct file_record){.start = game->start,
                                                   .end = source_place(source),
                                                   .stamp = stamp_of_text(game->text.data),
                                                   .refusal = game->refusal});
    }
    text_free(&reader.record.text);
    text_free(&reader.record.warning);
    return game_reader_check(&reader, call->error);
}

static bool write_position(const struct desk *desk, const char *path, struct text *out)
{
    return desk->game->write_position && desk->game->write_position(desk, path, out);
}

static bool write_game(struct call *call, const struct saving *saving,
                       struct record_request *request, struct text *out)
{
    const struct desk *desk = call->state;
    const struct rules *rules = desk->game->rules;
    if (write_position(desk, saving->path, out))
        return true;
    if (rules->write_declaring)
        rules->write_declaring(desk->tree, request->encoding, out);
    else
        rules->write(desk->tree, out);
    return true;
}

static bool save_game(struct call *call, const char *path)
{
    struct text position = {0};
    bool is_position = write_position(call->state, path, &position);
    text_free(&position);
    struct saving saving = {.work = WORK_GAME,
                            .path = path,
                            .what = is_position ? "the position" : "the game",
                            .is_partial = is_position,
                            .appends = call_has(call, "--append"),
                            .count = 1,
                            .write = write_game,
                            .rewrites_all = true,
                            .list = list_games};
    enum saved saved = save_work(call, &saving);
    if (saved == SAVED_NEW_FILE)
        report_say(call->report, "Wrote %s.", path);
    if (saved == SAVED_IN_PLACE)
        report_say(call->report, "Replaced %s in %s.", saving.what, path);
    if (saved == SAVED_AT_END)
        report_say(call->report, "Added %s to %s.", saving.what, path);
    return saved != SAVED_NOTHING;
}

static bool run_save(struct call *call)
{
    const char *path = save_path(call, WORK_GAME);
    return path && save_game(call, path);
}

static bool run_record(struct call *call)
{
    return save_game(call, "-");
}

bool desk_convert_with(struct call *call, void (*write)(const struct tree *tree, struct text *out))
{
    const char *path = call_text(call, "FILE", "");
    struct game_reader reader;
    struct text out = {0};
    if (!game_reader_stream(&reader, call, path))
        return false;
    bool keeps_all = write == reader.rules->write;
    for (struct tree *tree; (tree = game_reader_next_good(&reader, call)); shared_release(tree)) {
        text_truncate(&out, 0);
        write(tree, &out);
        report_raw(call->report, out.data);
        keeps_all &= !reader.record.refusal;
    }
    if (keeps_all)
        call_rewrites(call, path);
    text_free(&out);
    return game_reader_close(&reader, call->error);
}

bool desk_convert(struct call *call)
{
    return desk_convert_with(call, ((const struct desk *)call->state)->game->rules->write);
}

const struct command desk_save_commands[] = {
    {"save", "Write the game; in the file that it came from, the other games stay", "save FILE",
     PARAMETERS(SAVE_PARAMETER("the file to write"), FORCE_PARAMETER,
                {"--append", "add it to the file's games", .type = VALUE_FLAG}),
     run_save, EFFECT_FILE, .slow = true},
    {"record", "Print the game in its file format", "record", NULL, run_record},
    {0},
};
