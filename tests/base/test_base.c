#include "base/file.h"
#include "base/names.h"
#include "base/random.h"
#include "base/source.h"
#include "base/threads.h"
#include "base/utf8.h"
#include "support/testing.h"

#include <sys/stat.h>
#include <unistd.h>

static void assert_reads(const void *bytes, size_t length, const char *expected)
{
    struct error error;
    struct text lines = {0};
    struct source *source = source_open(scratch_file("in", bytes, length), NULL, &error);
    for (const char *line; (line = source_line(source));)
        text_printf(&lines, "<%s>", line);
    if (!source_check(source, &error))
        text_add(&lines, error.message);
    assert_contains(text_string(&lines), expected);
    source_close(source);
    text_free(&lines);
}

#define ASSERT_READS(literal, expected) assert_reads(literal, sizeof(literal) - 1, expected)

TEST(every_encoding_and_line_end_reads_alike)
{
    ASSERT_READS("é\n\nb", "<é><><b>");
    ASSERT_READS("\xEF\xBB\xBFé\r\n\r\nb\r\n", "<é><><b>");
    ASSERT_READS("\xE9\r\rb\r", "<é><><b>");
    ASSERT_READS("\xFF\xFE\xE9\0\r\0\n\0\r\0\n\0b\0", "<é><><b>");
    ASSERT_READS("\xFE\xFF\0\xE9\0\n\0\n\0b", "<é><><b>");
    ASSERT_READS("a\0\x3C\xD8\xA1\xDC", "<a🂡>");
    ASSERT_READS("d\x92Or", "<d’Or>");
}

TEST(what_is_not_text_is_refused)
{
    struct error error;
    ASSERT_READS("ab\ncd\0ef", "in:2: this is not text");
    char *huge = memset(alloc_zeroed(SOURCE_MAX_LINE + 9, 1), 'x', SOURCE_MAX_LINE + 9);
    assert_reads(huge, SOURCE_MAX_LINE + 9, "longer than the limit");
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
    source_line(source);
    source_line(source);
    source_unread(source, "ne\ntwo", 1);
    assert_string_equal(source_line(source), "ne");
    source_unread(source, "e", 1);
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

RUN_TESTS(T(every_encoding_and_line_end_reads_alike), T(what_is_not_text_is_refused),
          T(waiting_for_a_fifo_can_be_stopped), T(lines_put_back_come_first_with_their_numbers),
          T(shown_text_cannot_drive_a_terminal), T(names_match_loosely_and_suggest),
          T(numbers_are_read_whole_and_in_range), T(random_numbers_are_the_published_generator),
          T(an_abandoned_save_leaves_the_old_file),
          T(a_pipeline_delivers_in_order_on_any_number_of_threads))
