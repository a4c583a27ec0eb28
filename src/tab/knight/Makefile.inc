libkibitzer_a_SOURCES += \
	%D%/board_view.c %D%/board_view.h %D%/explain.c %D%/export.c %D%/path_picture.c \
	%D%/path_picture.h %D%/play.c %D%/saved.c %D%/solve.c %D%/state.c %D%/state.h %D%/survey.c \
	%D%/tab.c %D%/watch.c %D%/watch.h %D%/watch_commands.c %D%/watch_page.c
