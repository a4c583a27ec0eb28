libkibitzer_a_SOURCES += \
	%D%/damage.c %D%/damage.h %D%/data/abilities.inc %D%/data/items.inc %D%/data/moves.inc \
	%D%/data/natures.inc %D%/data/species.inc %D%/data/types.inc %D%/dex.c %D%/dex.h %D%/evs.c \
	%D%/evs.h %D%/generator.c %D%/generator.h %D%/ivs.c %D%/ivs.h %D%/knockout.c %D%/set.c \
	%D%/set.h %D%/stats.c %D%/stats.h

EXTRA_DIST += %D%/data/generate.js %D%/data/NOTICE
