/* cmocka, and what most tests need besides. */
#ifndef KIBITZER_TESTS_SUPPORT_TESTING_H
#define KIBITZER_TESTS_SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* base/error.h has one too */

#include "base/alloc.h"
#include "base/source.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }
/* For tests on the public data, which are skipped unless KIBITZER_DATA names its folder. */
#define RUN_REFERENCE_TESTS(...)                                                                   \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return has_reference_data() ? cmocka_run_group_tests(tests, NULL, NULL) : 0;               \
    }
#define T cmocka_unit_test

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

#define assert_near(value, expected, margin) check_near(value, expected, margin, __FILE__, __LINE__)
void check_near(double value, double expected, double margin, const char *file, int line);

/* A number from the environment, by which a long check differs from the usual one. */
int test_setting(const char *name, int usual);

/* By this process so far: "rchar" for those read, and "wchar" for those written. */
long bytes_moved(const char *counter);

bool has_reference_data(void);
/* A file of the public data, past its first line. */
struct source *reference_table(const char *name);
/* These paths last until the next few calls. */
const char *reference_path(const char *name);
const char *fixture_path(const char *name);
/* In a folder of this run's own, which is removed at exit. */
const char *scratch_path(const char *name);
const char *scratch_file(const char *name, const void *bytes, size_t length);
const char *scratch_text(const char *name, const char *text);
/* How many scratch files match. */
size_t scratch_count(const char *pattern);
void scratch_copy_folder(const char *path, const char *name);
/* What a scratch file holds, which lasts until the next call. */
const struct text *scratch_read(const char *name);

#endif
