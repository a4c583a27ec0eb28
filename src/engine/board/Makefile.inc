libkibitzer_a_SOURCES += \
	%D%/bitboard.h \
	%D%/monte_carlo.c \
	%D%/monte_carlo.h \
	%D%/rules.c \
	%D%/rules.h \
	%D%/thought.c \
	%D%/thought.h \
	%D%/tree.c \
	%D%/tree.h
