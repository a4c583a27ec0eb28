libkibitzer_a_SOURCES += \
	%D%/decoupled.c \
	%D%/decoupled.h \
	%D%/genetic.c \
	%D%/genetic.h \
	%D%/mcts.c \
	%D%/mcts.h \
	%D%/minimax.c \
	%D%/minimax.h \
	%D%/stepper.c \
	%D%/stepper.h \
	%D%/table.c \
	%D%/table.h
