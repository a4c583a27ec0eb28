/* A word has %XX for each blank, control character or %, and is a lone % if it is empty. A passage
 * is either the word @NAME, for a text on the shelf, or the following lines that start with |. */
#include "shell/codec.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "base/shared.h"
#include "shell/command.h"
#include "shell/keeping/shelf.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A file of its own takes a block of the disk and a sync, which a short passage is not worth. */
enum { LONGEST_IN_PLACE = 4096 };

bool codec_require(struct codec *codec, bool holds)
{
    codec->spoilt |= !holds;
    return !codec->spoilt;
}

static void end_line(struct codec *codec)
{
    struct text *out = codec->out;
    if (!out)
        codec_require(codec, !codec->words || !*skip_blanks(codec->words));
    else if (out->length && out->data[out->length - 1] != '\n')
        text_add_char(out, '\n');
    codec->words = NULL;
}

bool codec_finish(struct codec *codec)
{
    end_line(codec);
    if (!codec_reads(codec))
        return !codec->spoilt;
    if (codec_require(codec, !codec->lines || !*codec->lines))
        return true;
    if (codec->error->kind)
        return fail_at(codec->error, "its %s", codec->key.text);
    return fail(codec->error, "its %s is not valid", codec->key.text);
}

bool code_line_if(struct codec *codec, const char *key, bool is_there)
{
    size_t length = strlen(key);
    if (codec_reads(codec))
        is_there = codec->lines && strncmp(codec->lines, key, length) == 0 &&
                   strchr(" \n", codec->lines[length]);
    if (!is_there)
        return false;
    end_line(codec);
    if (codec->spoilt)
        return false;
    if (codec_reads(codec)) {
        codec->key = label_printf("%s", key);
        codec->words = string_split(&codec->lines, '\n') + length;
    } else {
        text_add(codec->out, key);
    }
    return true;
}

void code_line(struct codec *codec, const char *key)
{
    bool was_well = !codec->spoilt;
    if (!codec_require(codec, code_line_if(codec, key, true)) && was_well)
        codec->key = label_printf("%s", key);
}

bool code_more(struct codec *codec, bool has_more)
{
    if (!codec_reads(codec))
        return has_more;
    return !codec->spoilt && codec->words && *skip_blanks(codec->words);
}

static const char *next_word(struct codec *codec)
{
    const char *word = string_word(&codec->words);
    return word ? word : "";
}

int64_t code_int(struct codec *codec, int64_t value, int64_t low, int64_t high)
{
    if (codec_reads(codec)) {
        value = low;
        codec_require(codec, string_to_int64(next_word(codec), low, high, &value));
    } else {
        text_add_char(codec->out, ' ');
        text_add_int(codec->out, value);
    }
    return value;
}

double code_real(struct codec *codec, double value, double low, double high)
{
    enum { FLOAT_DIGITS = 9, DOUBLE_DIGITS = 17 }; /* enough to read back exactly */
    if (codec_reads(codec)) {
        value = low;
        codec_require(codec, string_to_double(next_word(codec), low, high, &value));
        return value;
    }
    bool is_float = (double)(float)value == value;
    text_printf(codec->out, " %.*g", is_float ? FLOAT_DIGITS : DOUBLE_DIGITS, value);
    return value;
}

uint64_t code_hash(struct codec *codec, uint64_t value)
{
    if (codec_reads(codec))
        codec_require(codec, shelf_parse_name(next_word(codec), &value));
    else
        text_printf(codec->out, " %016" PRIx64, value);
    return value;
}

int code_choice(struct codec *codec, int value, const char *names)
{
    if (!codec_reads(codec)) {
        text_printf(codec->out, " %s", choice_name(names, value).text);
        return value;
    }
    value = choice_index(names, next_word(codec));
    codec_require(codec, value >= 0);
    return max_int(value, 0);
}

unsigned code_bits(struct codec *codec, unsigned value, const char *names)
{
    if (!codec_reads(codec)) {
        text_add(codec->out, value ? "" : " -");
        for (unsigned rest = value; rest; rest &= rest - 1)
            text_printf(codec->out, "%c%s", rest == value ? ' ' : ',',
                        choice_name(names, lowest_bit(rest)).text);
        return value;
    }
    char *list = code_word(codec, NULL);
    value = 0;
    for (const char *name; (name = string_split(&list, ',')) && !string_equal(name, "-");) {
        int bit = choice_index(names, name);
        if (codec_require(codec, bit >= 0))
            value |= 1U << bit;
    }
    return value;
}

static void unescape(char *word)
{
    static const char hex[] = "0123456789ABCDEF";
    char *to = word;
    for (const char *from = word; *from; from++) {
        int high = *from == '%' ? letter_index(hex, from[1]) : -1;
        int low = high >= 0 ? letter_index(hex, from[2]) : -1;
        if (low >= 0) {
            *to++ = (char)(16 * high + low);
            from += 2;
        } else if (*from != '%') {
            *to++ = *from;
        }
    }
    *to = '\0';
}

char *code_word(struct codec *codec, const char *word)
{
    if (codec_reads(codec)) {
        char *read = string_word(&codec->words);
        if (!codec_require(codec, read != NULL))
            return NULL;
        unescape(read);
        return read;
    }
    text_add(codec->out, *word ? " " : " %");
    for (; *word; word++) {
        if ((unsigned char)*word <= ' ' || *word == '%')
            text_printf(codec->out, "%%%02X", (unsigned)*word);
        else
            text_add_char(codec->out, *word);
    }
    return NULL;
}

void code_string(struct codec *codec, char *buffer, size_t size)
{
    const char *read = code_word(codec, buffer);
    if (read)
        string_copy(buffer, size, read);
}

void code_shared_string(struct codec *codec, const char **string)
{
    const char *read = code_word(codec, *string);
    if (read) {
        shared_release(*string);
        *string = shared_string(read);
    }
}

void code_owned_string(struct codec *codec, char **string)
{
    const char *read = code_word(codec, *string);
    if (read) {
        free(*string);
        *string = alloc_string(read);
    }
}

static void write_name(struct codec *codec, uint64_t name)
{
    text_printf(codec->out, " @%016" PRIx64, name);
}

static void write_passage(struct codec *codec, const struct text *text, uint64_t name)
{
    bool is_shelved = codec->shelf && text->length > LONGEST_IN_PLACE;
    if (is_shelved && !shelf_touch(codec->shelf, name))
        codec_require(codec, shelf_put(codec->shelf, name, text, true, codec->error));
    if (is_shelved || codec->is_fingerprint) {
        write_name(codec, name);
        return;
    }
    for (const char *line = text_string(text);; line++) {
        size_t length = strcspn(line, "\n");
        text_add(codec->out, "\n|");
        text_add_bytes(codec->out, line, length);
        line += length;
        if (!*line)
            break;
    }
    text_add_char(codec->out, '\n');
}

/* Returns the passage's name. Unless that is `known`, the passage is then in `text`. */
static uint64_t read_passage(struct codec *codec, uint64_t known, struct text *text)
{
    uint64_t name = 0;
    if (code_more(codec, false)) {
        const char *word = next_word(codec);
        if (codec_require(codec, *word == '@' && shelf_parse_name(word + 1, &name)) &&
            name != known)
            codec_require(codec, codec->shelf && shelf_get(codec->shelf, name, text, codec->error));
        return name;
    }
    int count = 0;
    for (; codec->lines && *codec->lines == '|'; count++) {
        text_add(text, count ? "\n" : "");
        text_add(text, string_split(&codec->lines, '\n') + 1);
    }
    codec_require(codec, count > 0);
    return hash_bytes(text->data, text->length);
}

bool code_passage(struct codec *codec, struct text *text)
{
    if (!codec_reads(codec)) {
        write_passage(codec, text, hash_bytes(text->data, text->length));
        return false;
    }
    text_truncate(text, 0);
    text_add(text, "");
    read_passage(codec, 0, text);
    return !codec->spoilt;
}

void code_section(struct codec *codec, void (*describe)(struct codec *codec, void *data),
                  void *data)
{
    struct text text = {0};
    struct codec inner = {
        .key = {"text"}, .error = codec->error, .is_fingerprint = codec->is_fingerprint};
    if (!codec_reads(codec)) {
        inner.out = &text;
        describe(&inner, data);
        codec_finish(&inner);
    }
    if (code_passage(codec, &text)) {
        inner.lines = text.data;
        describe(&inner, data);
        codec_require(codec, codec_finish(&inner));
    }
    text_free(&text);
}

static void write_part(struct codec *codec, const void *block, part_description *describe)
{
    uint64_t name = shared_fingerprint(block);
    if (name && (codec->is_fingerprint || (codec->shelf && shelf_touch(codec->shelf, name)))) {
        write_name(codec, name);
        return;
    }
    struct text text = {0};
    struct codec inner = {.out = &text, .error = codec->error, .context = codec->context};
    describe(&inner, block);
    name = hash_bytes(text.data, text.length);
    shared_set_fingerprint(block, name);
    write_passage(codec, &text, name);
    text_free(&text);
}

/* NULL if the block that is there already will do, or after a failure. */
static void *read_part(struct codec *codec, uint64_t known, part_description *describe)
{
    struct text text = {0};
    void *block = NULL;
    text_add(&text, "");
    uint64_t name = read_passage(codec, known, &text);
    if (!codec->spoilt && name != known) {
        struct codec inner = {
            .lines = text.data, .key = {"text"}, .error = codec->error, .context = codec->context};
        block = describe(&inner, NULL);
        codec_require(&inner, block != NULL);
        if (codec_require(codec, codec_finish(&inner))) {
            shared_set_fingerprint(block, name);
        } else {
            shared_release(block);
            block = NULL;
        }
    }
    text_free(&text);
    return block;
}

void *code_part(struct codec *codec, const void *block, part_description *describe)
{
    void *read = NULL;
    if (codec_reads(codec))
        read = read_part(codec, block ? shared_fingerprint(block) : 0, describe);
    else
        write_part(codec, block, describe);
    void *result = read ? read : shared_hold(block);
    shared_release(block);
    return result;
}

void *code_optional_part(struct codec *codec, const char *key, const void *block,
                         part_description *describe)
{
    if (code_line_if(codec, key, block != NULL))
        return code_part(codec, block, describe);
    shared_release(block);
    return NULL;
}

char *codec_take_lines(struct codec *codec)
{
    char *lines = codec->lines;
    codec->lines = NULL;
    return lines;
}
