/* How the result of a match is told, in every game: an estimate and its 95% interval. */
#ifndef KIBITZER_SHELL_SUMMARY_H
#define KIBITZER_SHELL_SUMMARY_H

#include "base/statistics.h"
#include "shell/report.h"

/* Games that are won or not, as scores. */
struct mean summary_of_wins(int64_t wins, int64_t games);
/* "53.5% (95%: 46.1-60.8)", for scores from 0 to 1. */
struct label summary_of_scores(const struct mean *scores);
/* "+4.21 (95%: +3.32 to +5.10)", for gains with no bounds. One gain has no interval. */
struct label summary_of_gains(const struct mean *gains);
/* The keys `low_percent` and `high_percent`. */
void summary_report_interval(struct report *report, const struct mean *scores);

#endif
