/* A process is held to the limits of its own group and of every group above it. Version 2 of
 * control groups has one tree for all limits; version 1 has a tree for each controller. */
#include "base/cgroup.h"

#include "base/file.h"

#include <string.h>

enum { MAX_FILE_BYTES = 1 << 16 };

/* Word number `index` of one of a group's files; 0 unless it is a positive number. */
static int64_t read_number(const char *group, const char *name, int index)
{
    struct text path = {0};
    struct text content = {0};
    struct error absent;
    int64_t number = 0;
    text_printf(&path, "%s/%s", group, name);
    file_read(path.data, MAX_FILE_BYTES, &content, &absent);
    char *rest = content.data;
    const char *word = string_word(&rest);
    for (; index > 0; index--)
        word = string_word(&rest);
    if (word)
        string_to_int64(word, 1, INT64_MAX, &number);
    text_free(&path);
    text_free(&content);
    return number;
}

static void tighten(int64_t *limit, int64_t value)
{
    if (value && value < *limit)
        *limit = value;
}

/* A group may run for `quota` microseconds in each `period`. */
static int64_t cores_for(int64_t quota, int64_t period)
{
    return quota && period ? (quota - 1) / period + 1 : 0;
}

static void heed_group(const char *group, const char *controllers, struct cgroup_limits *limits)
{
    if (!*controllers) {
        tighten(&limits->memory, read_number(group, "memory.max", 0));
        tighten(&limits->cores,
                cores_for(read_number(group, "cpu.max", 0), read_number(group, "cpu.max", 1)));
    } else if (string_equal(controllers, "memory")) {
        tighten(&limits->memory, read_number(group, "memory.limit_in_bytes", 0));
    } else if (string_equal(controllers, "cpu") || string_starts_any_case(controllers, "cpu,")) {
        tighten(&limits->cores, cores_for(read_number(group, "cpu.cfs_quota_us", 0),
                                          read_number(group, "cpu.cfs_period_us", 0)));
    }
}

struct cgroup_limits cgroup_read_limits(const char *membership, const char *mount)
{
    struct cgroup_limits limits = {.memory = INT64_MAX, .cores = INT64_MAX};
    struct text lines = {0};
    struct error absent;
    file_read(membership, MAX_FILE_BYTES, &lines, &absent);

    /* Each line is NUMBER:CONTROLLERS:PATH, with no controllers in version 2. */
    for (char *rest = lines.data, *line; (line = string_split(&rest, '\n'));) {
        string_split(&line, ':');
        const char *controllers = string_split(&line, ':');
        if (!line)
            continue;
        struct text group = {0};
        text_printf(&group, "%s/%s", mount, controllers);
        size_t top = group.length;
        text_add(&group, string_equal(line, "/") ? "" : line);
        for (;;) {
            heed_group(group.data, controllers, &limits);
            const char *slash = strrchr(group.data + top, '/');
            if (!slash)
                break;
            text_truncate(&group, (size_t)(slash - group.data));
        }
        text_free(&group);
    }
    text_free(&lines);
    return limits;
}
