/* Character sets, which iconv converts to and from UTF-8.
 *
 * A byte that does not fit its set is passed on as it is. It is then not valid UTF-8 either, so it
 * is shown as a replacement character, and it comes out as the same byte when written back. */
#ifndef KIBITZER_BASE_CHARSET_H
#define KIBITZER_BASE_CHARSET_H

#include "base/text.h"

#include <iconv.h>

/* Whether the name is one of UTF-8's. So is "", which stands for no name at all. */
bool charset_is_utf8(const char *name);
bool charset_is_known(const char *name);

struct decoder {
    iconv_t converter;
    size_t unit; /* the bytes of the set's smallest character: 2 in UTF-16 */
};

/* False if iconv has no such set. */
bool decoder_open(struct decoder *decoder, const char *name);
void decoder_close(struct decoder *decoder);
/* Adds the bytes' text to `out`, but no more than `most` bytes of it, and returns how many bytes it
 * used. A character that is cut off at the end is left for the next call, unless this is the last.
 */
size_t decoder_run(struct decoder *decoder, const struct text *bytes, bool is_last, size_t most,
                   struct text *out);

/* Adds UTF-8 text to `out` in the named set. Fails on a character that the set lacks. */
bool charset_encode(const char *name, const struct text *text, struct text *out,
                    struct error *error);

#endif
