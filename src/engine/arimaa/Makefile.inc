libkibitzer_a_SOURCES += \
	%D%/board.c \
	%D%/board.h \
	%D%/evaluate.c \
	%D%/evaluate.h \
	%D%/monte_carlo.c \
	%D%/monte_carlo.h \
	%D%/naming.c \
	%D%/notation.c \
	%D%/notation.h \
	%D%/outcome.c \
	%D%/partial_turn.c \
	%D%/position.c \
	%D%/position.h \
	%D%/record.c \
	%D%/record.h \
	%D%/root.c \
	%D%/root.h \
	%D%/rules.c \
	%D%/searcher.c \
	%D%/searcher.h \
	%D%/survey.c \
	%D%/survey.h \
	%D%/tactics.c \
	%D%/tactics.h \
	%D%/think.c \
	%D%/think.h \
	%D%/turns.c \
	%D%/turns.h \
	%D%/weights.c
EXTRA_DIST += %D%/weights.inc
