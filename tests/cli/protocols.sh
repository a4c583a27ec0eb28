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

run_tests
