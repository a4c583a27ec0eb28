/* Text as a JSON string or a CSV cell. */
#ifndef KIBITZER_SHELL_ENCODE_H
#define KIBITZER_SHELL_ENCODE_H

#include "base/text.h"

void encode_json(struct text *out, const char *string, bool ascii);
/* A cell that a spreadsheet would run as a formula gets an apostrophe in front. */
void encode_csv(struct text *out, const char *string, bool ascii);

#endif
