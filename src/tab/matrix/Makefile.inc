libkibitzer_a_SOURCES += \
	%D%/agreements.c \
	%D%/answers.c \
	%D%/correlation.c \
	%D%/decisions.c \
	%D%/edit.c \
	%D%/elimination.c \
	%D%/equilibria.c \
	%D%/games.c \
	%D%/grid_page.c \
	%D%/plot_page.c \
	%D%/saved.c \
	%D%/state.h \
	%D%/tab.c \
	%D%/value.c
