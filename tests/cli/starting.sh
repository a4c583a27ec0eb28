#!/bin/bash
# The ways of starting, exit statuses, and what is installed beside the program.
# shellcheck source=tests/support/tap.sh
. "$SOURCE_FOLDER/tests/support/tap.sh"

ending='N:AQ.2.. KJ.3.. 32.A.. 54.4..'
freak='N:AJ962.KT74..Q853 Q853.AJ962.KT74. .Q853.AJ962.KT74 KT74..Q853.AJ962'

status_of() {
    local status=0
    "$@" >out 2>err || status=$?
    echo "$status"
}

test_one_command_several_and_a_script_agree_and_save_nothing() {
    local expected='{"to_play":"W","cards":{"S5":2,"S4":2,"H4":2}}'
    same "$(kibitzer --json -c "load '$ending'; cards")" "$expected"
    same "$(printf '# a script\r\nbridge load %s\r\n\r\ncards' "$ending" | kibitzer --json)" "$expected"
    contains "$(kibitzer bridge table - --csv <<<"$ending")" 'index,board,deal,dealer,vulnerable,tricks.N.S,'
    contains "$(kibitzer "$FIXTURES/club.pbn" <<<show)" 'club.pbn, board 1/3'
    [ ! -e state ]
}

test_exit_statuses() {
    same "$(status_of kibitzer --version)" 0
    same "$(status_of kibitzer bridge table missing.pbn)" 1
    same "$(cat out)" ''
    contains "$(cat err)" 'cannot read missing.pbn'
    same "$(status_of kibitzer bridge tabel)" 2
    same "$(status_of kibitzer --threads 0 version)" 2
    same "$(status_of kibitzer -c 'play ZZ; version')" 1
    same "$(cat out)" ''
    printf '%s\nN:A... A... K... Q...\n%s\n' "$ending" "$ending" >deals
    same "$(status_of kibitzer bridge table deals --json)" 1
    same "$(wc -l <out)" 2
}

test_ctrl_c_stops_a_command() {
    same "$(status_of timeout --preserve-status -s INT 1 kibitzer bridge table - < <(yes "$freak"))" 130
}

test_output_that_cannot_be_written_is_a_failure() {
    local status=0
    kibitzer bridge table "$ending" >/dev/full 2>err || status=$?
    same "$status" 1
    contains "$(cat err)" 'No space left'
    yes "$ending" | kibitzer bridge table - --json | head -n 1 >out
    same "${PIPESTATUS[1]}" 1
}

test_a_seed_repeats_and_ascii_is_ascii() {
    same "$(kibitzer bridge new --seed 5)" "$(kibitzer --seed 5 --threads 1 bridge new)"
    [ "$(kibitzer bridge new)" != "$(kibitzer bridge new)" ]
    contains "$(LC_ALL=C kibitzer -c "load $FIXTURES/club.pbn; show")" '| Tricks  C   D   H   S  NT'
    contains "$(kibitzer --ascii -c "load $FIXTURES/club.pbn; tags")" 'Ann Aberg'
}

test_the_manual_page_holds_the_command_table() {
    local page
    page=$(<"$BUILD_FOLDER/man/kibitzer.1")
    contains "$page" '.SH SYNOPSIS'
    contains "$page" '.SH THE MATRIX TAB'
    contains "$page" "$(kibitzer help --roff)"
}

complete_in_bash() {
    # shellcheck disable=SC2034 # read by the completion function
    local COMP_LINE=$1 COMP_POINT=${#1}
    _kibitzer kibitzer
    echo "${COMPREPLY[*]}"
}

test_bash_completes_from_the_command_table() {
    # shellcheck source=man/kibitzer.bash
    . "$SOURCE_FOLDER/man/kibitzer.bash"
    same "$(complete_in_bash 'kibitzer bridge conv')" convert
    same "$(complete_in_bash 'kibitzer bridge convert x --to l')" lin
}

run_tests
