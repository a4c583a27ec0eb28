#include "base/numbers.h"
#include "shell/fields.h"
#include "tab/bridge/state.h"
#include "tab/bridge/wording.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void sitting_reset_cursor(struct sitting *sitting)
{
    sitting->call = CALL_PASS;
    sitting->level = 0;
    sitting->card = NO_CARD;
    sitting->suit = -1;
}

/* Board 3, which South deals, so that nobody has had to bid yet. */
void sitting_begin(struct sitting *sitting, const struct options *options)
{
    struct random random = options_random(options);
    struct sat_board *board = shared_new(sizeof *board);
    *sitting = (struct sitting){.boards = board,
                                .count = 1,
                                .samples = ROBOT_USUAL_SAMPLES,
                                .seed = random_next(&random) >> 1};
    *board = (struct sat_board){
        deal_random(&random, HAND_SIZE), 3, board_vulnerability(3), {{{USER}}, {{USER}}}};
    sitting_reset_cursor(sitting);
}

void sitting_retain(const struct sitting *sitting)
{
    shared_retain(sitting->systems[0]);
    shared_retain(sitting->systems[1]);
    shared_retain(sitting->boards);
}

void sitting_release(const struct sitting *sitting)
{
    shared_release(sitting->systems[0]);
    shared_release(sitting->systems[1]);
    shared_release(sitting->boards);
}

const struct sitting *state_sitting(const void *state)
{
    return &((const struct bridge *)state)->sitting;
}

struct sitting *call_sitting(const struct call *call)
{
    return &((struct bridge *)call->state)->sitting;
}

const struct sat_board *sitting_board(const struct sitting *sitting)
{
    return &sitting->boards[sitting->current];
}

struct sat_board *sitting_change(struct sitting *sitting)
{
    struct sat_board *boards =
        shared_change(sitting->boards, (size_t)sitting->count * sizeof *boards);
    sitting->boards = boards;
    return &boards[sitting->current];
}

const struct system *sitting_system(const struct sitting *sitting, int side)
{
    const struct system *usual = sitting->systems[side] ? NULL : system_built_in(0);
    shared_release(usual); /* The library keeps it. */
    return usual ? usual : sitting->systems[side];
}

struct room_setting sitting_setting(const struct sitting *sitting, int index,
                                    const struct robot *robot)
{
    const struct sat_board *board = &sitting->boards[index];
    return (struct room_setting){
        board->deal,
        board->vulnerability,
        {{sitting_system(sitting, 0), robot}, {sitting_system(sitting, 1), robot}},
        sitting->seed + (uint64_t)index};
}

bool sitting_position(const struct sitting *sitting, struct contract *contract,
                      struct position *position)
{
    const struct sat_board *board = sitting_board(sitting);
    return auction_is_over(&board->rooms[0].auction) &&
           room_position(&board->rooms[0], &board->deal, contract, position) &&
           position_tricks_left(position);
}

/* The box has a row for each level, and the pass and doubles under them. */
void sitting_move_cursor(struct sitting *sitting, int dx, int dy)
{
    const struct auction *auction = &sitting_board(sitting)->rooms[0].auction;
    struct contract contract;
    struct position position;
    int cards[PACK_SIZE];
    if (sitting_position(sitting, &contract, &position)) {
        int count = cards_list(position_legal(&position), cards);
        int at = 0;
        for (int i = 0; i < count; i++)
            at = cards[i] == sitting->card ? i : at;
        sitting->card = cards[wrap_int(at + dx, count)];
        return;
    }
    int step = dx + STRAINS * dy;
    for (int tries = 0; tries < 2 * BIDS && (!tries || sitting->call > CALL_REDOUBLE ||
                                             !auction_allows(auction, sitting->call));
         tries++)
        sitting->call = wrap_int(sitting->call + step, BIDS + STRAINS);
    sitting->call = sitting->call > CALL_REDOUBLE ? CALL_PASS : sitting->call;
    sitting->level = 0;
}

bool sitting_retreat(struct sitting *sitting, struct label *change)
{
    struct sat_board *board = sitting_change(sitting);
    struct room *room = &board->rooms[0];
    struct contract contract;
    struct position position;
    sitting_reset_cursor(sitting);
    board->rooms[1] = (struct room){{room->auction.dealer}};
    while (room->line.count) {
        int card = (unsigned char)room->line.cards[--room->line.count];
        room_position(room, &board->deal, &contract, &position);
        int mover = position_mover(&position);
        *change = say_play(&position, card);
        if (mover == USER || (same_side(mover, USER) && same_side(contract.declarer, USER)))
            return true;
    }
    while (room->auction.count) {
        int index = --room->auction.count;
        *change = label_printf("your %s", call_symbol(room->auction.calls[index]).text);
        if ((room->auction.dealer + index) % SEATS == USER)
            return true;
    }
    *change = label_printf("the move to board %d", board->number);
    if (!sitting->current)
        return false;
    sitting->current--;
    return true;
}

int sitting_result(const struct sitting *sitting, int index)
{
    const struct sat_board *board = &sitting->boards[index];
    int gain = room_score(&board->rooms[0], &board->deal, board->vulnerability) -
               room_score(&board->rooms[1], &board->deal, board->vulnerability);
    return sitting->scoring == SCORING_IMPS ? imps_for(gain) : 50 + 50 * ((gain > 0) - (gain < 0));
}

int sitting_finished_count(const struct sitting *sitting)
{
    return sitting->current + room_is_finished(&sitting_board(sitting)->rooms[1]);
}

struct label sitting_total(const struct sitting *sitting)
{
    int count = sitting_finished_count(sitting);
    int total = 0;
    for (int i = 0; i < count; i++)
        total += sitting_result(sitting, i);
    return sitting->scoring == SCORING_IMPS
               ? label_printf("%+d IMPs", total)
               : label_printf("%.0f%%", count ? (double)total / count : 50);
}

struct label say_room(const struct room *room, const struct deal *deal)
{
    struct contract contract;
    struct position position;
    if (!room_position(room, deal, &contract, &position))
        return (struct label){"passed out"};
    return label_printf("%s by %c %s", contract_symbol(&contract).text,
                        seat_letter(contract.declarer),
                        contract_outcome(&contract, position.declarer_tricks).text);
}

static void save_system(const struct system *system, int side, struct text *out)
{
    text_printf(out, "sat-system %d %d %.*s\n", side, system->text != NULL,
                (int)strcspn(system->name.text, "\r\n"), system->name.text);
    for (const char *line = system->text ? system->text : ""; *line; line += *line != '\0') {
        text_printf(out, "sat-rule %d %.*s\n", side, (int)strcspn(line, "\n"), line);
        line += strcspn(line, "\n");
    }
}

void sitting_save(const struct sitting *sitting, struct text *out)
{
    for (int side = 0; side < 2; side++)
        if (sitting->systems[side])
            save_system(sitting->systems[side], side, out);
    for (const struct sat_board *board = sitting->boards; board < sitting->boards + sitting->count;
         board++) {
        text_printf(out, "sat-board %d %d %d %d %s\n", (int)(board - sitting->boards),
                    board->number, board->rooms[0].auction.dealer, board->vulnerability,
                    deal_code(&board->deal, NORTH).text);
        for (const struct room *room = board->rooms; room < board->rooms + 2; room++) {
            text_printf(out, "sat-room %d", (int)(room - board->rooms));
            for (int i = 0; i < room->auction.count; i++)
                text_printf(out, " %s", call_code(room->auction.calls[i]).text);
            text_add(out, " /");
            for (int i = 0; i < room->line.count; i++)
                text_printf(out, " %s", card_code(room->line.cards[i]).text);
            text_add_char(out, '\n');
        }
    }
    text_printf(out, "sat-at %d %d %d %d %" PRIu64 "\n", sitting->current, sitting->is_started,
                (int)sitting->scoring, sitting->samples, sitting->seed);
}

static bool restore_room(struct sat_board *board, struct room *room, char *cards,
                         struct error *error)
{
    struct contract contract;
    struct position position;
    if (!auction_read(&room->auction, string_split(&cards, '/'), error))
        return false;
    for (const char *word; cards && (word = string_word(&cards));) {
        int card = card_parse(word);
        if (card == NO_CARD || !auction_is_over(&room->auction) ||
            !room_position(room, &board->deal, &contract, &position) ||
            !position_check(&position, card, error))
            return false;
        card_line_add(&room->line, card);
    }
    return true;
}

static void free_text(void *block)
{
    free(((struct system *)block)->text);
}

/* A user's system is held as bare text until all its lines are in. */
static bool restore_system(struct sitting *sitting, bool is_rule, struct fields *fields)
{
    const struct system **system = &sitting->systems[fields_int(fields, 0, 1)];
    bool is_own = is_rule || fields_int(fields, 0, 1);
    int built_in = choice_index(SYSTEM_NAMES, fields->rest);
    if (is_rule != (*system != NULL) ||
        (is_rule ? (*system)->rule_count > 0 : !is_own && built_in < 0))
        return false;
    struct text text = {0};
    struct system *draft = is_own ? shared_new_owning(sizeof *draft, free_text) : NULL;
    if (is_own) {
        text_printf(&text, "%s%s%s", is_rule ? (*system)->text : "", is_rule ? fields->rest : "",
                    is_rule ? "\n" : "");
        draft->name = is_rule ? (*system)->name : label_printf("%s", fields->rest);
        draft->text = text_take(&text);
    }
    shared_release(*system);
    *system = is_own ? draft : system_built_in(built_in);
    return !fields->spoilt;
}

bool sitting_finish_restoring(struct sitting *sitting, struct error *error)
{
    for (int side = 0; side < 2; side++) {
        const struct system *draft = sitting->systems[side];
        if (!draft || draft->rule_count)
            continue;
        sitting->systems[side] = system_parse(draft->name.text, draft->text, error);
        shared_release(draft);
        if (!sitting->systems[side])
            return false;
    }
    return true;
}

bool sitting_restore(struct sitting *sitting, const char *key, char *value, struct error *error)
{
    struct fields fields = {value, false, error};
    if (string_equal(key, "sat-system") || string_equal(key, "sat-rule"))
        return restore_system(sitting, string_equal(key, "sat-rule"), &fields);
    if (string_equal(key, "sat-room")) {
        struct sat_board *board = sitting_change(sitting);
        struct room *room = &board->rooms[fields_int(&fields, 0, 1)];
        return !fields.spoilt && restore_room(board, room, fields.rest, error);
    }
    if (string_equal(key, "sat-board")) {
        sitting->current = fields_int(&fields, 0, min_int(sitting->count, SITTING_MAX_BOARDS - 1));
        sitting->count = sitting->current + 1;
        struct sat_board *board = sitting_change(sitting);
        board->number = fields_int(&fields, 1, INT32_MAX);
        board->rooms[0] = board->rooms[1] = (struct room){{fields_int(&fields, 0, SEATS - 1)}};
        board->vulnerability = fields_int(&fields, 0, VULNERABLE_ALL);
        return !fields.spoilt && deal_parse(fields.rest, &board->deal, error) &&
               deal_size(&board->deal) == HAND_SIZE;
    }
    sitting->current = fields_int(&fields, 0, sitting->count - 1);
    sitting->is_started = fields_int(&fields, 0, 1);
    sitting->scoring = (enum scoring)fields_int(&fields, 0, SCORING_MATCHPOINTS);
    sitting->samples = fields_int(&fields, 1, ROBOT_MAX_SAMPLES);
    sitting->seed = (uint64_t)fields_int64(&fields, 0, INT64_MAX);
    return string_equal(key, "sat-at") && !fields.spoilt;
}
