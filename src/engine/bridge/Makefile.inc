libkibitzer_a_SOURCES += \
	%D%/analysis.c %D%/analysis.h %D%/auction.c %D%/auction.h %D%/bidding/bidder.c \
	%D%/bidding/bidder.h %D%/bidding/conditions.c %D%/bidding/conditions.h \
	%D%/bidding/library.c %D%/bidding/quantities.c %D%/bidding/quantities.h %D%/bidding/read.c \
	%D%/bidding/read_condition.c %D%/bidding/reading.h %D%/bidding/situation.c %D%/bidding/situation.h \
	%D%/bidding/system.h %D%/bidding/turn.c \
	%D%/board.c %D%/board.h %D%/cards.c %D%/cards.h %D%/contract.c %D%/contract.h %D%/deal.c \
	%D%/deal.h %D%/dealing/actions.c %D%/dealing/actions.h %D%/dealing/builder.c \
	%D%/dealing/builder.h %D%/dealing/expression.c %D%/dealing/expression.h \
	%D%/dealing/generate.c %D%/dealing/generate.h %D%/dealing/parse_expression.c \
	%D%/dealing/parser.c %D%/dealing/parser.h %D%/dealing/plan.c %D%/dealing/plan.h \
	%D%/dealing/program.c %D%/dealing/program.h %D%/dealing/ranges.c %D%/dealing/ranges.h \
	%D%/dealing/script.c %D%/dealing/script.h %D%/dealing/shuffle.h %D%/dealing/trial.c \
	%D%/dealing/trial.h %D%/format/dds_list.c \
	%D%/format/deal_list.c %D%/format/handviewer.c %D%/format/handviewer.h \
	%D%/format/lin_read.c %D%/format/lin_write.c %D%/format/pbn_read.c %D%/format/pbn_scan.c \
	%D%/format/pbn_scan.h %D%/format/pbn_sections.c %D%/format/pbn_sections.h \
	%D%/format/pbn_write.c %D%/format/reader.c %D%/format/reader.h %D%/format/writer.h \
	%D%/odds/census.c %D%/odds/census.h %D%/odds/exact.c %D%/odds/exact.h %D%/odds/openings.c \
	%D%/odds/openings.h %D%/odds/running.h %D%/odds/sample.c %D%/odds/tables.c \
	%D%/odds/tables.h %D%/par.c %D%/par.h %D%/position.c %D%/position.h \
	%D%/remark.c %D%/robot/layouts.c \
	%D%/robot/layouts.h %D%/robot/robot.c %D%/robot/robot.h %D%/robot/room.c %D%/robot/room.h \
	%D%/robot/thumb.c %D%/robot/thumb.h %D%/robot/view.c %D%/robot/view.h %D%/shapes.c \
	%D%/shapes.h %D%/solver/bounds.h %D%/solver/cache.c %D%/solver/cache.h \
	%D%/solver/cashing.c %D%/solver/cashing.h %D%/solver/habits.h %D%/solver/lessons.h %D%/solver/node.h \
	%D%/solver/ordering.h %D%/solver/patterns.h %D%/solver/search.c %D%/solver/search.h \
	%D%/solver/solver.c %D%/solver/solver.h %D%/solver/weights.c %D%/solver/weights.inc \
	%D%/suit/choose.c %D%/suit/choose.h %D%/suit/explain.c %D%/suit/explain.h \
	%D%/suit/hitting.c %D%/suit/hitting.h %D%/suit/promise.c %D%/suit/promise.h \
	%D%/suit/search.c %D%/suit/search.h %D%/suit/suit.c %D%/suit/suit.h \
	%D%/traveller.c %D%/traveller.h %D%/valuation.c %D%/valuation.h

EMBEDDED += \
	%D%/bidding/systems/acol.bid %D%/bidding/systems/advances.bid \
	%D%/bidding/systems/competition.bid %D%/bidding/systems/continuations.bid \
	%D%/bidding/systems/defence.bid %D%/bidding/systems/forcing-pass.bid \
	%D%/bidding/systems/natural.bid %D%/bidding/systems/notrump.bid \
	%D%/bidding/systems/precision.bid %D%/bidding/systems/preempts.bid \
	%D%/bidding/systems/rebids.bid %D%/bidding/systems/sayc.bid %D%/bidding/systems/slams.bid \
	%D%/bidding/systems/suits.bid %D%/bidding/systems/terms.bid

if HAVE_AVX2_BUILD
AM_CPPFLAGS += -DHAVE_AVX2_BUILD
noinst_LIBRARIES += libavx2.a
libavx2_a_SOURCES = %D%/solver/search.c
libavx2_a_CFLAGS = $(AM_CFLAGS) -mavx2 -mbmi -mbmi2 -mpopcnt -DSEARCH_ENTRY=search_avx2
libkibitzer_a_LIBADD += $(libavx2_a_OBJECTS)
endif
