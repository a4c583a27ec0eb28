/* What the parts of the script reader share: its tokens, and its state. */
#ifndef KIBITZER_ENGINE_BRIDGE_DEALING_PARSER_H
#define KIBITZER_ENGINE_BRIDGE_DEALING_PARSER_H

#include "engine/bridge/dealing/script.h"

enum token_kind { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_SIGN, TOKEN_UNCLOSED };

/* A word is any run of letters and digits; what it means depends on where it stands. */
struct token {
    enum token_kind kind;
    const char *start;
    int length;
    int line;
    const char *line_start;
};

struct definition {
    struct token name;
    int term;
};

struct parser {
    struct script *script;
    struct token token;
    struct definition *definitions; /* a hash table */
    int definition_count;
    int nesting;
    struct error *error;
    bool failed;
};

struct token token_first(const char *text);
struct token token_after(struct token token);
/* A word or sign, in any letter case. */
bool token_is(struct token token, const char *text);
/* Likewise, with or without a final s. */
bool token_is_noun(struct token token, const char *singular);
struct label token_text(struct token token);
int token_column(struct token token);
/* These give -1 for anything else. */
int token_seat(struct token token);
int token_suit(struct token token);

/* The first failure is the one reported; after it the parser is at the end of the text. */
void parser_fail(struct parser *parser, const char *format, ...) PRINTF_LIKE(2);
/* Fails, and returns true, if the token is one of the things that only DealerV2 has. */
bool parser_refuse_extension(struct parser *parser);
void parser_expected(struct parser *parser, const char *what);
void parser_advance(struct parser *parser);
bool parser_accept(struct parser *parser, const char *text);
void parser_expect(struct parser *parser, const char *text);
int64_t parser_number(struct parser *parser, int64_t low, int64_t high);
int parser_seat(struct parser *parser);
/* Gives North or East. */
int parser_side(struct parser *parser);

/* These give a term, or NO_TERM after a failure. */
int parser_expression(struct parser *parser);
int parser_term(struct parser *parser, struct token place, struct term term);
/* Reads NAME = EXPRESSION. */
void parser_define(struct parser *parser);

bool parser_has_defined(struct parser *parser, struct token name);

#endif
