/* The study pages' state, and the condition and fixed hands that their commands share. */
#include "base/alloc.h"
#include "engine/bridge/sketch.h"
#include "tab/bridge/saved.h"
#include "tab/bridge/state.h"
#include "tab/bridge/wording.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TRIES = 50000000 };

void lab_forget_suit(struct lab *lab)
{
    for (int need = 0; need <= RANKS; need++) {
        if (lab->suit_answers[need])
            text_free(&lab->suit_answers[need]->line);
        free(lab->suit_answers[need]);
        lab->suit_answers[need] = NULL;
    }
}

static void finish_lab(void *block)
{
    struct lab *lab = block;
    free(lab->exact);
    free(lab->sampled);
    shared_release(lab->sampled_for.condition);
    shared_release(lab->tried_for.condition);
    lab_forget_suit(lab);
}

void study_begin(struct study *study)
{
    struct error error;
    *study = (struct study){.lab = shared_new_owning(sizeof(struct lab), finish_lab),
                            .condition = shared_string(""),
                            .suit = {.need = 4, HAND_SIZE, HAND_SIZE},
                            .scored = {4, SPADES, 0, SOUTH}};
    pthread_mutex_init(&study->lab->lock, NULL);
    suit_read("KJ85", "A632", &study->suit, &error);
}

void study_retain(const struct study *study)
{
    shared_retain(study->lab);
    shared_retain(study->condition);
}

void study_release(const struct study *study)
{
    shared_release(study->lab);
    shared_release(study->condition);
}

struct study *study_of_call(const struct call *call)
{
    return &((struct bridge *)call->state)->study;
}

const struct study *study_of_state(const void *state)
{
    return &((const struct bridge *)state)->study;
}

void study_set_condition(struct study *study, const char *condition)
{
    shared_release(study->condition);
    study->condition = shared_string(condition);
}

void dealt_for_set(struct dealt_for *dealt, const struct deal *fixed, const char *condition)
{
    shared_release(dealt->condition);
    *dealt = (struct dealt_for){*fixed, shared_string(condition)};
}

bool dealt_for_is(const struct dealt_for *dealt, const struct study *study)
{
    return dealt->condition && string_equal(dealt->condition, study->condition) &&
           deal_equal(&dealt->fixed, &study->fixed);
}

static void code_suit(struct codec *codec, struct suit_problem *suit)
{
    /* The dash makes a word of a void. */
    const char *north =
        code_word(codec, label_printf("%s-", holding_code(suit->north, 0).text).text);
    const char *south =
        code_word(codec, label_printf("%s-", holding_code(suit->south, 0).text).text);
    if (north && south)
        codec_require(codec, suit_read(north, south, suit, codec->error));
    CODE_INT(suit->need, 0, suit_rounds(suit));
    CODE_INT(suit->west_places, 0, HAND_SIZE);
    CODE_INT(suit->east_places, 0, HAND_SIZE);
}

void study_describe(struct codec *codec, void *state)
{
    struct study *study = &((struct bridge *)state)->study;
    code_line(codec, "fixed");
    code_hands(codec, &study->fixed);
    code_line(codec, "where");
    code_shared_string(codec, &study->condition);
    if (!codec_wants_view(codec))
        return;
    code_line(codec, "suit");
    code_suit(codec, &study->suit);
    code_line(codec, "odds");
    CODE_CHOICE(study->odds_kind, ODDS_TABLE_NAMES);
    code_line(codec, "scored");
    code_contract(codec, &study->scored);
    codec_require(codec, study->scored.level > 0);
    study->suit.has_few_entries = code_line_if(codec, "entries", study->suit.has_few_entries);
    for (int hand = 0; hand < 2 && study->suit.has_few_entries; hand++)
        CODE_INT(study->suit.entries[hand], 0, RANKS);
    study->suit.is_for_matchpoints =
        code_line_if(codec, "for-matchpoints", study->suit.is_for_matchpoints);
}

struct label study_title(const void *state)
{
    const char *condition = study_of_state(state)->condition;
    return *condition ? label_printf("the condition %s", condition)
                      : label_printf("the Deal page's hands");
}

static const char *const hand_options[SEATS] = {"--north", "--east", "--south", "--west"};

bool study_has_own_condition(const struct call *call)
{
    bool own = call_has(call, "--where");
    for (int seat = 0; seat < SEATS; seat++)
        own |= call_has(call, hand_options[seat]);
    return own;
}

bool study_read_script(struct call *call, struct script *script)
{
    return study_read_script_with(call, NORTH, NULL, script);
}

bool study_read_script_with(struct call *call, int seat, const char *hand, struct script *script)
{
    const struct study *study = study_of_call(call);
    bool own = hand || study_has_own_condition(call) || call_has(call, "--auction");
    struct written_deal fixed = {.deal = own ? (struct deal){.hands = {0}} : study->fixed};
    card_set spots = 0;
    if (!script_parse_condition(script, own ? call_text(call, "--where", "") : study->condition,
                                call->error))
        return false;
    if (*script->doubt.text)
        report_warn(call->report, "The condition, %s.", script->doubt.text);
    if (hand && call_has(call, hand_options[seat]))
        return fail(call->error, "%s is on lead, so %s gives that hand twice", seat_name(seat),
                    hand_options[seat]);
    for (int each = 0; each < SEATS; each++) {
        const char *written = hand && each == seat ? hand : call_text(call, hand_options[each], "");
        if (!deal_read_written_hand(&fixed, each, written, call->error))
            return false;
    }
    if (!sketch_fill_spots(&fixed, &spots, call->error))
        return false;
    if (spots)
        report_warn(call->report, "In the hands, " SPOTS_NOTICE);
    for (int each = 0; each < SEATS; each++)
        if (!script_predeal(script, each, fixed.deal.hands[each], call->error))
            return false;
    return true;
}

bool study_read_contract(const char *word, int usual_declarer, struct contract *contract,
                         struct error *error)
{
    size_t length = strcspn(word, ":-");
    contract->declarer = word[length] ? seat_parse(word + length + 1) : usual_declarer;
    if (contract->declarer >= 0 &&
        contract_parse(label_printf("%.*s", (int)length, word).text, contract) && contract->level)
        return true;
    return fail(error, "'%.20s' is no contract; write 3NT for South to play, or 4SX:W", word);
}

struct generation study_generation(const struct options *options, const struct script *script,
                                   struct task *task)
{
    return (struct generation){.script = script,
                               .random = options_random(options),
                               .threads = solver_threads(options),
                               .solver_memory = solver_memory(options),
                               .task = task};
}

bool study_generate(struct call *call, struct generation *generation)
{
    generation->patience = call_int64(call, "--tries", DEFAULT_TRIES);
    if (!generation_run(generation, call->error))
        return false;
    if (generation->produced == generation->produce)
        return true;
    if (task_stopped(call->task)) {
        if (!generation->produced)
            return fail_interrupted(call->error);
        return true;
    }
    if (generation->impossible)
        return fail(call->error, "no deal can meet the condition");
    return fail(call->error,
                "%s deal met the condition in %s attempts; perhaps none can, or raise --tries",
                generation->produced ? "no further" : "no",
                label_grouped((uint64_t)generation->patience).text);
}
