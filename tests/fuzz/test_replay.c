/* Every fuzzing target on its samples and on each input that ever broke it. */
#include "base/file.h"
#include "fuzz/rig.h"
#include "fuzz/targets.h"
#include "support/invent.h"
#include "support/testing.h"
#include "tab/tabs.h"

#include <glob.h>
#include <stdio.h>

static void replay(const struct target *target, const char *folder)
{
    struct text pattern = {0};
    glob_t found;
    text_printf(&pattern, "%s/tests/%s/*", getenv("SOURCE_FOLDER"), folder);
    assert_int_equal(glob(pattern.data, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct text input = {0};
        struct error error;
        fprintf(stderr, "# %s\n", found.gl_pathv[i]);
        assert_true(file_read(found.gl_pathv[i], 1 << 20, &input, &error));
        target_try(target, text_string(&input), input.length);
        text_free(&input);
    }
    globfree(&found);
    text_free(&pattern);
}

TEST(no_kept_input_does_harm)
{
    rig_prepare();
    for (const struct target *target = targets; target->name; target++)
        replay(target, label_printf("fuzz/inputs/%s", target->name).text);
    replay(target_find("shell-old-state"), "fixtures/state");
}

TEST(whatever_is_typed_is_saved_and_comes_back)
{
    enum { SESSIONS = 12, LINES = 12 };
    struct random random = random_from_seed(1);
    for (const struct tab *const *tab = all_tabs; *tab; tab++)
        for (int i = 0; i < SESSIONS; i++) {
            struct text lines = {0};
            for (int line = 0; line < LINES; line++)
                (i % 2 ? invent_keys : invent_command)(*tab, &random, &lines);
            fprintf(stderr, "# %s, session %d\n", (*tab)->name, i);
            target_try(target_find(i % 2 ? "shell-keys" : "shell-commands"), lines.data,
                       lines.length);
            text_free(&lines);
        }
}

RUN_TESTS(T(no_kept_input_does_harm), T(whatever_is_typed_is_saved_and_comes_back))
