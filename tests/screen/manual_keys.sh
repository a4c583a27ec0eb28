#!/bin/bash
# The manual's keys, on the two kinds of terminal that most people have.
# shellcheck source=tests/screen/routes.sh
. "$SOURCE_FOLDER/tests/screen/routes.sh"

follow() {
    local terminal
    for terminal in tmux-256color xterm-256color; do
        launch "TERM=$terminal kibitzer --fresh --seed 1 $1"
        see ': command line'
        walk "${@:2}"
        stop
    done
    trap - EXIT
}

run_tests
