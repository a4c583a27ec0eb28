libkibitzer_a_SOURCES += \
	%D%/actions.c %D%/actions.h %D%/advisor.c %D%/advisor.h %D%/choices.c %D%/decks.c \
	%D%/decks.h %D%/game.c %D%/game.h %D%/judge.c %D%/judge.h %D%/map.c %D%/map.h %D%/odds.c \
	%D%/odds.h %D%/route.c %D%/route.h
EMBEDDED += %D%/world.tsv
EXTRA_DIST += %D%/weights.inc
