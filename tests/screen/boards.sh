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

run_tests
