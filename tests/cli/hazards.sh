#!/bin/bash
# Outputs that fail, files that are not files, saves over their own source, and scarce machines.
# shellcheck source=tests/cli/readers.sh
. "$SOURCE_FOLDER/tests/cli/readers.sh"

ending='N:AQ.2.. KJ.3.. 32.A.. 54.4..'

# STATUS MESSAGE ARGUMENTS...
ends_with() {
    local status=0
    timeout 120 kibitzer "${@:3}" >out 2>err || status=$?
    contains "$status: $(cat err out)" "$1: "
    contains "$(cat err out)" "$2"
}

# Each would go on for minutes at least. INPUT is repeated for ever on standard input.
endless_jobs=(
    "$ending|bridge table - --json"
    "$ending|bridge convert - --to pbn"
    '|bridge deal --count 1000000000'
    '|knight tour 2000x2000 --csv'
    '1. e4 e5 *|chess convert - --to pgn'
    '1. e4 e5 *|chess solve - --depth 2'
    '(;B[aa])|go games -'
    'isready|chess uci'
    'name|go gtp'
    'isready|arimaa aei'
)

test_a_reader_that_goes_away_stops_the_work() {
    local job words
    for job in "${endless_jobs[@]}"; do
        read -ra words <<<"${job#*|}"
        yes "${job%%|*}" | timeout 120 kibitzer "${words[@]}" 2>err | head -c 10 >out
        same "$job: ${PIPESTATUS[1]} $(cat err)" "$job: 1 "
    done
}

test_a_full_disk_stops_the_work() {
    local job words status
    for job in "${endless_jobs[@]}" '|help' '|version' '|matrix nash' '|pandemic save -'; do
        read -ra words <<<"${job#*|}"
        status=0
        timeout 120 kibitzer "${words[@]}" < <(yes "${job%%|*}") >/dev/full 2>err || status=$?
        same "$job: $status $(grep -c 'No space left' err)" "$job: 1 1"
        ends_with 1 'No space left' "${words[@]}" --output /dev/full < <(yes "${job%%|*}")
    done
}

test_a_failed_save_leaves_the_old_file() {
    local command status
    for command in 'bridge save FILE --force' 'chess save FILE --force' 'go save FILE --force' \
        'arimaa save FILE --force' 'matrix save FILE --force' 'pandemic save FILE --force' \
        'knight tour 8x8; save FILE --force' 'pokemon save FILE --what battle --force' \
        'pokemon export FILE --team mine --force' 'help --output FILE' \
        'chess match 1 1 --games 1 --time 0.001 --save FILE --force'; do
        mkdir folder
        echo old >folder/kept.csv
        status=0
        # Given a TMPDIR, ThreadSanitizer writes a file before main, and the limit would end it.
        message=$(ulimit -f 0 &&
            TMPDIR=/dev/null kibitzer -c "${command/FILE/folder/kept.csv}" 2>&1) || status=$?
        contains "$command: $status $message" "$command: 1 "
        contains "$message" 'cannot write'
        same "$(ls folder) $(cat folder/*)" 'kept.csv old'
        rm -r folder
    done
}

test_a_folder_a_device_or_a_fifo_as_a_file() {
    local command
    mkdir folder
    mkfifo silent
    for command in "${FILE_READERS[@]}"; do
        ends_with 1 'it is a folder' -c "${command/FILE/folder}"
        ends_with 1 'not text' -c "${command/FILE//dev/zero}"
    done
    ends_with 1 'cannot write' chess save folder --force
    ends_with 1 'cannot write' chess save silent --force
    ends_with 1 'cannot write' version --output folder
    ends_with 0 '3 boards' bridge load <(cat "$FIXTURES/club.pbn")
    ends_with 0 'Game 2' -c 'go load /dev/fd/3; game 2; save - ; chess load "1. e4"' 3< <(echo '(;B[aa])(;B[bb])')
    ends_with 0 'Fares' -c 'matrix load /dev/fd/3; show' 3< <(cat "$SAMPLES/matrix-sheet/pairs")
}

# It is known to be waiting once it has the FIFO open.
is_waiting() {
    [ -n "$(find "/proc/$1/fd" -lname '*/silent')" ]
}

test_ctrl_c_ends_the_wait_for_a_fifo() {
    local command status
    mkfifo silent
    for command in "${FILE_READERS[@]}"; do
        kibitzer -c "${command/FILE/silent}" &
        eventually is_waiting $!
        kill -INT $!
        status=0
        wait $! || status=$?
        same "$command: $status" "$command: 130"
    done
}

test_saving_over_the_file_being_read_loses_no_record() {
    printf '1. e4 *\n\n[Event "bad"]\n1. e5 {kept} *\n\n1. d4 *\n' >games.pgn
    ends_with 1 'game 2' -c 'chess load games.pgn; comment mine; save games.pgn --force'
    contains "$(xargs <games.pgn)" '1. e4 {mine} * [Event bad] 1. e5 {kept} * 1. d4 *'
    cp games.pgn before
    ends_with 1 'left as it was' chess convert games.pgn --to pgn --output games.pgn
    cmp games.pgn before

    echo '(;B[aa])(;B[aa];W[aa]C[kept])(;B[cc])' >games.sgf
    ends_with 1 'game 2' -c 'go load games.sgf; game 3; play pass; save games.sgf --force'
    contains "$(xargs <games.sgf)" '(;B[aa])(;B[aa];W[aa]C[kept])(;GM[1]'

    cp "$FIXTURES/club.pbn" .
    ends_with 1 'a shard is only part' bridge convert club.pbn --to pbn --shard 1/2 --output club.pbn
    ends_with 0 '' bridge convert club.pbn --to pbn --output club.pbn
    ends_with 0 'Saved 3 boards' -c 'load club.pbn; save club.pbn --force'
    printf '\0[Deal "?"]' >>club.pbn
    ends_with 1 'would be lost' -c 'load club.pbn; save club.pbn --force'

    { cat "$SAMPLES/arimaa-record/archive" && tail -n 1 "$SAMPLES/arimaa-record/archive"; } >rows
    cp rows before
    ends_with 1 'says more than a record can' -c 'arimaa load rows; save rows --force'
    cmp rows before
}

has_begun_to_write() {
    compgen -G '*.tmp'
}

test_an_interrupted_rewrite_leaves_the_file_whole() {
    local status=0
    yes '1. e4 e5 2. Nf3 Nc6 *' | head -n 2000000 >games.pgn
    kibitzer chess convert games.pgn --to pgn --output games.pgn &
    eventually has_begun_to_write
    kill -INT $!
    wait $! || status=$?
    same "$status $(grep -c Nc6 games.pgn) $(ls games*)" '130 2000000 games.pgn'
}

test_a_hang_up_or_sigterm_ends_a_job_with_its_results_written() {
    local signal status
    for signal in HUP TERM; do
        status=0
        kibitzer chess match 1 1 --games 1000000 --time 0.001 --save "$signal.pgn" >out &
        eventually grep -qs Event -r . --include '*.tmp'
        kill -"$signal" $!
        wait $! || status=$?
        same "$status $(ls "$signal".*)" "130 $signal.pgn"
        contains "$(cat out "$signal.pgn")" 'won, '

        status=0
        kibitzer pokemon evolve --population 4 --battles 1 --time 1000 --checkpoint "run-$signal" \
            --export "team-$signal" >out &
        eventually is_past_a_generation $! "run-$signal"
        kill -"$signal" $!
        wait $! || status=$?
        contains "$status $(cat "team-$signal")" 'Ability: '
    done
}

# PROCESS FILE: the file is written before the first generation, which takes far less than a second.
is_past_a_generation() {
    [ -e "$2" ] && (($(ps -o times= -p "$1") >= 1))
}

test_running_out_of_memory_inside_gmp_is_our_own_error() {
    ! grep -qa '__[at]san_init' "$BUILD_FOLDER/kibitzer" || return 0
    { echo 'NFG 1 R "" { "" "" } { 500 500 }' && yes 1/3 | head -n 500000; } >large.nfg
    ulimit -v 30000
    ends_with 1 'kibitzer: out of memory' matrix load large.nfg
}

test_numbers_that_do_not_fit() {
    ends_with 1 'an exponent may be' matrix nash '1e999999999 0; 0 1'
    echo 'NFG 1 R "" { "" "" } { 1 1 } 1e999999999 1e-99999999999999999999' >huge.nfg
    ends_with 1 'an exponent may be' matrix nash huge.nfg
    printf '1,1e-999999999\n0,1\n' >tiny.csv
    ends_with 1 'an exponent may be' matrix nash tiny.csv
    ends_with 1 '32 bits' bridge dealer - <<<'condition (0 - 2147483647 - 1) / (0 - 1)'
    ends_with 1 '32 bits' bridge odds --where '(-2147483647 - 1) / (hcp(north) - hcp(north) - 1)'
    ends_with 0 'Produced 0' bridge dealer - -g 9 <<<'condition (-2147483647 - 1) % -1'
}

# OPERATOR FIRST
doubling() {
    echo "a0 = $2"
    seq 60 | awk -v sign="$1" '{ print "a" $1 " = a" $1 - 1 " " sign " a" $1 - 1 }'
    echo 'condition a60'
}

test_definitions_that_double_sixty_times() {
    local operator
    ends_with 1 '32 bits' bridge dealer - < <(doubling + 'hcp(north) + 1')
    for operator in '&&' '||' '*'; do
        ends_with 0 'Produced 2 hands' bridge dealer - -p 2 < <(doubling "$operator" 'hcp(north) > 9')
    done
}

test_a_move_in_a_finished_game_and_an_impossible_position() {
    local mate='chess play f3 e5 g4 Qh4' passes='go new 5; play pass pass'
    local goal='g [R                   r                                           ]'
    local game
    for game in "$mate" "$passes" "arimaa new --position '$goal'"; do
        ends_with 1 'over' -c "$game; play"
        ends_with 0 'the game is over' -c "$game; hint"
    done
    ends_with 0 '"move":null' -c "$mate; best --json"
    ends_with 0 'bestmove 0000' chess uci <<<$'position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 3'
    ends_with 0 '= pass' go gtp --time 0.05 <<<$'boardsize 2\nplay b A1\nplay b B2\ngenmove w'
    ends_with 0 'bestmove resign' arimaa aei <<<"setposition $goal"$'\ngo'
    ends_with 1 'over' -c "load '$ending'; claim; best"
    ends_with 1 'over' -c "load '$ending'; claim; hint"
    ends_with 0 'nothing to do now' -c 'pandemic auto --game --quick; advise'
    ends_with 1 'over' -c 'pokemon auto --all --player random --simulations 1; hint'

    local queens='QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/8/pp6/k6K w - - 0 1'
    ends_with 1 'White has' chess best --fen "$queens"
    ends_with 1 'White has' chess load "$queens"
    ends_with 0 'bestmove 0000' chess uci <<<"position fen $queens"$'\ngo depth 3'
}

# Their answers do not depend on the number of threads.
exact_jobs="bridge table $FIXTURES/club.pbn; deal --count 3 --where 'hcp(north) > 20'
    simulate --deals 20000; knight count 5x5; chess perft 3; matrix nash
    pandemic selfplay --games 3 --quick; pokemon match random random --battles 20 --players random,greedy"
searches='chess best --time 0.1; go hint --time 0.1; arimaa best --time 0.1; bridge lead AK32.KQ2.J32.432 --auction "1NT P P P" --samples 4'

test_more_cores_than_memory() {
    local expected
    expected=$(kibitzer --threads 1 --seed 1 --json -c "$exact_jobs" | sed 's/"seconds":[0-9.]*//')
    cap_memory
    same "$(kibitzer --threads 256 --seed 1 --json -c "$exact_jobs" | sed 's/"seconds":[0-9.]*//')" "$expected"
    ends_with 0 '' --threads 256 --memory 64G -c "$searches"
}

test_threads_that_fail_to_start() {
    local expected
    expected=$(kibitzer --threads 1 --seed 1 --json -c "$exact_jobs" | sed 's/"seconds":[0-9.]*//')
    cap_memory
    ulimit -s 300000 # each thread's stack would be larger than all of memory
    same "$(kibitzer --threads 4 --seed 1 --json -c "$exact_jobs" | sed 's/"seconds":[0-9.]*//')" "$expected"
    ends_with 0 '' --threads 4 -c "$searches"
    ends_with 0 'bestmove' chess uci <<<$'go infinite\nstop'
}

run_tests
