EXTRA_PROGRAMS += %D%/bench_club
BENCHMARKS += bench-club
%C%_bench_club_SOURCES = \
	%D%/bench_club.c \
	tests/bench/timing.c \
	tests/bench/timing.h
%C%_bench_club_LDADD = $(PRODUCT_LIBS)
bench-club: kibitzer %D%/bench_club
	%D%/bench_club ./kibitzer

EXTRA_PROGRAMS += %D%/bench_table
BENCHMARKS += bench-table
%C%_bench_table_SOURCES = \
	%D%/bench_table.c \
	tests/bench/timing.c \
	tests/bench/timing.h
%C%_bench_table_LDADD = $(PRODUCT_LIBS) -lutil
bench-table: kibitzer %D%/bench_table
	%D%/bench_table ./kibitzer

# make bench-bidding BIDDING_PERCENT=10 RELEASE=path/to/an/earlier/kibitzer
BIDDING_PERCENT = 100
EXTRA_PROGRAMS += %D%/bench_bidding
BENCHMARKS += bench-bidding
%C%_bench_bidding_SOURCES = \
	%D%/bench_bidding.c \
	%D%/bidding_table.c \
	%D%/bidding_table.h \
	tests/support/auctions.c
%C%_bench_bidding_LDADD = $(PRODUCT_LIBS)
bench-bidding: %D%/bench_bidding
	%D%/bench_bidding $(BIDDING_PERCENT) $(RELEASE)

# `make bench-card-play BOARDS=1000 SAMPLES=80` is the whole match. Runs that name one RECORD file,
# each with its own seed, add their boards to it and report on them all.
EXTRA_PROGRAMS += %D%/bench_card_play
BENCHMARKS += bench-card-play
%C%_bench_card_play_SOURCES = %D%/bench_card_play.c
%C%_bench_card_play_LDADD = $(PRODUCT_LIBS)
bench-card-play: %D%/bench_card_play
	%D%/bench_card_play "$${BOARDS:-10}" "$${SEED:-1}" "$${SAMPLES:-48}" $(RECORD)

EXTRA_PROGRAMS += %D%/bench_plan
BENCHMARKS += bench-plan
%C%_bench_plan_SOURCES = %D%/bench_plan.c
%C%_bench_plan_LDADD = $(PRODUCT_LIBS)
bench-plan: %D%/bench_plan
	%D%/bench_plan "$${DEALS:-40}"
