libkibitzer_a_SOURCES += \
	%D%/legality.c \
	%D%/actions.c \
	%D%/actions.h \
	%D%/advisor.c \
	%D%/advisor.h \
	%D%/choices.c \
	%D%/deals.c \
	%D%/deals.h \
	%D%/decks.c \
	%D%/decks.h \
	%D%/game.c \
	%D%/game.h \
	%D%/judge.c \
	%D%/judge.h \
	%D%/map.c \
	%D%/map.h \
	%D%/notation.c \
	%D%/notation.h \
	%D%/odds.c \
	%D%/odds.h \
	%D%/position.c \
	%D%/position.h \
	%D%/reasons.c \
	%D%/reasons.h \
	%D%/route.c \
	%D%/route.h
EMBEDDED += %D%/world.tsv
EXTRA_DIST += %D%/weights.inc
