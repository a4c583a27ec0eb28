libkibitzer_a_SOURCES += \
	%D%/coalitions.c %D%/coalitions.h %D%/cooperation.c %D%/cooperation.h %D%/correlated.c \
	%D%/correlated.h %D%/dictionary.c %D%/dictionary.h %D%/dominance.c %D%/dominance.h \
	%D%/exact.c %D%/exact.h %D%/formats.c %D%/formats.h %D%/game.c %D%/game.h %D%/nash.c \
	%D%/nash.h %D%/nature.c %D%/nature.h %D%/nfg.c %D%/points.c %D%/points.h %D%/pure.c \
	%D%/pure.h %D%/sheet.c %D%/sketch.c %D%/sketch.h %D%/walk.c %D%/walk.h %D%/zero_sum.c \
	%D%/zero_sum.h
