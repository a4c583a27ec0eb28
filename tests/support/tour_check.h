/* Checks the knight's tours that are built, sharing no code with the builder or its own verifier.
 */
#ifndef KIBITZER_TESTS_SUPPORT_TOUR_CHECK_H
#define KIBITZER_TESTS_SUPPORT_TOUR_CHECK_H

/* Tries every `stride`th start of a board, open and closed. Returns how many tours were built, or
 * -1, having said why, if one was wrong or missing. */
long check_tours(int width, int height, int stride);

#endif
