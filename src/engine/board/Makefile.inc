libkibitzer_a_SOURCES += \
	%D%/bitboard.h %D%/rules.c %D%/rules.h %D%/thought.c %D%/thought.h %D%/tree.c %D%/tree.h
