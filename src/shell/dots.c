#include "shell/dots.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "base/utf8.h"

#include <math.h>
#include <stdlib.h>

struct dots dots_new(const struct canvas *canvas)
{
    return (struct dots){2 * canvas->width, 4 * canvas->height,
                         alloc_zeroed((size_t)canvas->width, (size_t)canvas->height)};
}

void dots_set(struct dots *dots, int x, int y)
{
    static const unsigned char bits[4][2] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    if (x >= 0 && y >= 0 && x < dots->width && y < dots->height)
        dots->cells[y / 4 * (dots->width / 2) + x / 2] |= bits[y % 4][x % 2];
}

void dots_line(struct dots *dots, int x0, int y0, int x1, int y1)
{
    int steps = max_int(max_int(abs(x1 - x0), abs(y1 - y0)), 1);
    /* Rounded the same way from either end, so that a line drawn twice is no thicker. */
    for (int i = 0; i <= steps; i++)
        dots_set(dots, (int)floor(0.5 + (double)(x0 * (steps - i) + x1 * i) / steps),
                 (int)floor(0.5 + (double)(y0 * (steps - i) + y1 * i) / steps));
}

void dots_finish(struct dots *dots, struct canvas *canvas, enum role role)
{
    struct text cell = {0};
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        if (!dots->cells[i])
            continue;
        text_truncate(&cell, 0);
        utf8_add(&cell, 0x2800U + dots->cells[i]);
        canvas_text(canvas, i % canvas->width, i / canvas->width, role, cell.data);
    }
    text_free(&cell);
    free(dots->cells);
}
