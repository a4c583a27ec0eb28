#!/bin/bash
# The board games on a real terminal.
# shellcheck source=tests/screen/tmux.sh
. "$SOURCE_FOLDER/tests/screen/tmux.sh"

test_chess_is_played_against_the_clock_with_live_analysis() {
    start chess
    run 'clock 0.03'
    press '*' e 4 Enter
    see 'Black plays 1...'
    see '─ Depth '
    see 'Black wins by time'
}

# The program never answers, so the tab is busy until it ends.
keep_go_busy() {
    start go
    run 'level 1'
    run "engine 'sleep 2'"
}

test_moves_typed_ahead_each_get_their_reply_and_a_command_follows_them() {
    keep_go_busy
    run 'new 19'
    press a 1 Enter t 1 Enter a 1 9 Enter
    see 'Waiting: [new 19] a1 Enter t1 Enter a19 Enter'
    type_text ':level 7'
    press Enter
    type_text ':record'
    press Enter
    see 'B[as]'
    see 'B[ss]'
    see 'B[aa]'
    see 'level 7'
}

test_keys_typed_ahead_follow_a_change_of_tab() {
    keep_go_busy
    press a 1 Enter BTab e 4 Enter
    see 'Black plays 1...'
}

test_a_tab_chosen_by_number_waits_for_the_moves_typed_ahead() {
    keep_go_busy
    press a 1 Enter M-4 e 4 Enter
    see 'Black plays 1...'
    press M-5
    see 'White plays 2.'
}

test_a_refused_move_drops_what_was_typed_after_it_and_says_so() {
    keep_go_busy
    press a 1 Enter a 1 Enter j 9 Enter
    see 'dropped: j9 Enter'
    see_prompt ' Move: a1'
    run 'level 7'
    see 'Level 7 of 10'
}

run_tests
