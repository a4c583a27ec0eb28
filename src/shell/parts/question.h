/* A question on the last row, whose answer ends a command. It stays open, with its text, if the
 * command refuses the answer. */
#ifndef KIBITZER_SHELL_PARTS_QUESTION_H
#define KIBITZER_SHELL_PARTS_QUESTION_H

#include "base/text.h"

/* In a key's command, this parts the question from the start of its answer, as in ":card \t%k". */
#define ANSWER_STARTS "\t"

/* Starts as {0}, which is closed. */
struct question {
    char *command; /* all of it but the answer */
    char *answer;  /* as it starts, or as it was last given */
    char *
        running; /* the whole command, from when the answer is given until it is taken or refused */
    int tab;
    bool is_open;
    bool is_new; /* the front end has yet to show it */
    bool was_refused;
    bool began_by_typing;
};

struct session;

/* `request` is "COMMAND " or "COMMAND \tANSWER". */
void question_ask(struct session *session, const char *request);
void question_close(struct question *question);
/* Makes `running` from an answer. False if nothing was given where something must be. */
bool question_take_answer(struct session *session, const char *answer);
/* The command that `running` named has ended. */
void question_settle(struct session *session, bool is_refused);

/* "Species", and a sentence about what is wanted. */
struct label question_label(const struct session *session);
void question_explain(const struct session *session, struct text *out);
/* Whether it is open, and takes any text just as it is. */
bool question_wants_prose(const struct session *session);

#endif
