libkibitzer_a_SOURCES += \
	%D%/board_view.c \
	%D%/board_view.h \
	%D%/compare.c \
	%D%/count.c \
	%D%/explain.c \
	%D%/export.c \
	%D%/path_picture.c \
	%D%/path_picture.h \
	%D%/play.c \
	%D%/play_page.c \
	%D%/saved.c \
	%D%/solve.c \
	%D%/solve_page.c \
	%D%/state.c \
	%D%/state.h \
	%D%/tab.c \
	%D%/watch.c \
	%D%/watch.h \
	%D%/watch_commands.c \
	%D%/watch_page.c
