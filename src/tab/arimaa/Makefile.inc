libkibitzer_a_SOURCES += \
	%D%/aei.c \
	%D%/aei_client.c \
	%D%/board_view.c \
	%D%/positions.c \
	%D%/state.h \
	%D%/tab.c \
	%D%/turn.c
