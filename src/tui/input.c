/* The one doubt is an ESC with nothing after it, which is either the Esc key or the start of a
 * sequence whose rest is late. So the terminal is asked for its status: its answer cannot overtake
 * the rest of a key, and if the answer comes first the key was Esc. A terminal that has never
 * answered is given a moment instead. */
#include "tui/input.h"

#include "base/task.h"
#include "base/utf8.h"
#include "tui/sequences.h"

#include <curses.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

static const char status_request[] = "\033[5n";
static const char status_answer[] = "\033[0n";
static const char paste_start[] = "\033[200~";
static const char paste_end[] = "\033[201~";

enum { LONGEST_KEY = 8 };

static const double seconds_for_an_answer = 5;
/* After an ESC that was taken for a key, [ or O may still prove to be the rest of a sequence. */
static const double seconds_of_doubt = 0.25;
static const double seconds_before_a_paste_is_stalled = 1;

static struct {
    struct text bytes; /* read, and used as far as `used` */
    size_t used;
    double last_arrival;

    int answers_owed;
    bool has_answered, has_asked_about_escape;
    bool follows_escape_key;

    bool is_in_paste, paste_overflowed, paste_ends_in_return;
    struct text pasted;
} input;

static const struct terminal_input nothing = {.kind = INPUT_NONE};
static const struct terminal_input ignored = {.kind = INPUT_IGNORED};

static const char *waiting(void)
{
    return text_string(&input.bytes) + input.used;
}

static size_t waiting_count(void)
{
    return input.bytes.length - input.used;
}

static bool has_arrived(const char *sequence)
{
    return waiting_count() >= strlen(sequence) &&
           memcmp(waiting(), sequence, strlen(sequence)) == 0;
}

static bool fetch(int milliseconds, size_t most)
{
    char block[1 << 12];
    struct pollfd terminal = {.fd = STDIN_FILENO, .events = POLLIN};
    ssize_t count = poll(&terminal, 1, milliseconds) > 0
                        ? read(STDIN_FILENO, block, most < sizeof block ? most : sizeof block)
                        : 0;
    if (count <= 0)
        return false;
    text_drop_start(&input.bytes, input.used);
    input.used = 0;
    text_add_bytes(&input.bytes, block, (size_t)count);
    input.last_arrival = clock_now();
    return true;
}

static void ask_status(void)
{
    input.answers_owed += write(STDOUT_FILENO, status_request, strlen(status_request)) > 0;
}

void input_begin(void)
{
    text_add(&input.bytes, "");
    ask_status();
}

void input_end(void)
{
    enum { MILLISECONDS_FOR_A_STRANGER = 100, MILLISECONDS_FOR_ONE_THAT_ANSWERS = 1000 };
    int patience =
        input.has_answered ? MILLISECONDS_FOR_ONE_THAT_ANSWERS : MILLISECONDS_FOR_A_STRANGER;
    while (input.answers_owed &&
           !memmem(waiting(), waiting_count(), status_answer, strlen(status_answer)) &&
           fetch(patience, 1))
        continue;
    input.answers_owed = 0;
    input.used = input.bytes.length;
}

static double escape_seconds(void)
{
    return get_escdelay() / 1000.0;
}

static bool is_lone_escape(void)
{
    return !input.is_in_paste && waiting_count() == 1 && *waiting() == ESCAPE;
}

static bool may_be_late_sequence(void)
{
    return input.follows_escape_key && waiting_count() &&
           (*waiting() == '[' || (*waiting() == 'O' && !input.has_answered));
}

double input_patience(void)
{
    double wait = input.has_asked_about_escape ? seconds_for_an_answer : escape_seconds();
    if (!is_lone_escape() && !may_be_late_sequence())
        return -1;
    double left = input.last_arrival + (is_lone_escape() ? wait : seconds_of_doubt) - clock_now();
    return left > 0 ? left : 0;
}

bool input_is_in_paste(void)
{
    return input.is_in_paste;
}

void input_abandon(void)
{
    /* The rest of a paste that is still flowing would be taken for keys. */
    if (input.is_in_paste && clock_now() < input.last_arrival + seconds_before_a_paste_is_stalled)
        return;
    input.is_in_paste = false;
    input.used = input.bytes.length;
    text_free(&input.pasted);
}

static struct terminal_input take_paste(void)
{
    for (; waiting_count() && !has_arrived(paste_end); input.used++) {
        char byte = *waiting();
        if (waiting_count() < strlen(paste_end) &&
            memcmp(waiting(), paste_end, waiting_count()) == 0)
            return nothing;
        input.paste_overflowed |= input.pasted.length >= MAX_PASTE_BYTES;
        if (byte && !input.paste_overflowed && !(byte == '\n' && input.paste_ends_in_return))
            text_add_char(&input.pasted, (char)(byte == '\r' ? '\n' : byte));
        input.paste_ends_in_return = byte == '\r';
    }
    if (!waiting_count())
        return nothing;
    struct terminal_input paste = {
        .kind = INPUT_PASTE, .pasted = input.pasted, .overflowed = input.paste_overflowed};
    input.used += strlen(paste_end);
    input.pasted = (struct text){0};
    input.is_in_paste = false;
    return paste;
}

static struct terminal_input take_sequence(void)
{
    size_t length = sequence_length(waiting(), waiting_count());
    if (!length)
        return nothing;
    struct terminal_input meant = sequence_meaning(waiting(), length);
    if (has_arrived(paste_start)) {
        input.is_in_paste = true;
        input.paste_overflowed = input.paste_ends_in_return = false;
    }
    if (has_arrived(status_answer)) {
        input.has_answered = true;
        input.answers_owed -= input.answers_owed > 0;
    }
    bool is_no_key =
        has_arrived(paste_start) || has_arrived(paste_end) || has_arrived(status_answer);
    input.used += length;
    return is_no_key ? ignored : meant;
}

static struct terminal_input take_escape_key(void)
{
    input.used++;
    return key_named("Esc");
}

static struct terminal_input take_escape(void)
{
    if (is_lone_escape()) {
        if (input_patience() > 0)
            return nothing;
        if (!input.has_answered || input.has_asked_about_escape)
            return take_escape_key();
        ask_status();
        input.has_asked_about_escape = true;
        return nothing;
    }
    char next = waiting()[1];
    if (next == '[' || next == 'O')
        return take_sequence();
    if (next != '\177' && (next <= ' ' || next > '~' || next == ':'))
        return take_escape_key();
    input.used += 2;
    return (struct terminal_input){
        .kind = INPUT_KEY,
        .name = label_printf("Alt-%s", character_meaning((char[]){next, '\0'}).name.text),
        .bytes = label_printf("\033%c", next)};
}

/* Readline must get a character whole. Outside UTF-8 it would take the bytes for Meta keys. */
static struct terminal_input take_character(void)
{
    unsigned char first = (unsigned char)*waiting();
    size_t wanted = !utf8_locale() ? 1 : 1U + (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
    size_t length = 1;
    while (length < wanted && length < waiting_count() && (waiting()[length] & 0xC0) == 0x80)
        length++;
    if (length < wanted && length == waiting_count())
        return nothing;
    struct label character = label_printf("%.*s", (int)length, waiting());
    input.used += length;
    return utf8_is_valid(character.text) ? character_meaning(character.text) : ignored;
}

/* Puts the ESC back if what has come since makes a sequence of it. False while that is unclear. */
static bool settle_late_sequence(void)
{
    if (waiting_count() == 1)
        return input_patience() <= 0;
    char third = waiting()[1];
    if (strchr(*waiting() == '[' ? "0123456789<ABCDFHMZ" : "ABCDFHMPjklmnopqrstuvwxy", third)) {
        struct text mended = {0};
        text_add_char(&mended, ESCAPE);
        text_add_bytes(&mended, waiting(), waiting_count());
        text_free(&input.bytes);
        input.bytes = mended;
        input.used = 0;
    }
    return true;
}

static struct terminal_input take_next(void)
{
    if (input.is_in_paste)
        return take_paste();
    if (!waiting_count() || (may_be_late_sequence() && !settle_late_sequence()))
        return nothing;
    bool is_answer = has_arrived(status_answer);
    struct terminal_input taken = *waiting() == ESCAPE ? take_escape() : take_character();
    if (taken.kind != INPUT_NONE && !is_answer)
        input.follows_escape_key = string_equal(taken.name.text, "Esc");
    input.has_asked_about_escape &= taken.kind == INPUT_NONE;
    return taken;
}

struct terminal_input input_read(void)
{
    /* Whatever has come is fetched before anything is judged by the clock. */
    bool has_more = waiting_count() < LONGEST_KEY && fetch(0, SIZE_MAX);
    struct terminal_input taken = take_next();
    return taken.kind == INPUT_NONE && (has_more || fetch(0, SIZE_MAX)) ? ignored : taken;
}
