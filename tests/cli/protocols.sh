#!/bin/bash
# The engines as another program sees them.
# shellcheck source=tests/support/tap.sh
. "$SOURCE_FOLDER/tests/support/tap.sh"

# Starts an engine whose answers gather in the file `answers`.
begin() {
    mkfifo commands
    kibitzer "$@" <commands >answers &
    exec 3>commands
}

say() {
    printf '%s\n' "$@" >&3
}

answered() {
    contains "$(cat answers)" "$1"
}

hear() {
    eventually answered "$1"
}

test_uci_listens_while_it_thinks() {
    begin chess uci
    say uci 'setoption name MultiPV value 2' 'setoption name Hash value 1' \
        'position startpos moves e2e4' 'go infinite'
    hear 'depth 3 multipv 2'
    say 'nonsense isready'
    hear readyok
    lacks "$(cat answers)" bestmove
    say stop
    hear bestmove
    say quit
    wait $!
}

test_uci_ponders_and_keeps_to_the_moves_given() {
    begin chess uci
    say 'position fen 6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1' 'go ponder depth 3'
    hear 'score mate 1'
    say isready
    hear readyok
    lacks "$(cat answers)" bestmove
    say ponderhit
    hear 'bestmove a1a8'
    say 'go depth 2 searchmoves e1c1'
    hear 'bestmove e1c1'
    say 'position startpos moves e2e5' 'go wtime 1000 btime 1000'
    hear 'e2e5 is illegal'
    hear 'bestmove 0000'
    say quit
    wait $!
}

test_uci_ends_with_its_input() {
    contains "$(printf 'position startpos\r\ngo infinite\r\n' | kibitzer chess uci)" bestmove
}

test_a_match_drives_another_program_and_survives_a_bad_one() {
    local result
    result=$(kibitzer chess match 'kibitzer chess uci' 1 --games 2 --time 0.02 --json --save games.pgn)
    contains "$result" '"forfeits":[0,0]'
    same "$(kibitzer chess games games.pgn --json | wc -l)" 2
    printf 'echo uciok; echo readyok; echo bestmove a1h8; cat\n' >cheat
    contains "$(kibitzer chess match 1 'sh cheat' --games 1 2>&1)" 'a1h8 is illegal'
    contains "$(kibitzer chess match 1 no-such-program 2>&1)" 'cannot start no-such-program'
}

test_gtp_answers_in_the_exact_form() {
    local expected=$'=1 2\n\n?2 unknown command\n\n? unacceptable size\n\n= \n\n? cannot undo\n\n= \n\n'
    expected+=$'? illegal move\n\n= \n\n? board not empty\n\n=9 true'
    same "$(printf '%s\r\n' '1 protocol_version # why' '' '2 nonsense' 'boardsize 26' $'boardsize\t9' \
        undo 'play B e5' 'play w E5' 'play black d4' 'fixed_handicap 2' '9 known_command loadsgf' |
        kibitzer go gtp)" "$expected"
}

test_gtp_loads_plays_and_counts() {
    echo '(;SZ[5]KM[0.5]RU[Chinese]AB[ba:be][ec]AW[ca:ce];B[];W[];B[aa])' >end.sgf
    begin go gtp --level 3
    say 'loadsgf end.sgf 3' final_score 'final_status_list dead' showboard
    hear 'W+5.5'
    hear '= E3'
    hear ' 3 . X O . X'
    say 'boardsize 19' 'fixed_handicap 5'
    hear 'D4 Q16 D16 Q4 K10'
    say clear_board 'place_free_handicap 12' 'time_settings 10 0 0' 'time_left w 1 0' '7 genmove w' \
        '8 undo' '9 undo' quit
    wait $!
    contains "$(cat answers)" $'=8 \n\n?9 cannot undo'
    contains "$(kibitzer -c "go new 5; match 1 'kibitzer go gtp --level 1' --games 2 --json")" '"forfeits":[0,0]'
}

test_aei_listens_while_it_thinks() {
    begin arimaa aei
    say aei newgame 'setoption name nonsense value 1' go
    hear aeiok
    hear 'log Warning'
    hear 'bestmove Ra1 Rb1'
    say 'makemove classic' 'makemove classic' 'go ponder' isready
    hear readyok
    say 'makemove Ee2n' 'setoption name tcmove value 600' go
    hear 'info depth 6'
    same "$(grep -c bestmove answers)" 1
    say stop quit
    wait $!
    same "$(grep -c bestmove answers)" 2
    contains "$(echo nonsense | kibitzer arimaa aei 2>&1; echo "status $?")" 'status 1'
    contains "$(kibitzer arimaa match 1 'kibitzer arimaa aei --method greedy' --games 1 --json)" '"forfeits":[0,0]'
}

run_tests
