noinst_LIBRARIES += libtui.a
libtui_a_CPPFLAGS = $(AM_CPPFLAGS) $(NCURSES_CFLAGS) $(READLINE_CFLAGS)
libtui_a_SOURCES = \
	%D%/editing.c \
	%D%/editing.h \
	%D%/input.c \
	%D%/input.h \
	%D%/launch.c \
	%D%/line.c \
	%D%/prompt.c \
	%D%/prompt.h \
	%D%/screen.c \
	%D%/sequences.c \
	%D%/sequences.h \
	%D%/signals.c \
	%D%/signals.h \
	%D%/terminal.c \
	%D%/terminal.h \
	%D%/tui.h
