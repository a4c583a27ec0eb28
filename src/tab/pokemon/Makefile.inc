libkibitzer_a_SOURCES += \
	%D%/arguments.c %D%/damage_page.c %D%/entry_commands.c %D%/ev_page.c \
	%D%/generator_commands.c %D%/generator_page.c %D%/hatchling.c %D%/iv_commands.c \
	%D%/iv_page.c %D%/saved.c %D%/state.h %D%/tab.c %D%/table_commands.c
