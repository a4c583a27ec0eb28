#include "support/testing.h"

#include "base/file.h"

#include <dirent.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == wanted)
        return;
    fprintf(stderr, "%s \"%s\" in:\n%s\n", wanted ? "expected" : "did not expect", part, text);
    _fail(file, line);
}

void check_near(double value, double expected, double margin, const char *file, int line)
{
    if (value >= expected - margin && value <= expected + margin)
        return;
    print_error("%.10g is not within %g of %.10g\n", value, margin, expected);
    _fail(file, line);
}

bool has_reference_data(void)
{
    const char *folder = getenv("KIBITZER_DATA");
    if (!folder || !*folder)
        puts("1..0 # SKIP KIBITZER_DATA is not set");
    return folder && *folder;
}

static const char *join(const char *folder, const char *middle, const char *name)
{
    static char paths[8][2048];
    static int next;
    char *path = paths[next++ % 8];
    snprintf(path, sizeof paths[0], "%s/%s%s", folder ? folder : ".", middle, name);
    return path;
}

const char *reference_path(const char *name)
{
    return join(getenv("KIBITZER_DATA"), "", name);
}

const char *fixture_path(const char *name)
{
    return join(getenv("SOURCE_FOLDER"), "tests/fixtures/", name);
}

static char scratch_folder[1024];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    if (!*scratch_folder) {
        snprintf(scratch_folder, sizeof scratch_folder, "%s/kibitzer-test-XXXXXX",
                 getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch);
    }
    return join(scratch_folder, "", name);
}

const char *scratch_file(const char *name, const void *bytes, size_t length)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text)
{
    return scratch_file(name, text, strlen(text));
}

struct source *reference_table(const char *name)
{
    struct error error;
    struct source *source = source_open(reference_path(name), NULL, &error);
    assert_non_null(source);
    source_line(source);
    return source;
}

const struct text *scratch_read(const char *name)
{
    static struct text content;
    struct error error;
    text_truncate(&content, 0);
    text_add(&content, "");
    assert_true(file_read(scratch_path(name), 1 << 28, &content, &error));
    return &content;
}

void scratch_copy_folder(const char *path, const char *name)
{
    struct error error;
    char *from = alloc_string(path);
    DIR *folder = opendir(from);
    assert_true(folder && folder_create(scratch_path(name), &error));
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char *inner = string_printf("%s/%s", from, entry->d_name);
        char *copy = string_printf("%s/%s", name, entry->d_name);
        struct text content = {0};
        if (file_is_regular(inner) && file_read(inner, 1 << 20, &content, &error))
            scratch_file(copy, text_string(&content), content.length);
        else if (*entry->d_name != '.')
            scratch_copy_folder(inner, copy);
        text_free(&content);
        free(inner);
        free(copy);
    }
    closedir(folder);
    free(from);
}

int test_setting(const char *name, int usual)
{
    if (getenv(name))
        assert_true(string_to_int(getenv(name), 0, INT32_MAX, &usual));
    return usual;
}

long bytes_moved(const char *counter)
{
    struct text counts = {0};
    struct error error;
    assert_true(file_read("/proc/self/io", 1 << 20, &counts, &error));
    long bytes = strtol(strstr(counts.data, counter) + strlen(counter) + 1, NULL, 10);
    text_free(&counts);
    return bytes;
}

size_t scratch_count(const char *pattern)
{
    glob_t found = {0};
    glob(scratch_path(pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}
