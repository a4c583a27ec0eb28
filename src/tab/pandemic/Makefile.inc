libkibitzer_a_SOURCES += \
	%D%/cards_page.c \
	%D%/cities_page.c \
	%D%/keys.c \
	%D%/map_page.c \
	%D%/play.c \
	%D%/selfplay.c \
	%D%/setup.c \
	%D%/state.c \
	%D%/state.h \
	%D%/study.c \
	%D%/tab.c \
	%D%/view.c
