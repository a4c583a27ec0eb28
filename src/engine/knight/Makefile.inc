libkibitzer_a_SOURCES += \
	%D%/build.c \
	%D%/count.c \
	%D%/count.h \
	%D%/finish.c \
	%D%/finish.h \
	%D%/grid.c \
	%D%/grid.h \
	%D%/tour.c \
	%D%/tour.h \
	%D%/trail.c \
	%D%/trail.h
