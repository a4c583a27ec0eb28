/* Two copies of the real program share a state folder and some files. They are given random edits,
 * loads and saves, often both at once; the files are changed under them; and they are stopped,
 * killed and started again. Each piece of work has a word of its own, which must in the end be on
 * screen, in `recent` or in a file. `make check-endurance` sets STEPS for a long run, and SEED
 * varies it. */
#include "base/file.h"
#include "base/random.h"
#include "support/pty.h"
#include "support/user.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { COPIES = 2, STEPS_IN_A_ROUND = 150, GAMES_IN_A_FILE = 3 };

static const char *const files[] = {"a.pgn", "b.pgn"};

struct copy {
    struct pty pty;
    bool is_stopped;
    int awaited; /* the word of a command that has not been answered yet; 0 for none, -1 without one
                  */
};

struct model {
    struct random random;
    struct label home;
    struct copy copies[COPIES];
    int words;
    bool is_owed[STEPS_IN_A_ROUND + 1]; /* by word: its command was answered */
    int kills, stops;
};

/* Its name in the scratch folder. */
static struct label shared_file(const struct model *model, int index)
{
    return label_printf("%s/" PTY_FOLDER "/%s", model->home.text, files[index]);
}

static void start(struct model *model, struct copy *copy)
{
    *copy = (struct copy){.pty = pty_start_line(scratch_path(model->home.text))};
}

static void await_answer(struct model *model, struct copy *copy)
{
    if (copy->is_stopped)
        kill(copy->pty.program, SIGCONT);
    copy->is_stopped = false;
    if (copy->awaited)
        pty_await_prompt(&copy->pty);
    if (copy->awaited > 0)
        model->is_owed[copy->awaited] = true;
    copy->awaited = 0;
}

/* Each edit adds to the work and takes nothing from it, so that no word is ever given up. */
static struct label invent_edit(struct model *model, int word)
{
    switch (random_below(&model->random, 5)) {
    case 0:
        return label_printf("pokemon bases w%dw 1/2/3/4/5/6", word);
    case 1:
        return label_printf("bridge load '[Event \"w%dw\"][Deal \"N:A... K... Q... J...\"]'", word);
    case 2:
        return label_printf("go load '(;C[w%dw])'", word);
    default:
        return label_printf("chess tag Note%d w%dw", word, word);
    }
}

static struct label invent_other_command(struct model *model)
{
    const char *file = files[random_below(&model->random, COUNT_OF(files))];
    int number = 1 + random_below(&model->random, GAMES_IN_A_FILE);
    static const char *const plain[] = {"chess save",      "chess save", "chess new",
                                        "chess game next", "chess back", "bridge new 1",
                                        "go new"};
    static const char *const tabs[] = {"chess", "chess", "bridge", "pokemon"};
    switch (random_below(&model->random, 6)) {
    case 0:
        return label_printf("chess load %s --game %d", file, number);
    case 1:
        return label_printf("chess save %s%s", file, number == 1 ? " --append" : "");
    case 2:
        return label_printf("%s recent %d", tabs[random_below(&model->random, COUNT_OF(tabs))],
                            number);
    default:
        return label_printf("%s", plain[random_below(&model->random, COUNT_OF(plain))]);
    }
}

static void send(struct model *model, struct copy *copy, struct label line, int word)
{
    /* Two programs that replace one file in the same instant cannot both be obeyed. */
    for (int i = 0; strstr(line.text, "save") && i < COPIES; i++)
        await_answer(model, &model->copies[i]);
    await_answer(model, copy);
    pty_type(&copy->pty, label_printf("%s\r", line.text).text);
    copy->awaited = word;
    if (strstr(line.text, "save"))
        await_answer(model, copy);
}

/* Moves the first game to the end, adds a game, or changes one. None of that loses a word. */
static void change_a_file(struct model *model)
{
    struct label name = shared_file(model, random_below(&model->random, COUNT_OF(files)));
    const char *old = scratch_read(name.text)->data;
    const char *second = strstr(old + 1, "[Event ");
    const char *result = strstr(old, "*\n");
    struct text changed = {0};
    int kind = random_below(&model->random, 3);
    if (kind == 0)
        text_printf(&changed, "%s%.*s", second, (int)(second - old), old);
    else if (kind == 1)
        text_printf(&changed, "[Event \"added\"]\n\n1. f4 *\n\n%s", old);
    else
        text_printf(&changed, "%.*s{outside} %s", (int)(result - old), old, result);
    struct error error;
    assert_true(file_write(scratch_path(name.text), &changed, &error));
    text_free(&changed);
}

static void take_a_step(struct model *model)
{
    struct copy *copy = &model->copies[random_below(&model->random, COPIES)];
    int choice = random_below(&model->random, 20);
    if (choice < 8) {
        model->words++;
        send(model, copy, invent_edit(model, model->words), model->words);
    } else if (choice < 16) {
        send(model, copy, invent_other_command(model), -1);
    } else if (choice == 16) {
        change_a_file(model);
    } else if (choice == 17) {
        usleep((unsigned)random_below(&model->random, 3000));
        kill(copy->pty.program, SIGSTOP);
        copy->is_stopped = true;
        model->stops++;
    } else {
        usleep((unsigned)random_below(&model->random, 3000));
        pty_end(&copy->pty, SIGKILL);
        start(model, copy);
        model->kills++;
    }
}

static void gather_tab(struct session *session, const char *tab, const char *printing,
                       struct text *found)
{
    text_add(found, user_run("%s %s", tab, printing));
    const struct workspace *workspace = session_workspace(session);
    /* By name, since reopening one piece puts another on the list. */
    struct asides list =
        asides_list(&workspace->keeper.asides, workspace->keeper.recent, workspace->tab);
    for (int i = 0; i < list.count; i++)
        if (!list.items[i]->is_untouched)
            text_add(found, user_run("recent %s; %s", list.items[i]->name.text, printing));
    asides_clear(&list);
}

static void assert_nothing_is_lost(const struct model *model)
{
    struct text found = {0};
    for (int i = 0; i < COUNT_OF(files); i++)
        text_add(&found, scratch_read(shared_file(model, i).text)->data);
    struct session *session = user_script();
    setenv("XDG_STATE_HOME", scratch_path(model->home.text), 1);
    session_use_store(session);
    gather_tab(session, "chess", "record", &found);
    gather_tab(session, "go", "record", &found);
    gather_tab(session, "bridge", "save -", &found);
    gather_tab(session, "pokemon", "bases", &found);
    user_leave();

    assert_lacks(found.data, "was not opened");
    for (int word = 1; word <= model->words; word++)
        if (model->is_owed[word])
            assert_contains(found.data, label_printf("w%dw", word).text);
    text_free(&found);
}

static void play_round(struct model *model)
{
    struct error error;
    assert_true(
        folder_create(scratch_path(label_printf("%s/" PTY_FOLDER, model->home.text).text), &error));
    for (int i = 0; i < COUNT_OF(files); i++)
        scratch_text(
            shared_file(model, i).text,
            "[Event \"1\"]\n\n1. e4 *\n\n[Event \"2\"]\n\n1. d4 *\n\n[Event \"3\"]\n\n1. c4 *\n\n");
    for (int i = 0; i < COPIES; i++)
        start(model, &model->copies[i]);
    for (int step = 0; step < STEPS_IN_A_ROUND; step++)
        take_a_step(model);
    for (int i = 0; i < COPIES; i++) {
        await_answer(model, &model->copies[i]);
        pty_end(&model->copies[i].pty, SIGKILL);
    }
    assert_nothing_is_lost(model);
}

TEST(every_piece_of_work_is_on_screen_in_recent_or_in_a_file)
{
    struct random random = random_from_seed((uint64_t)test_setting("SEED", 1));
    int rounds = test_setting("STEPS", 2 * STEPS_IN_A_ROUND) / STEPS_IN_A_ROUND;
    int totals[3] = {0};
    for (int round = 0; round < rounds; round++) {
        struct model model = {.random = random_split(&random),
                              .home = label_printf("round-%d", round)};
        play_round(&model);
        totals[0] += model.words;
        totals[1] += model.kills;
        totals[2] += model.stops;
    }
    printf("# %d pieces of work, %d kills, %d stops\n", totals[0], totals[1], totals[2]);
}

RUN_TESTS(T(every_piece_of_work_is_on_screen_in_recent_or_in_a_file))
