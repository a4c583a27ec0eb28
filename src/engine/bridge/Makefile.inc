libkibitzer_a_SOURCES += \
	%D%/analysis.c %D%/analysis.h %D%/auction.c %D%/auction.h %D%/board.c %D%/board.h \
	%D%/cards.c %D%/cards.h %D%/contract.c %D%/contract.h %D%/deal.c %D%/deal.h \
	%D%/format/dds_list.c %D%/format/handviewer.c %D%/format/handviewer.h \
	%D%/format/lin_read.c %D%/format/lin_write.c %D%/format/pbn_read.c %D%/format/pbn_scan.c \
	%D%/format/pbn_scan.h %D%/format/pbn_sections.c %D%/format/pbn_sections.h \
	%D%/format/pbn_write.c %D%/format/reader.c %D%/format/reader.h %D%/format/writer.h \
	%D%/par.c %D%/par.h %D%/position.c %D%/position.h %D%/solver/bounds.h %D%/solver/cache.c \
	%D%/solver/cache.h %D%/solver/cashing.c %D%/solver/cashing.h %D%/solver/habits.h \
	%D%/solver/node.h %D%/solver/ordering.h %D%/solver/patterns.h %D%/solver/search.c \
	%D%/solver/search.h %D%/solver/solver.c %D%/solver/solver.h %D%/solver/weights.c \
	%D%/solver/weights.inc

if HAVE_AVX2_BUILD
AM_CPPFLAGS += -DHAVE_AVX2_BUILD
noinst_LIBRARIES += libavx2.a
libavx2_a_SOURCES = %D%/solver/search.c
libavx2_a_CFLAGS = $(AM_CFLAGS) -mavx2 -mbmi -mbmi2 -mpopcnt -DSEARCH_ENTRY=search_avx2
libkibitzer_a_LIBADD += $(libavx2_a_OBJECTS)
endif
