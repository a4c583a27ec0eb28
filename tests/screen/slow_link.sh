#!/bin/bash
# Input that comes in pieces acts as if it were whole.
# shellcheck source=tests/screen/routes.sh
. "$SOURCE_FOLDER/tests/screen/routes.sh"

start_far_away() {
    launch "TERM=xterm-256color $BUILD_FOLDER/tests/screen/relay $RANDOM kibitzer $*"
    see ': command line'
}

is_idle() {
    local earlier
    earlier=$(screen)
    sleep 0.3
    hides 'Ctrl-C stops' && hides Solving && screen_is "$earlier"
}

follow() {
    local direct
    launch "TERM=xterm-256color kibitzer --fresh --seed 1 $1"
    see ': command line'
    walk "${@:2}"
    eventually is_idle
    direct=$(screen)
    stop
    start_far_away --fresh --seed 1 "$1"
    walk "${@:2}"
    eventually screen_is "$direct"
}

test_a_paste_is_not_run_and_keypad_keys_stay_whole() {
    start_far_away pokemon
    press KP1 KP2 KP/ KP1
    see '[  1]'
    paste_text $'note\nquit\n'
    see_prompt 'pokemon> note; quit'
}

test_a_paste_may_stall() {
    start
    type_text $'\e[2'
    sleep 0.3
    type_text $'00~note\r'
    sleep 4
    type_text $'quit\r\e[201~'
    see_prompt 'bridge> note; quit'
}

run_tests
