#include "tab/knight/path_picture.h"

#include "base/numbers.h"
#include "shell/dots.h"

enum { SMALLEST_SQUARE = 6, LARGEST_SQUARE = 12 };

struct picture {
    struct dots dots;
    struct grid grid;
    int scale; /* dots to a square */
    int left, bottom, columns, rows;
};

static void draw_move(struct picture *picture, int from, int to)
{
    int x[2];
    int y[2];
    for (int i = 0; i < 2; i++) {
        int square = i ? to : from;
        int column = square % picture->grid.width - picture->left;
        int row = square / picture->grid.width - picture->bottom;
        if (column < -2 || row < -2 || column > picture->columns + 1 || row > picture->rows + 1)
            return;
        x[i] = column * picture->scale + 2;
        y[i] = (picture->rows - 1 - row) * picture->scale + 2;
    }
    dots_line(&picture->dots, x[0], y[0], x[1], y[1]);
}

void path_picture_draw(struct canvas *canvas, const struct tour *tour, int squares, int focus)
{
    struct grid grid = tour->grid;
    struct picture picture = {.dots = dots_new(canvas), .grid = grid};
    picture.scale =
        clamp_int(min_int(picture.dots.width / grid.width, picture.dots.height / grid.height),
                  SMALLEST_SQUARE, LARGEST_SQUARE);
    picture.columns = clamp_int(picture.dots.width / picture.scale, 1, grid.width);
    picture.rows = clamp_int(picture.dots.height / picture.scale, 1, grid.height);
    picture.left =
        clamp_int(focus % grid.width - picture.columns / 2, 0, grid.width - picture.columns);
    picture.bottom =
        clamp_int(focus / grid.width - picture.rows / 2, 0, grid.height - picture.rows);

    /* A whole tour is drawn from the links on screen, however large it is. */
    bool whole = squares == grid_area(grid);
    for (int i = 0; whole && i < picture.columns * picture.rows; i++) {
        int square = picture.left + i % picture.columns +
                     (picture.bottom + i / picture.columns) * grid.width;
        for (int move = 0; move < KNIGHT_MOVES; move++)
            if (tour->links[square] >> move & 1)
                draw_move(&picture, square, grid_move(grid, square, move));
    }
    struct tour_walk walk = tour_walk_begin(tour);
    for (int i = 0, previous = tour->start, square;
         !whole && i < squares && tour_walk_next(&walk, &square, 1); i++) {
        draw_move(&picture, previous, square);
        previous = square;
    }
    dots_finish(&picture.dots, canvas, ROLE_PLAIN);
}
