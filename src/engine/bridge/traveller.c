#include "engine/bridge/traveller.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { NS_SCORE, EW_SCORE, NS_PAIR, EW_PAIR, CONTRACT, DECLARER, RESULT, FIELDS };
enum { MAX_SCORE = 7600 };

void traveller_add(struct traveller *traveller, struct table_result result)
{
    traveller->results = alloc_grow(traveller->results, (size_t)traveller->count, sizeof result);
    traveller->results[traveller->count++] = result;
}

/* A word, or what is between quotes; "-" is an empty cell. */
static const char *next_cell(char **rest)
{
    while (*rest && is_blank(**rest))
        ++*rest;
    if (*rest && **rest == '"') {
        ++*rest;
        return string_split(rest, '"');
    }
    const char *word = *rest ? string_word(rest) : NULL;
    return !word || string_equal(word, "-") ? "" : word;
}

static void read_row(const char *columns, char *row, const char *cells[FIELDS])
{
    static const char *const names[FIELDS] = {"Score_NS", "Score_EW", "PairId_NS", "PairId_EW",
                                              "Contract", "Declarer", "Result"};
    for (int field = 0; field < FIELDS; field++)
        cells[field] = "";
    while (*(columns += strspn(columns, " ;+-"))) {
        struct label name = label_printf("%.*s", (int)strcspn(columns, "\\;"), columns);
        const char *cell = next_cell(&row);
        for (int field = 0; field < FIELDS; field++)
            cells[field] = string_same(name.text, names[field]) ? cell : cells[field];
        columns += strcspn(columns, ";");
    }
}

/* The score that the row states, or else that of its contract and result. */
static bool score_row(const char *cells[FIELDS], int vulnerability, struct table_result *result)
{
    struct contract contract = {.declarer = seat_parse(cells[DECLARER])};
    int tricks;
    bool played = contract.declarer >= 0 && contract_parse(cells[CONTRACT], &contract) &&
                  contract.level && string_to_int(cells[RESULT], 0, HAND_SIZE, &tricks);
    string_copy(result->pairs[0], sizeof result->pairs[0], cells[NS_PAIR]);
    string_copy(result->pairs[1], sizeof result->pairs[1], cells[EW_PAIR]);
    string_copy(result->contract, sizeof result->contract,
                played ? label_printf("%s %c %s", contract_code(&contract).text,
                                      seat_letter(contract.declarer),
                                      contract_outcome(&contract, tricks).text)
                             .text
                       : cells[CONTRACT]);
    if (string_to_int(cells[NS_SCORE], -MAX_SCORE, MAX_SCORE, &result->score))
        return true;
    if (string_to_int(cells[EW_SCORE], -MAX_SCORE, MAX_SCORE, &result->score)) {
        result->score = -result->score;
        return true;
    }
    result->score = played ? contract_score_ns(&contract, tricks, vulnerability) : 0;
    return played || string_same(cells[CONTRACT], "pass");
}

bool traveller_read(struct traveller *traveller, const struct board *board, struct error *error)
{
    const struct tag *tag = tags_find(&board->tags, "ScoreTable");
    char *rows = alloc_string(tag ? text_string(&tag->table) : "");
    char *rest = rows;
    *traveller = (struct traveller){0};
    for (char *row;
         tag && traveller->count <= TRAVELLER_MAX_RESULTS && (row = string_split(&rest, '\n'));) {
        const char *cells[FIELDS];
        struct table_result result;
        if (!*skip_blanks(row))
            continue;
        read_row(tag->value, row, cells);
        if (score_row(cells, board->vulnerability, &result))
            traveller_add(traveller, result);
        else
            traveller->unscored++;
    }
    free(rows);
    return traveller->count <= TRAVELLER_MAX_RESULTS ||
           fail(error, "a score table may have %d rows", TRAVELLER_MAX_RESULTS);
}

double traveller_matchpoints(const struct traveller *traveller, int index)
{
    int own = traveller->results[index].score;
    double beaten = -0.5; /* It ties with itself. */
    for (int i = 0; i < traveller->count; i++)
        beaten += own > traveller->results[i].score    ? 1
                  : own == traveller->results[i].score ? 0.5
                                                       : 0;
    return traveller->count > 1 ? 100 * beaten / (traveller->count - 1) : 50;
}

double traveller_cross_imps(const struct traveller *traveller, int index)
{
    double imps = 0;
    for (int i = 0; i < traveller->count; i++)
        imps += imps_for(traveller->results[index].score - traveller->results[i].score);
    return traveller->count > 1 ? imps / (traveller->count - 1) : 0;
}

struct stake stake_of(const struct contract *higher, const struct contract *lower, bool vulnerable)
{
    int needed = BOOK + higher->level;
    int won =
        contract_score(higher, needed, vulnerable) - contract_score(lower, needed, vulnerable);
    int lost = contract_score(lower, needed - 1, vulnerable) -
               contract_score(higher, needed - 1, vulnerable);
    return (struct stake){imps_for(won), imps_for(lost), won, lost};
}
