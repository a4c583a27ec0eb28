libkibitzer_a_SOURCES += \
	%D%/boards.c \
	%D%/bridge.c \
	%D%/knight.c \
	%D%/old_text.c \
	%D%/old_text.h \
	%D%/others.c \
	%D%/pokemon.c \
	%D%/upgrade.c \
	%D%/upgrade.h
