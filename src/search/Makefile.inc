libkibitzer_a_SOURCES += \
	%D%/stepper.c %D%/stepper.h
