libkibitzer_a_SOURCES += \
	%D%/battle/abilities.c %D%/battle/action.c %D%/battle/attack_moves.c %D%/battle/battle.h \
	%D%/battle/body_moves.c %D%/battle/choices.c %D%/battle/conditions.c \
	%D%/battle/copying_moves.c %D%/battle/effects.c %D%/battle/effects.h \
	%D%/battle/field_moves.c %D%/battle/item_moves.c %D%/battle/items.c %D%/battle/mechanics.h \
	%D%/battle/move.c %D%/battle/residual.c %D%/battle/rules.h %D%/battle/rules.inc \
	%D%/battle/state_moves.c %D%/battle/states.inc %D%/battle/strike.c %D%/battle/switching.c \
	%D%/battle/turn.c %D%/damage.c %D%/damage.h %D%/data/abilities.inc %D%/data/effects.inc \
	%D%/data/items.inc %D%/data/learnsets.inc %D%/data/moves.inc %D%/data/natures.inc \
	%D%/data/species.inc %D%/data/throws.inc %D%/data/types.inc %D%/data/usual.inc %D%/dex.c \
	%D%/dex.h %D%/evs.c %D%/evs.h %D%/formula.c %D%/formula.h %D%/generator.c %D%/generator.h \
	%D%/ivs.c %D%/ivs.h %D%/knockout.c %D%/players/estimate.c %D%/players/match.c \
	%D%/players/players.c %D%/players/players.h %D%/players/search.c %D%/players/view.c \
	%D%/players/view.h %D%/set.c %D%/set.h \
	%D%/showdown.c %D%/stats.c %D%/stats.h %D%/teams/evolution.c \
	%D%/teams/evolution.h %D%/teams/genome.c %D%/teams/genome.h %D%/teams/lineup.c \
	%D%/teams/lineup.h %D%/teams/usage.c %D%/teams/usage.h %D%/teams/usage_text.c

EMBEDDED += %D%/teams/samples.txt
EXTRA_DIST += %D%/data/generate.js %D%/data/generate_battle.js %D%/data/tables.js %D%/data/NOTICE
