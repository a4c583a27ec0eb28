#include "support/testing.h"

#include <ftw.h>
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
