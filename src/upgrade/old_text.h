/* What the translations of the old state files share. */
#ifndef KIBITZER_UPGRADE_OLD_TEXT_H
#define KIBITZER_UPGRADE_OLD_TEXT_H

#include "shell/codec.h"

/* An old file's lines, each a key and then its value. */
struct old_text {
    struct old_line {
        const char *key;
        char *value;
    } * lines;
    int count;
    char *tail; /* what follows the dividing line; NULL if there is none */
};

/* `divider` may be NULL. The result points into the text, and its `lines` are the caller's to free.
 */
struct old_text old_text_split(char *text, const char *divider);
/* The value of the first line with this key, or NULL. */
char *old_value(const struct old_text *old, const char *key);
/* Adds the values of all the lines with this key, each with a newline. */
void old_gather(const struct old_text *old, const char *key, struct text *out);

/* These take words off the front of a value, which may be NULL. */
const char *old_word(char **value);
int old_number(char **value);
/* These also write them, in the new form. */
void upgrade_copy_words(struct codec *out, char **value, int count);
void upgrade_copy_all_words(struct codec *out, char **value);
void upgrade_copy_choice(struct codec *out, char **value, const char *names);
void upgrade_copy_bits(struct codec *out, char **value, const char *names);
void upgrade_copy_rest(struct codec *out, char **value);

/* Nothing says whether old work was ever saved, so it is taken to be the user's and nowhere else.
 */
void upgrade_begin_work(struct codec *out, const char *name);
void upgrade_begin_settings(struct codec *out, const char *name);
/* Just after upgrade_begin_work: a file in which the records cannot be recognised, so are never
 * replaced.
 */
void upgrade_put_old_link(struct codec *out, const char *path, const char *format);
/* A line that ends in the text, which is then emptied. */
void upgrade_put_passage(struct codec *out, const char *key, struct text *text);

bool upgrade_bridge(char *text, struct codec *out);
bool upgrade_knight(char *text, struct codec *out);
bool upgrade_pokemon(char *text, struct codec *out);
bool upgrade_chess(char *text, struct codec *out);
bool upgrade_go(char *text, struct codec *out);
bool upgrade_arimaa(char *text, struct codec *out);
bool upgrade_pandemic(char *text, struct codec *out);
bool upgrade_matrix(char *text, struct codec *out);

#endif
