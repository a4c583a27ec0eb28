libkibitzer_a_SOURCES += \
	%D%/animation.c %D%/animation.h %D%/arguments.c %D%/arguments.h %D%/background.c \
	%D%/background.h %D%/builtins.c %D%/builtins.h %D%/call.c %D%/call.h %D%/canvas.c \
	%D%/canvas.h %D%/command.c %D%/command.h %D%/complete.c %D%/complete.h %D%/console.c \
	%D%/console.h %D%/dispatch.c %D%/dispatch.h %D%/dots.c %D%/dots.h %D%/encode.c \
	%D%/encode.h %D%/fields.c %D%/fields.h %D%/frame.c %D%/frame.h %D%/help.c %D%/help.h \
	%D%/history.c %D%/history.h %D%/job.c %D%/job.h %D%/keys.c %D%/keys.h %D%/options.c \
	%D%/options.h %D%/report.c %D%/report.h %D%/results.c %D%/results.h %D%/roff.c \
	%D%/saved_undo.c %D%/saved_undo.h \
	%D%/session.c %D%/session.h %D%/store.c %D%/store.h %D%/tab.c %D%/tab.h %D%/words.c \
	%D%/words.h
