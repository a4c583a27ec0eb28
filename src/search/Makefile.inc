libkibitzer_a_SOURCES += \
	%D%/minimax.c %D%/minimax.h %D%/stepper.c %D%/stepper.h %D%/table.c %D%/table.h
