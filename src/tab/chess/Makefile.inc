libkibitzer_a_SOURCES += \
	%D%/board_view.c \
	%D%/edit.c \
	%D%/engine_commands.c \
	%D%/positions.c \
	%D%/state.h \
	%D%/tab.c \
	%D%/uci.c \
	%D%/uci_client.c \
	%D%/watch.c \
	%D%/watch_page.c \
	%D%/watch_words.c
