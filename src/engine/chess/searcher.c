/* Principal variation search. The first move of a node is expected to be the best, so it is
 * searched in full, and each of the others only has to be shown to be no better. Most of this file
 * is about spending less on that: settling a node without trying its moves, skipping late moves,
 * and searching them less deeply.
 *
 * Scores are in centipawns, for the side to move. A node's height is its distance from the root,
 * and its depth the plies still to be searched. Any change to a constant here changes the node
 * counts, and should be tried in `make bench-chess`. */
#include "engine/chess/searcher.h"

#include "engine/chess/moves.h"
#include "engine/chess/ordering.h"
#include "engine/chess/recall.h"

#include <math.h>

enum {
    NODES_BETWEEN_POLLS = 512,
    /* The first depth is finished so that there is a move, unless it takes more than this. */
    NODES_FOR_A_MOVE = 20 * NODES_BETWEEN_POLLS,
    MOST_FAILURES_LEARNT = 32,
    LAST_REDUCTION = 63, /* of each index of the searcher's table */
    /* Nearer than this to the fifty-move rule, a stored score may no longer hold. */
    TRUSTED_QUIET_PLIES = FIFTY_MOVES - 10,
};

/* Margins: how much a search of so many plies is thought able to change an evaluation. */
enum {
    HOPELESS_CAPTURE_MARGIN = 120,
    RAZOR_DEPTH = 3,
    RAZOR_MARGIN = 150, /* once, and again for each ply */
    SAFE_LEAD_DEPTH = 7,
    SAFE_LEAD_PER_PLY = 75,
    SAFE_LEAD_IF_IMPROVING = 55, /* less */
    FUTILITY_MARGIN = 110,
    FUTILITY_PER_PLY = 100,
};

/* Passing. */
enum {
    PASS_DEPTH = 3,
    PASS_REDUCTION = 4,
    DEPTH_PER_PASS_PLY = 4,
    LEAD_PER_PASS_PLY = 200,
    MOST_PASS_PLIES_FOR_LEAD = 3,
};

/* Skipping a late move: the most that it may lose in its exchange, or its worst history. */
enum {
    SKIPPING_DEPTH = 8,
    CAPTURE_LOSS_PER_PLY = 100,
    CHECK_LOSS_PER_PLY = 150,
    QUIET_LOSS_PER_SQUARED_PLY = 30,
    BAD_HISTORY_PER_PLY = 4000,
};

/* Searching a move more or less deeply. */
enum {
    HISTORY_PER_PLY = 7000,
    SINGULAR_DEPTH = 6,
    SINGULAR_ENTRY_SLACK = 3, /* how much shallower than the node its table entry may be */
    SINGULAR_MARGIN_PER_PLY = 2,
    DOUBLY_SINGULAR_MARGIN = 25,
    UNKNOWN_NODE_DEPTH = 4,
};

/* What a move's history gains: so much a ply, less an offset, up to a limit. */
struct history_bonus {
    int per_ply, offset, most;
};
static const struct history_bonus cut_bonus = {.per_ply = 180, .offset = 80, .most = 1700};
static const struct history_bonus refutation_bonus = {.per_ply = 120, .offset = 60, .most = 1200};

/* What is known about a node while its moves are tried. */
struct chess_node {
    const struct chess_board *board;
    struct ply *ply;
    int height, depth;
    int alpha, beta;
    bool on_line;     /* searched with an open window */
    bool expects_cut; /* most likely, the first move will be good enough */
    bool improving;   /* the mover stands better than a move ago */
    struct table_entry entry;
    chess_move first; /* the best of an earlier search, or NO_MOVE */
};

static int search(struct searcher *searcher, const struct chess_board *board, int height, int depth,
                  int alpha, int beta, bool expects_cut);

void searcher_init(struct searcher *searcher, struct transpositions *table)
{
    searcher->table = table;
    searcher->evaluate = chess_evaluation();
    /* The later a move comes, and the more depth there is to spare, the more is taken off. */
    for (int depth = 1; depth <= LAST_REDUCTION; depth++)
        for (int tried = 1; tried <= LAST_REDUCTION; tried++)
            searcher->reductions[depth][tried] = (uint8_t)(0.8 + log(depth) * log(tried) / 2.4);
}

void searcher_begin(struct searcher *searcher, const struct chess_position *position)
{
    searcher->nodes = 0;
    searcher->nodes_shown = 0;
    searcher->stopped = false;
    searcher->may_stop = false;
    searcher->root_key = position->earlier_count;
    memcpy(searcher->keys, position->earlier, sizeof position->earlier);
    /* Every node looks two plies back, so two stand before the root. */
    for (struct ply *ply = searcher->plies; ply < searcher_root(searcher); ply++) {
        ply->evaluation = NO_SCORE;
        ply->replies = &searcher->history.replies[0][0];
    }
}

void searcher_put_first(struct searcher *searcher, chess_move move)
{
    for (int i = 1; i < searcher->root_count; i++) {
        if (searcher->root_moves[i] == move) {
            searcher->root_moves[i] = searcher->root_moves[0];
            searcher->root_moves[0] = move;
        }
    }
}

/* Also counts the node. */
INLINE bool must_stop(struct searcher *searcher)
{
    if (++searcher->nodes % NODES_BETWEEN_POLLS == 0) {
        atomic_store_explicit(&searcher->nodes_shown, searcher->nodes, memory_order_relaxed);
        bool has_had_its_chance = searcher->may_stop || searcher->nodes > NODES_FOR_A_MOVE;
        if (has_had_its_chance && task_stopped(searcher->task))
            searcher->stopped = true;
    }
    if (searcher->may_stop && searcher->nodes >= searcher->node_limit)
        searcher->stopped = true;
    return searcher->stopped;
}

/* Also notes the position, for those below it to be compared with. */
INLINE bool is_drawn(struct searcher *searcher, const struct chess_board *board, int height)
{
    enum { SHORTEST_CYCLE = 4 };
    int now = searcher->root_key + height;
    searcher->keys[now] = board->key;
    if (!height)
        return false;

    int repeats = 0;
    int earliest = max_int(now - board->quiet_plies, 0);
    for (int at = now - SHORTEST_CYCLE; at >= earliest; at -= 2) {
        if (searcher->keys[at] != board->key)
            continue;
        /* One repetition inside the search is as good as two, since whoever chose it could again.
         */
        if (at > searcher->root_key || ++repeats == 2)
            return true;
    }
    if (board->quiet_plies >= FIFTY_MOVES) /* Mate comes before the rule. */
        return !board->checkers || chess_count_moves(board);
    return chess_material_is_dead(board);
}

INLINE bool is_dead_end(struct searcher *searcher, const struct chess_board *board, int height)
{
    return must_stop(searcher) || is_drawn(searcher, board, height) || height >= MAX_PLY - 1;
}

INLINE bool is_mate(int score)
{
    return abs(score) >= SURE_MATE;
}

INLINE void make(struct searcher *searcher, struct ply *ply, const struct chess_board *board,
                 chess_move move, struct chess_board *next)
{
    *next = *board;
    chess_play(next, move);
    __builtin_prefetch(transpositions_bucket(searcher->table, table_key(searcher, next)));
    int piece = move == NULL_MOVE ? 0 : board->pieces[move_from(move)];
    ply->played = move;
    ply->was_quiet = move != NULL_MOVE && !move_is_noisy(board, move);
    ply->replies = &searcher->history.replies[piece][move_to(move)];
}

/* Past the horizon a move must capture or check, and lose nothing by it. */
INLINE bool is_worth_quiescing(const struct chess_board *board, chess_move move,
                               bool is_well_behind)
{
    bool checks = !board->checkers && chess_gives_check(board, move);
    if (!checks && !move_is_noisy(board, move))
        return false;
    /* When well behind, an even exchange is no help either. */
    bool must_win_something = is_well_behind && !checks && !board->checkers && !move_special(move);
    return chess_exchange_gains(board, move, must_win_something);
}

/* Tries the captures, and `with_checks` those too, until the position is quiet. */
static int quiesce(struct searcher *searcher, const struct chess_board *board, int height,
                   int alpha, int beta, bool with_checks)
{
    struct ply *ply = searcher_root(searcher) + height;
    ply->line_length = 0;
    if (is_dead_end(searcher, board, height))
        return 0;
    struct table_entry entry = recall(searcher, board, height);
    if (beta == alpha + 1 && decides(entry, beta))
        return entry.score;

    /* Unless in check, the mover need not capture, and so has at least the evaluation. */
    int raw = raw_evaluation(searcher, board, entry);
    int standing = corrected(searcher, board, raw);
    int best = board->checkers ? height - MATE : standing;
    if (!board->checkers && decides(entry, best) && !is_mate(entry.score))
        best = entry.score;
    if (best >= beta) {
        if (!entry.bound)
            remember(searcher, board, height, 0, best, BOUND_LOWER, NO_MOVE, raw);
        return best;
    }
    alpha = max_int(alpha, best);

    struct picker picker; /* too large to clear */
    picker.taken = 0;
    picker.ranked = 0;
    if (board->checkers || with_checks)
        picker.count = chess_moves(board, picker.moves);
    else
        picker.count = chess_noisy_moves(board, picker.moves);
    ply->threatened = 0;
    if (with_checks)
        picker_drop_quiet(&picker, board);

    chess_move best_move = NO_MOVE;
    while (best < beta) {
        chess_move move = picker_next(&picker, searcher, ply, board, (chess_move)entry.detail);
        if (!move)
            break;
        bool has_escaped_mate = best > -SURE_MATE;
        if (has_escaped_mate &&
            !is_worth_quiescing(board, move, standing + HOPELESS_CAPTURE_MARGIN <= alpha))
            continue;
        struct chess_board next;
        make(searcher, ply, board, move, &next);
        int score = -quiesce(searcher, &next, height + 1, -beta, -alpha, false);
        if (searcher->stopped)
            return 0;
        best = max_int(best, score);
        if (score > alpha) {
            alpha = score;
            best_move = move;
        }
    }
    enum bound bound = best >= beta ? BOUND_LOWER : BOUND_UPPER;
    remember(searcher, board, height, 0, best, bound, best_move, raw);
    return best;
}

/* With only pawns, having to move is often what loses, and little can be inferred. */
INLINE bool has_pieces(const struct chess_board *board)
{
    return board->sides[board->mover] & ~board->kinds[PAWN] & ~board->kinds[KING];
}

/* If passing is good enough, some move will be. NO_SCORE if it is not. */
INLINE int try_passing(struct searcher *searcher, const struct chess_node *node, int lead)
{
    if (node->depth < PASS_DEPTH || node->ply[-1].played == NULL_MOVE || !has_pieces(node->board))
        return NO_SCORE;
    struct chess_board next;
    make(searcher, node->ply, node->board, NULL_MOVE, &next);
    next.quiet_plies = 0; /* No repetition reaches back past a pass. */
    int reduction = PASS_REDUCTION + node->depth / DEPTH_PER_PASS_PLY;
    reduction += min_int(lead / LEAD_PER_PASS_PLY, MOST_PASS_PLIES_FOR_LEAD);
    int score = -search(searcher, &next, node->height + 1, node->depth - reduction, -node->beta,
                        1 - node->beta, !node->expects_cut);
    if (score < node->beta)
        return NO_SCORE;
    return score >= SURE_MATE ? node->beta : score; /* A mate after a pass is not proved. */
}

/* Settles a node that is far from its window without trying its moves; else NO_SCORE. */
INLINE int prune_node(struct searcher *searcher, const struct chess_node *node)
{
    int depth = node->depth;
    int beta = node->beta;
    if (node->on_line || node->board->checkers || node->ply->excluded || is_mate(beta))
        return NO_SCORE;
    int value = node->ply->evaluation;
    if (decides(node->entry, value) && !is_mate(node->entry.score))
        value = node->entry.score;

    /* Far behind and near the horizon, only a capture or a check could help. */
    if (depth <= RAZOR_DEPTH && value + RAZOR_MARGIN * (1 + depth) < beta) {
        int score = quiesce(searcher, node->board, node->height, beta - 1, beta, true);
        return score < beta ? score : NO_SCORE;
    }
    if (value < beta)
        return NO_SCORE;

    /* Far enough ahead, the lead will outlast the plies that are left. */
    int safe_lead = SAFE_LEAD_PER_PLY * depth;
    if (node->improving)
        safe_lead -= SAFE_LEAD_IF_IMPROVING;
    if (depth <= SAFE_LEAD_DEPTH && value - beta >= safe_lead)
        return (value + beta) / 2;
    return try_passing(searcher, node, value - beta);
}

INLINE int usual_reduction(const struct searcher *searcher, int depth, int place)
{
    return searcher->reductions[min_int(depth, LAST_REDUCTION)][min_int(place, LAST_REDUCTION)];
}

/* Whether a late move is too unpromising to try. It may drop the quiet moves after it as well. */
INLINE bool prune_move(const struct searcher *searcher, const struct chess_node *node,
                       struct picker *picker, chess_move move, int history)
{
    const struct chess_board *board = node->board;
    int depth = node->depth;
    if (depth > SKIPPING_DEPTH)
        return false;
    bool checks = chess_gives_check(board, move);
    if (move_is_noisy(board, move))
        return !checks && !chess_exchange_gains(board, move, -CAPTURE_LOSS_PER_PLY * depth);
    if (checks)
        return !chess_exchange_gains(board, move, -CHECK_LOSS_PER_PLY * depth);

    int moves_worth_trying = 3 + depth * depth;
    if (!node->improving)
        moves_worth_trying /= 2;
    int reduced = max_int(depth - usual_reduction(searcher, depth, picker->taken), 0);
    int best_hope = node->ply->evaluation + FUTILITY_MARGIN + FUTILITY_PER_PLY * reduced;
    bool is_futile = !board->checkers && best_hope <= node->alpha;
    if (picker->taken > moves_worth_trying || is_futile) {
        picker_drop_quiet(picker, board);
        return true;
    }
    if (history < -BAD_HISTORY_PER_PLY * depth)
        return true;
    return !chess_exchange_gains(board, move, -QUIET_LOSS_PER_SQUARED_PLY * reduced * reduced);
}

/* Plies to add to the table's move, which is singular if no other comes close to its score. Sets
 * `cut` if another move beats beta too, since then the node is sure to. */
INLINE int singular_extension(struct searcher *searcher, const struct chess_node *node, int *cut)
{
    struct table_entry entry = node->entry;
    bool is_entry_firm = entry.bound & BOUND_LOWER &&
                         entry.depth >= node->depth - SINGULAR_ENTRY_SLACK && !is_mate(entry.score);
    if (node->depth < SINGULAR_DEPTH || !node->height || !is_entry_firm)
        return 0;

    int bar = entry.score - SINGULAR_MARGIN_PER_PLY * node->depth;
    node->ply->excluded = node->first;
    int rival = search(searcher, node->board, node->height, (node->depth - 1) / 2, bar - 1, bar,
                       node->expects_cut);
    node->ply->excluded = NO_MOVE;
    if (rival < bar) {
        bool is_far_ahead = rival < bar - DOUBLY_SINGULAR_MARGIN;
        return is_far_ahead && !node->on_line && node->height < searcher->root_depth ? 2 : 1;
    }
    if (bar >= node->beta)
        *cut = bar;
    return entry.score >= node->beta ? -1 : 0;
}

/* How many plies less to search a late move. */
INLINE int late_move_reduction(const struct searcher *searcher, const struct chess_node *node,
                               chess_move move, int tried, int history, bool checks)
{
    int plies = usual_reduction(searcher, node->depth, tried + 1);
    if (node->expects_cut) /* Some earlier move should have refuted this node already. */
        plies++;
    if (node->first && move_is_noisy(node->board, node->first)) /* A capture was best before. */
        plies++;
    if (!node->improving)
        plies++;
    if (node->on_line) /* An error here would reach the root. */
        plies--;
    if (!node->height)
        plies--;
    if (move == node->ply->killer)
        plies--;
    if (move_is_noisy(node->board, move)) /* Forcing moves hide tactics. */
        plies -= 2;
    if (checks)
        plies--;
    return plies - history / HISTORY_PER_PLY;
}

/* Late moves get a shallow look with a closed window, and more only if they surprise. */
INLINE int search_move(struct searcher *searcher, const struct chess_node *node, chess_move move,
                       int tried, int extension, int history)
{
    struct chess_board next;
    make(searcher, node->ply, node->board, move, &next);
    int height = node->height + 1;
    int alpha = node->alpha;
    int depth = node->depth - 1;
    if (height < 2 * searcher->root_depth) /* or extensions could go on for ever */
        depth += extension;
    if (!tried)
        return -search(searcher, &next, height, depth, -node->beta, -alpha,
                       !node->on_line && !node->expects_cut);

    int reduction = 0;
    int unreduced_moves = node->on_line ? 2 : 1;
    if (depth > 1 && tried >= unreduced_moves) {
        reduction = late_move_reduction(searcher, node, move, tried, history, next.checkers);
        reduction = clamp_int(reduction, 0, depth - 1);
    }
    int score = -search(searcher, &next, height, depth - reduction, -alpha - 1, -alpha,
                        reduction || !node->expects_cut);
    if (score > alpha && reduction)
        score = -search(searcher, &next, height, depth, -alpha - 1, -alpha, !node->expects_cut);
    if (score > alpha && node->on_line)
        score = -search(searcher, &next, height, depth, -node->beta, -alpha, false);
    return score;
}

INLINE int bonus_at(struct history_bonus bonus, int depth)
{
    return min_int(bonus.per_ply * depth - bonus.offset, bonus.most);
}

/* The move that cut is to be tried sooner in future, and those that came before it later. */
INLINE void learn_cut(struct searcher *searcher, const struct chess_node *node, chess_move best,
                      const chess_move *failed, int failures)
{
    int bonus = bonus_at(cut_bonus, node->depth);
    bool is_quiet = !move_is_noisy(node->board, best);
    if (is_quiet)
        node->ply->killer = best;
    learn_move(searcher, node->ply, node->board, best, bonus);
    /* That a capture was better says nothing against a quiet move. */
    for (int i = 0; i < min_int(failures, MOST_FAILURES_LEARNT); i++)
        if (is_quiet || move_is_noisy(node->board, failed[i]))
            learn_move(searcher, node->ply, node->board, failed[i], -bonus);
}

INLINE void extend_line(struct ply *ply, chess_move move)
{
    ply->line[0] = move;
    ply->line_length = ply[1].line_length + 1;
    memcpy(ply->line + 1, ply[1].line, (size_t)ply[1].line_length * sizeof move);
}

INLINE void list_moves(const struct searcher *searcher, const struct chess_node *node,
                       struct picker *picker)
{
    picker->taken = 0;
    picker->ranked = 0;
    if (node->height) {
        picker->count = chess_moves(node->board, picker->moves);
    } else {
        picker->count = searcher->root_count;
        memcpy(picker->moves, searcher->root_moves, sizeof picker->moves);
    }
}

/* Raises the node's alpha as it goes. `best_move` is set only by one that does so. */
INLINE int search_moves(struct searcher *searcher, struct chess_node *node, chess_move *best_move)
{
    const struct chess_board *board = node->board;
    struct ply *ply = node->ply;
    struct picker picker;
    list_moves(searcher, node, &picker);
    if (!picker.count)
        return board->checkers ? node->height - MATE : 0;

    chess_move failed[MOST_FAILURES_LEARNT];
    int tried = 0;
    int best = -NO_SCORE;
    for (chess_move move; (move = picker_next(&picker, searcher, ply, board, node->first));) {
        if (move == ply->excluded)
            continue;
        int history = move_is_noisy(board, move) ? 0 : quiet_history(searcher, ply, board, move);
        bool may_prune = node->height && best > -SURE_MATE && has_pieces(board);
        if (may_prune && prune_move(searcher, node, &picker, move, history))
            continue;

        int cut = NO_SCORE;
        int extension = move == node->first ? singular_extension(searcher, node, &cut) : 0;
        if (cut != NO_SCORE)
            return cut;
        int score = search_move(searcher, node, move, tried, extension, history);
        if (searcher->stopped)
            return 0;
        best = max_int(best, score);
        if (score > node->alpha) {
            node->alpha = score;
            *best_move = move;
            if (node->on_line)
                extend_line(ply, move);
            if (!node->height)
                searcher->root_score = score;
        }
        if (score >= node->beta) {
            learn_cut(searcher, node, move, failed, tried);
            break;
        }
        failed[min_int(tried++, MOST_FAILURES_LEARNT - 1)] = move;
    }
    return best == -NO_SCORE ? node->alpha : best; /* The only move was the excluded one. */
}

/* Fills in what follows from the position's evaluation, and returns that uncorrected. */
INLINE int evaluate_node(struct searcher *searcher, struct chess_node *node)
{
    enum { HISTORY_PER_CENTIPAWN = 4, HISTORY_FOR_THE_TEMPO = 120, MOST_HISTORY = 400 };
    const struct chess_board *board = node->board;
    struct ply *ply = node->ply;
    int raw = raw_evaluation(searcher, board, node->entry);
    ply->evaluation = corrected(searcher, board, raw);
    ply->threatened = threatened_squares(board);
    if (board->checkers)
        return raw;
    node->improving = ply[-2].evaluation == NO_SCORE || ply->evaluation > ply[-2].evaluation;

    /* A move that raised its maker's evaluation is worth trying earlier elsewhere. */
    if (node->height && !ply->excluded && ply[-1].evaluation != NO_SCORE) {
        int makers_gain = -ply->evaluation - ply[-1].evaluation;
        int bonus = HISTORY_PER_CENTIPAWN * makers_gain + HISTORY_FOR_THE_TEMPO;
        learn_last_move(searcher, ply, board, clamp_int(bonus, -MOST_HISTORY, MOST_HISTORY));
    }
    return raw;
}

/* `depth` is as the node was asked for, before any reduction of its own. */
INLINE void learn_from_node(struct searcher *searcher, const struct chess_node *node, int depth,
                            int score, chess_move move, int raw)
{
    const struct chess_board *board = node->board;
    enum bound bound = move ? BOUND_EXACT : BOUND_UPPER;
    if (score >= node->beta)
        bound = BOUND_LOWER;
    if (bound == BOUND_UPPER && node->expects_cut) /* The last move was better than it looked. */
        learn_last_move(searcher, node->ply, board, bonus_at(refutation_bonus, depth));
    remember(searcher, board, node->height, node->depth, score, bound, move ? move : node->first,
             raw);

    /* The evaluation is not to blame for tactics, nor where the score is only a bound on its side.
     */
    if (board->checkers || (move && move_is_noisy(board, move)))
        return;
    int surprise = score - node->ply->evaluation;
    if (bound & (surprise > 0 ? BOUND_LOWER : BOUND_UPPER))
        learn_correction(searcher, board, surprise, depth);
}

static int search(struct searcher *searcher, const struct chess_board *board, int height, int depth,
                  int alpha, int beta, bool expects_cut)
{
    if (depth <= 0 && !board->checkers)
        return quiesce(searcher, board, height, alpha, beta, false);
    depth = max_int(depth, 1);
    struct ply *ply = searcher_root(searcher) + height;
    struct chess_node node = {.board = board,
                              .ply = ply,
                              .height = height,
                              .depth = depth,
                              .alpha = alpha,
                              .beta = beta,
                              .on_line = beta > alpha + 1,
                              .expects_cut = expects_cut};
    ply->line_length = 0;
    if (is_dead_end(searcher, board, height))
        return 0;

    /* Nothing here can be better than mating next move, or worse than being mated now. */
    if (height) {
        node.alpha = max_int(alpha, height - MATE);
        node.beta = min_int(beta, MATE - height - 1);
        if (node.alpha >= node.beta)
            return node.alpha;
    }

    if (!ply->excluded) /* The table knows only the position with all its moves. */
        node.entry = recall(searcher, board, height);
    node.first = height ? (chess_move)node.entry.detail : searcher->root_moves[0];
    bool is_entry_enough = node.entry.depth >= depth && decides(node.entry, node.beta);
    if (is_entry_enough && !node.on_line && board->quiet_plies < TRUSTED_QUIET_PLIES)
        return node.entry.score;

    int raw = evaluate_node(searcher, &node);
    ply[1].killer = NO_MOVE;
    int best = prune_node(searcher, &node);
    if (best != NO_SCORE || searcher->stopped)
        return best;

    /* A node that should have a known move, and has none, is new and so less likely to matter. */
    bool should_have_a_move = node.on_line || expects_cut;
    if (depth >= UNKNOWN_NODE_DEPTH && should_have_a_move && !node.first && !ply->excluded)
        node.depth--;
    chess_move move = NO_MOVE;
    best = search_moves(searcher, &node, &move);
    if (!searcher->stopped && !ply->excluded && height)
        learn_from_node(searcher, &node, depth, best, move, raw);
    return best;
}

int searcher_run(struct searcher *searcher, const struct chess_board *board, int depth, int alpha,
                 int beta)
{
    searcher->root_depth = depth;
    return search(searcher, board, 0, depth, alpha, beta, false);
}
