/* Builds and checks a tour of every board up to 40x40, from every square that has one. */
#include "support/tour_check.h"

#include <stdio.h>

int main(void)
{
    long total = 0;
    int wrong = 0;
    for (int width = 1; width <= 40; width++) {
        for (int height = 1; height <= 40; height++) {
            long built = check_tours(width, height, 1);
            wrong += built < 0;
            total += built < 0 ? 0 : built;
        }
    }
    printf("%ld tours checked, %d boards wrong\n", total, wrong);
    return wrong || !total;
}
