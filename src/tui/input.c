#include "tui/input.h"

#include "base/alloc.h"
#include "base/utf8.h"

#include <curses.h>
#include <stdlib.h>

enum { ESCAPE = 27, KEY_PASTE_BEGIN = KEY_MAX + 900, KEY_PASTE_END };
/* How long the rest of a character, or of a paste, may take to come over a slow link. */
enum { CHARACTER_MILLISECONDS = 200, PASTE_MILLISECONDS = 3000 };

/* With the forms that terminals send when TERM is slightly wrong. */
static const struct {
    int code;
    const char *name;
    const char *forms[4];
} special_keys[] = {
    {KEY_UP, "Up", {"\033[A", "\033OA"}},
    {KEY_DOWN, "Down", {"\033[B", "\033OB"}},
    {KEY_RIGHT, "Right", {"\033[C", "\033OC"}},
    {KEY_LEFT, "Left", {"\033[D", "\033OD"}},
    {KEY_HOME, "Home", {"\033[H", "\033OH", "\033[1~", "\033[7~"}},
    {KEY_END, "End", {"\033[F", "\033OF", "\033[4~", "\033[8~"}},
    {KEY_DC, "Delete", {"\033[3~"}},
    {KEY_PPAGE, "PgUp", {"\033[5~"}},
    {KEY_NPAGE, "PgDn", {"\033[6~"}},
    {KEY_BTAB, "Shift-Tab", {"\033[Z"}},
    {KEY_F(1), "F1", {"\033OP", "\033[11~"}},
    {KEY_PASTE_BEGIN, "", {"\033[200~"}},
    {KEY_PASTE_END, "", {"\033[201~"}},
};

void input_begin(void)
{
    /* The number pad in application mode: Enter, then * + , - . / and the digits. */
    static const char pad[] = "M\rj*k+l,m-n.o/p0q1r2s3t4u5v6w7x8y9";
    for (int i = 0; i < COUNT_OF(special_keys); i++)
        for (int k = 0; k < 4 && special_keys[i].forms[k]; k++)
            define_key(special_keys[i].forms[k], special_keys[i].code);
    for (const char *pair = pad; *pair; pair += 2) {
        struct label form = label_printf("\033O%c", pair[0]);
        define_key(form.text, 0);
        define_key(form.text, pair[1]);
    }
}

static int read_code(int milliseconds)
{
    timeout(milliseconds);
    return getch();
}

static struct terminal_input key(const char *name, const char *bytes)
{
    return (struct terminal_input){
        .kind = INPUT_KEY, .name = label_printf("%s", name), .bytes = label_printf("%s", bytes)};
}

static const struct terminal_input ignored = {.kind = INPUT_IGNORED};

static struct terminal_input read_paste(void)
{
    struct terminal_input input = {.kind = INPUT_PASTE};
    int previous = 0;
    for (int code; (code = read_code(PASTE_MILLISECONDS)) != ERR && code != KEY_PASTE_END;
         previous = code) {
        input.overflowed |= input.pasted.length >= MAX_PASTE_BYTES;
        if (code > 0 && code < 256 && !input.overflowed && !(code == '\n' && previous == '\r'))
            text_add_char(&input.pasted, (char)(code == '\r' ? '\n' : code));
    }
    return input;
}

/* Curses knows no key that starts this way: it is Esc, Alt with a key, or a sequence to pass on. */
static struct terminal_input read_after_escape(void)
{
    int code = read_code(0);
    if (code == '[' || code == 'O') {
        struct label sequence = label_printf("\033%c", code);
        do {
            code = read_code(get_escdelay());
            if (code >= ' ' && code < 127)
                sequence = label_printf("%s%c", sequence.text, code);
        } while (code >= ' ' && code < '@');
        return key("", sequence.text);
    }
    if (code == KEY_BACKSPACE || code == 127)
        return key("Alt-Backspace", "\033\177");
    if (code > ' ' && code < 127 && code != ':')
        return key(label_printf("Alt-%c", code).text, label_printf("\033%c", code).text);
    if (code != ERR)
        ungetch(code);
    return key("Esc", "\033");
}

/* Readline must get a character whole. Outside UTF-8 it would take the bytes for Meta keys. */
static struct terminal_input read_character(int first)
{
    char bytes[5] = {(char)first};
    int length = 1 + (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
    if (!utf8_locale())
        return ignored;
    for (int i = 1; i < length; i++) {
        int code = read_code(CHARACTER_MILLISECONDS);
        if (code < 0x80 || code > 0xBF) {
            if (code != ERR)
                ungetch(code);
            return ignored;
        }
        bytes[i] = (char)code;
    }
    return utf8_is_valid(bytes) ? key(bytes, bytes) : ignored;
}

static struct terminal_input read_mouse(void)
{
    MEVENT event;
    if (getmouse(&event) != OK)
        return ignored;
    if (event.bstate & BUTTON1_PRESSED)
        return (struct terminal_input){.kind = INPUT_CLICK, .x = event.x, .y = event.y};
    if (event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
        return (struct terminal_input){.kind = INPUT_WHEEL,
                                       .y = event.bstate & BUTTON4_PRESSED ? -1 : 1};
    return ignored;
}

static struct terminal_input read_special(int code)
{
    for (int i = 0; i < COUNT_OF(special_keys); i++)
        if (special_keys[i].code == code)
            return key(special_keys[i].name, special_keys[i].forms[0]);
    char *bytes = keybound(code, 0); /* such as Ctrl-Left */
    struct terminal_input input = bytes ? key("", bytes) : ignored;
    free(bytes);
    return input;
}

struct terminal_input input_read(void)
{
    int code = read_code(0);
    switch (code) {
    case ERR:
        return (struct terminal_input){.kind = INPUT_NONE};
    case 0:
    case KEY_PASTE_END:
        return ignored;
    case KEY_PASTE_BEGIN:
        return read_paste();
    case KEY_MOUSE:
        return read_mouse();
    case ESCAPE:
        return read_after_escape();
    case KEY_ENTER:
    case '\r':
    case '\n':
        return key("Enter", "\r");
    case KEY_BACKSPACE:
    case '\b':
    case 127:
        return key("Backspace", "\177");
    case '\t':
        return key("Tab", "\t");
    case ' ':
        return key("Space", " ");
    default:
        break;
    }
    if (code >= 0x80)
        return code > 0xFF ? read_special(code) : read_character(code);
    char bytes[] = {(char)code, '\0'};
    return key(code < ' ' ? label_printf("Ctrl-%c", code + '@').text : bytes, bytes);
}
