#include "base/cgroup.h"
#include "base/charset.h"
#include "base/file.h"
#include "base/names.h"
#include "base/random.h"
#include "base/source.h"
#include "base/statistics.h"
#include "base/threads.h"
#include "base/utf8.h"
#include "support/testing.h"

#include <sys/stat.h>
#include <unistd.h>

static void assert_reads_as(const char *encoding, const void *bytes, size_t length,
                            const char *expected)
{
    struct error error;
    struct text lines = {0};
    struct source *source = source_open(scratch_file("in", bytes, length), NULL, &error);
    source_use_encoding(source, encoding);
    for (const char *line; (line = source_line(source));)
        text_printf(&lines, "<%s>", line);
    if (!source_check(source, &error))
        text_add(&lines, error.message);
    assert_contains(text_string(&lines), expected);
    source_close(source);
    text_free(&lines);
}

#define ASSERT_READS_AS(encoding, literal, expected)                                               \
    assert_reads_as(encoding, literal, sizeof(literal) - 1, expected)
#define ASSERT_READS(literal, expected) ASSERT_READS_AS("", literal, expected)

TEST(every_encoding_and_line_end_reads_alike)
{
    ASSERT_READS("é\n\nb", "<é><><b>");
    ASSERT_READS("\xEF\xBB\xBFé\r\n\r\nb\r\n", "<é><><b>");
    ASSERT_READS_AS("Latin-1", "\xE9\r\rb\r", "<é><><b>");
    ASSERT_READS("\xFF\xFE\xE9\0\r\0\n\0\r\0\n\0b\0", "<é><><b>");
    ASSERT_READS("\xFE\xFF\0\xE9\0\n\0\n\0b", "<é><><b>");
    ASSERT_READS_AS("utf16", "\xFE\xFF\0\xE9\0\n\0\n\0b", "<é><><b>");
    ASSERT_READS("\xFF\xFE\0\0\xE9\0\0\0", "<é>");
    ASSERT_READS_AS("UTF-16LE", "a\0\x3C\xD8\xA1\xDC", "<a🂡>");
    ASSERT_READS_AS("ISO-8859-1", "d\x92Or", "<d’Or>");
}

TEST(a_set_is_never_guessed_and_bytes_that_do_not_fit_come_through)
{
    ASSERT_READS("caf\xE9\n", "<caf\xE9>");
    ASSERT_READS("a\0b\0", "--encoding UTF-16LE");
    ASSERT_READS_AS("windows-1251", "\xC0\x98\xC1", "<А\x98Б>");

    struct text text = {0};
    struct text bytes = {0};
    struct error error;
    text_add(&text, "А\x98Б");
    assert_true(charset_encode("windows-1251", &text, &bytes, &error));
    assert_string_equal(bytes.data, "\xC0\x98\xC1");
    text_add(&text, "马");
    assert_false(charset_encode("windows-1251", &text, &bytes, &error));
    assert_contains(error.message, "windows-1251 has no '马'");
    text_free(&text);
    text_free(&bytes);
}

/* Enough lines for characters to fall across the blocks that are read. */
TEST(a_place_leads_back_to_its_line_and_its_byte_in_any_set)
{
    enum { LINES = 30000, STRIDE = 1777 };
    static const char *const encodings[] = {"UTF-8", "GB18030", "UTF-16BE"};
    for (int i = 0; i < COUNT_OF(encodings); i++) {
        struct text bytes = {0};
        struct error error;
        size_t starts[LINES];
        for (int number = 0; number < LINES; number++) {
            struct text line = {0};
            text_printf(&line, "马%d\r\n", number);
            starts[number] = bytes.length;
            charset_encode(encodings[i], &line, &bytes, &error);
            text_free(&line);
        }
        struct source *source =
            source_open(scratch_file("in", bytes.data, bytes.length), NULL, &error);
        struct source *other = source_open(scratch_path("in"), NULL, &error);
        source_use_encoding(source, encodings[i]);
        source_use_encoding(other, encodings[i]);
        for (int number = 0; number < LINES; number++) {
            struct source_place place = source_place(source);
            assert_string_equal(source_line(source), label_printf("马%d", number).text);
            if (number % STRIDE)
                continue;
            assert_int_equal(source_byte_at(source, place), starts[number]);
            source_seek(other, place);
            assert_string_equal(source_line(other), label_printf("马%d", number).text);
            assert_int_equal(source_line_number(other), number + 1);
        }
        source_close(source);
        source_close(other);
        text_free(&bytes);
    }
}

static void put_group_file(const char *group, const char *name, const char *text)
{
    struct error error;
    assert_true(folder_create(scratch_path(group), &error));
    scratch_text(label_printf("%s/%s", group, name).text, text);
}

TEST(the_tightest_limit_of_the_own_group_and_those_above_it_holds)
{
    put_group_file("two", "memory.max", "max\n");
    put_group_file("two/user", "memory.max", "2000\n");
    put_group_file("two/user", "cpu.max", "max 100000\n");
    put_group_file("two/user/login", "memory.max", "3000\n");
    put_group_file("two/user/login", "cpu.max", "150000 100000\n");
    put_group_file("two/other", "memory.max", "5\n");
    struct cgroup_limits limits =
        cgroup_read_limits(scratch_text("own", "0::/user/login\n"), scratch_path("two"));
    assert_int_equal(limits.memory, 2000);
    assert_int_equal(limits.cores, 2);

    put_group_file("one/memory/box", "memory.limit_in_bytes", "4000\n");
    put_group_file("one/cpu,cpuacct", "cpu.cfs_quota_us", "-1\n");
    put_group_file("one/cpu,cpuacct", "cpu.cfs_period_us", "100000\n");
    limits = cgroup_read_limits(scratch_text("own", "5:memory:/box\n4:cpu,cpuacct:/\n"),
                                scratch_path("one"));
    assert_int_equal(limits.memory, 4000);
    assert_true(limits.cores == INT64_MAX);
}

TEST(a_save_keeps_links_and_the_owner)
{
    enum { NOBODY = 65534 };
    struct text text = {0};
    struct error error;
    struct stat status;
    text_add(&text, "new");
    assert_int_equal(symlink("not-yet", scratch_path("dangling")), 0);
    assert_true(file_write(scratch_path("dangling"), &text, &error));
    assert_true(lstat(scratch_path("dangling"), &status) == 0 && S_ISLNK(status.st_mode));
    assert_string_equal(scratch_read("not-yet")->data, "new");

    assert_int_equal(link(scratch_text("first", "the old text"), scratch_path("second")), 0);
    assert_true(file_write(scratch_path("first"), &text, &error));
    assert_string_equal(scratch_read("second")->data, "new");

    /* Only root can give a file away. */
    uid_t owner = geteuid() ? geteuid() : NOBODY;
    assert_int_equal(chown(scratch_text("theirs", "old"), owner, (gid_t)-1), 0);
    assert_true(file_write(scratch_path("theirs"), &text, &error));
    assert_true(stat(scratch_path("theirs"), &status) == 0 && status.st_uid == owner);
    text_free(&text);
}

TEST(what_is_not_text_is_refused)
{
    struct error error;
    ASSERT_READS("ab\ncd\0ef", "in:2: this is not text");
    char *huge = memset(alloc_zeroed(SOURCE_MAX_LINE + 9, 1), 'x', SOURCE_MAX_LINE + 9);
    assert_reads_as("", huge, SOURCE_MAX_LINE + 9, "longer than the limit");
    free(huge);
    assert_null(source_open(scratch_path(""), NULL, &error));
    assert_contains(error.message, "it is a folder");
}

TEST(waiting_for_a_fifo_can_be_stopped)
{
    struct error error;
    struct task task = {.deadline = clock_now() + 0.05};
    assert_int_equal(mkfifo(scratch_path("fifo"), 0600), 0);
    struct source *source = source_open(scratch_path("fifo"), &task, &error);
    assert_null(source_line(source));
    assert_false(source_check(source, &error));
    assert_int_equal(error.kind, ERROR_INTERRUPTED);
    source_close(source);
}

TEST(lines_put_back_come_first_with_their_numbers)
{
    struct source *source = source_from_string("text", "one\ntwo\nthree");
    source_unread_rest(source, source_line(source) + 1);
    source_hold(source);
    const char *rest = source_line(source);
    assert_string_equal(rest, "ne");
    source_line(source);
    source_go_back(source);
    source_unread_rest(source, source_line(source) + 1);
    assert_string_equal(source_line(source), "e");
    assert_string_equal(source_line(source), "two");
    assert_string_equal(source_line(source), "three");
    assert_int_equal(source_line_number(source), 3);
    assert_true(source_ended_abruptly(source));
    source_close(source);
}

TEST(shown_text_cannot_drive_a_terminal)
{
    struct text shown = {0};
    utf8_add_shown(&shown, "a\033[2J\x07\xC2\x9B\xFF♠é\n", true);
    assert_string_equal(shown.data, "a?[2J???Se\n");
    text_free(&shown);
    assert_string_equal(label_cut("Flabébé", 5).text, "Flab…");
    assert_int_equal(utf8_wrap("one two three", 9), 8);
}

TEST(names_match_loosely_and_suggest)
{
    assert_true(name_matches("flabebe", "Flabébé"));
    assert_true(name_matches("mr mime", "Mr. Mime"));
    struct suggestion near = {.typed = "plya"};
    suggestion_offer(&near, "page");
    assert_string_equal(suggestion_phrase(&near).text, "");
    suggestion_offer(&near, "play");
    assert_string_equal(suggestion_phrase(&near).text, "; did you mean play?");
}

TEST(numbers_are_read_whole_and_in_range)
{
    int number = 0;
    assert_true(string_to_int("-420", -500, 0, &number));
    assert_int_equal(number, -420);
    const char *refused[] = {"", "-", " 1", "1x", "10", "99999999999999999999"};
    for (int i = 0; i < COUNT_OF(refused); i++)
        assert_false(string_to_int(refused[i], 0, 9, &number));
}

TEST(random_numbers_are_the_published_generator)
{
    struct random random = {{1, 2, 3, 4}};
    assert_int_equal(random_next(&random), 11520);
    assert_int_equal(random_next(&random), 0);
    assert_int_equal(random_next(&random), 1509978240);
}

TEST(an_abandoned_save_leaves_the_old_file)
{
    struct error error;
    struct new_file file;
    struct text content = {0};
    const char *path = scratch_text("kept", "old");
    assert_int_equal(symlink("kept", scratch_path("link")), 0);
    assert_true(file_begin(&file, path, &error));
    fputs("half", file.stream);
    file_abandon(&file);
    assert_true(file_read(path, 99, &content, &error));
    text_add(&content, ", new");
    assert_true(file_write(scratch_path("link"), &content, &error));
    text_truncate(&content, 0);
    assert_true(file_read(path, 99, &content, &error));
    assert_string_equal(content.data, "old, new");
    assert_false(file_write("/dev/full", &content, &error));
    text_free(&content);
}

struct squares {
    long produced, delivered, wrong;
};

static bool produce(void *context, void *item)
{
    *(long *)item = ((struct squares *)context)->produced++;
    return *(long *)item < 3000;
}

static void square(void *context, int worker, void *item)
{
    (void)context;
    (void)worker;
    if (*(long *)item % 1000 == 0)
        usleep(5000);
    *(long *)item *= *(long *)item;
}

static void deliver(void *context, void *item)
{
    struct squares *squares = context;
    squares->wrong += *(long *)item != squares->delivered * squares->delivered;
    squares->delivered++;
}

TEST(a_pipeline_delivers_in_order_on_any_number_of_threads)
{
    for (int threads = 0; threads < 4; threads++) {
        struct squares squares = {0};
        pipeline_run(&(struct pipeline){sizeof(long), &squares, produce, square, deliver}, threads);
        assert_int_equal(squares.delivered, 3000);
        assert_int_equal(squares.wrong, 0);
    }
}

TEST(a_short_match_has_a_wide_interval_that_stays_in_bounds)
{
    struct interval sweep = mean_score_interval(&(struct mean){.count = 4, .sum = 4, .squares = 4});
    assert_near(sweep.low, 0.5101, 1e-4);
    assert_near(sweep.high, 1, 1e-12);
    /* Ten draws say more than five wins and five losses do. */
    assert_near(share_interval(5, 10).low, 0.2366, 1e-4);
    assert_near(mean_score_interval(&(struct mean){.count = 10, .sum = 5, .squares = 2.5}).low,
                0.3612, 1e-4);
    /* Both have a standard error of 1, so the reach is Student's t itself. */
    assert_near(mean_interval(&(struct mean){.count = 2, .squares = 2}).high, 12.706, 1e-3);
    assert_near(mean_interval(&(struct mean){.count = 21, .squares = 420}).high, 2.086, 1e-3);
}

RUN_TESTS(T(a_short_match_has_a_wide_interval_that_stays_in_bounds),
          T(a_set_is_never_guessed_and_bytes_that_do_not_fit_come_through),
          T(a_place_leads_back_to_its_line_and_its_byte_in_any_set),
          T(the_tightest_limit_of_the_own_group_and_those_above_it_holds),
          T(a_save_keeps_links_and_the_owner), T(every_encoding_and_line_end_reads_alike),
          T(what_is_not_text_is_refused), T(waiting_for_a_fifo_can_be_stopped),
          T(lines_put_back_come_first_with_their_numbers), T(shown_text_cannot_drive_a_terminal),
          T(names_match_loosely_and_suggest), T(numbers_are_read_whole_and_in_range),
          T(random_numbers_are_the_published_generator), T(an_abandoned_save_leaves_the_old_file),
          T(a_pipeline_delivers_in_order_on_any_number_of_threads))
