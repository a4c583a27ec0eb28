/* libFuzzer's way in. FUZZ_TARGET names the target; without it the names are listed. */
#include "base/alloc.h"
#include "fuzz/rig.h"
#include "fuzz/targets.h"
#include "support/invent.h"
#include "tab/tabs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const struct target *target;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    target = getenv("FUZZ_TARGET") ? target_find(getenv("FUZZ_TARGET")) : NULL;
    if (!target) {
        for (target = targets; target->name; target++)
            puts(target->name);
        exit(getenv("FUZZ_TARGET") ? 2 : 0);
    }
    rig_prepare();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    target_try(target, bytes, size);
    return 0;
}

/* Usually the tab that the input starts with, so that its commands build on each other. */
static const struct tab *choose_tab(const char *input, struct random *random)
{
    int count = 0;
    for (; all_tabs[count]; count++)
        if (string_starts_any_case(input, all_tabs[count]->name))
            return all_tabs[count];
    return all_tabs[random_below(random, count)];
}

static size_t add_typing(uint8_t *bytes, size_t size, size_t room, struct random *random)
{
    struct text input = {0};
    text_add_bytes(&input, (const char *)bytes, random_below(random, 8) ? size : 0);
    text_separate(&input, string_ends_any_case(input.data, "\n") ? "" : "\n");
    (target->on_screen && random_below(random, 4) ? invent_keys : invent_command)(
        choose_tab(input.data, random), random, &input);
    size = input.length < room ? input.length : room;
    memcpy(bytes, input.data, size);
    text_free(&input);
    return size;
}

/* Changing bytes alone seldom makes a valid command. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    struct random random = random_from_seed(seed);
    bool types = string_equal(target->name, "shell-commands") || target->on_screen;
    return types && random_below(&random, 2) ? add_typing(bytes, size, room, &random)
                                             : LLVMFuzzerMutate(bytes, size, room);
}
