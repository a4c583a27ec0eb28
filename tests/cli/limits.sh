#!/bin/bash
# Each reader refuses what is past its limits in 256 MB of memory, and reads in linear time what is
# not. Here a bound on CPU time only catches a hang. With TIMED=1, as `make check-limits` sets, a
# refusal must take under a second, and ten times the input at most twenty times the time.
# shellcheck source=tests/cli/readers.sh
. "$SOURCE_FOLDER/tests/cli/readers.sh"

deal='N:AQ.2.. KJ.3.. 32.A.. 54.4..'
full_deal='N:K43.AT9.KQT42.92 JT.Q8432.J87.743 A9752.KJ6.A9.JT6 Q86.75.653.AKQ85'
lin='md|1SAQH2,SKJH3,S32HA,S54H4|'
set_ups=$(grep '^1[gs] ' "$SAMPLES/arimaa-record/game")
set=$'Jolteon @ Leftovers\nEVs: 252 Spe\n- Thunderbolt\n\n'

# COUNT TEXT, in which each @@ becomes the number of the copy.
repeat() {
    TEXT=$2 awk -v count="$1" 'BEGIN {
        parts = split(ENVIRON["TEXT"], part, "@@")
        for (i = 1; i <= count; i++)
            for (k = 1; k <= parts; k++)
                printf "%s%s", part[k], k < parts ? i : ""
    }'
}

# Runs the commands on the file `input`, and sets `status` and `milliseconds` of CPU.
attempt() {
    local TIMEFORMAT='%3U + %3S'
    status=0
    { time (cap_memory && ulimit -t 60 && kibitzer -c "$1" <input >out 2>err); } 2>spent || status=$?
    milliseconds=$(($(tail -n 1 spent | sed 's/\([0-9]*\)\./10#\1/g')))
}

note() {
    [ -z "${TIMED-}" ] || printf '# %s\n' "$1" >&3
}

# COMMANDS REASON, with the input on standard input.
refused() {
    cat >input
    attempt "$1"
    note "$milliseconds ms to refuse: $1: $2"
    contains "$status $(head -c 2000 err)" "$2"
    same "$status" 1
    [ -z "${TIMED-}" ] || ((milliseconds < 1000))
}

# COMMANDS COUNT HEAD TEXT [TAIL]: reads the text repeated so often, and a tenth as often.
linear() {
    local count least=() round
    for count in ${TIMED:+$(($2 / 10))} "$2"; do
        { printf '%s' "$3" && repeat "$count" "$4" && printf '%s' "${5-}"; } >input
        least[count]=100000
        for round in 1 ${TIMED:+2 3}; do
            attempt "$1"
            same "$status $round $(head -c 500 err)" "0 $round "
            least[count]=$((milliseconds < least[count] ? milliseconds : least[count]))
        done
    done
    note "${least[*]} ms for a tenth and for all of $2: $1"
    [ -z "${TIMED-}" ] || ((least[$2] <= 20 * (least[$2 / 10] + 1)))
}

test_a_line_without_end_is_refused_by_every_reader() {
    local command
    head -c 5000000 /dev/zero | tr '\0' x >line
    for command in "${FILE_READERS[@]}"; do
        refused "${command/FILE/input}" 'longer than the limit of 4 MB' <line
    done
}

test_bridge_limits() {
    { echo "[Deal \"$deal\"]" && repeat 20000 '[Tag@@ "x"]'; } | refused 'load input' '500 tags'
    { echo "[Deal \"$deal\"]" && repeat 400000 '{{x}}'; } | refused 'load input' '1 MB'
    repeat 20001 "$deal"$'\n' | refused 'load input' '20000 boards'
    { printf '[Event "##' && repeat 90000 0123456789 && echo '"]' &&
        repeat 10000 "[Deal \"$deal\"]"$'\n\n'; } | refused 'load input' '160 MB in memory'
    { echo "$lin" && repeat 100000 $'nt|chatter|\n'; } | refused 'load input' '512 KB'
    { echo "[Deal \"$deal\"][ScoreTable \"Score_NS\"]" && repeat 6000 $'420\n'; } |
        refused 'matchpoints input' '5000 rows'
}

test_dealer_and_bidding_limits() {
    repeat 600000 $'1\n' | refused 'dealer input' 'limit of 1 MB'
    repeat 100000 '(' | refused 'dealer input' 'nested 200 deep'
    repeat 20000 $'a@@ = 1\n' | refused 'dealer input' '16384 definitions'
    repeat 30000 $'hcp(north) > @@\n' | refused 'dealer input' '50000 terms'
    { echo 'action printall' && repeat 3000 ', printall'; } | refused 'dealer input' '2000'
    echo 'action frequency (1, 0, 2000, 1, 0, 2000)' | refused 'dealer input' 'cells'
    repeat 300000 $'#\n' | refused 'system input' 'limit of 512 KB'
    { echo opening && repeat 9000 $'1C hcp 1+ ""\n'; } | refused 'system input' 'may have'
    repeat 1000 $'let a@@ = hcp\n' | refused 'system input' 'abbreviations'
    { echo 'let a0 = hcp' && seq 60 | awk '{ print "let a" $1 " = a" $1 - 1 " + a" $1 - 1 }'; } |
        refused 'system input' '2000'
    { printf 'opening\n1C ' && repeat 900 '(' && echo ' ""'; } | refused 'system input' 'deep'
}

test_board_game_limits() {
    repeat 60000 $'Nf3 Nf6 Ng1 Ng8\n' | refused 'chess load input' '200000 moves'
    repeat 10000 'e4 (' | refused 'chess load input' 'limit of 200'
    repeat 10000 $'[Tag@@ "x"]\n' | refused 'chess load input' '200 tags'
    { echo 'e4 {' && repeat 900000 $'long words\n' && echo '}'; } | refused 'chess load input' '8 MB'
    repeat 2000000 $'1. e4 e5 *\n' | refused 'chess load -' 'limit of 16 MB'
    { printf '(;' && repeat 300000 '(;B[]'; } | refused 'go load input' 'must start with a node'
    { printf '(;' && repeat 300000 '(;W[])'; } | refused 'go load input' '200000 nodes'
    echo '(;SZ[52])' | refused 'go load input' '2 to 19'
    repeat 200000 $'%\n' | refused 'go learn input' 'limit of 256 KB'
    repeat 300 $'rule r@@: x\nmap\n.A X\nthen fact(both, A, x)\n' | refused 'go learn input' '256'
    repeat 100000 $'[Tag@@ "x"]\n' | refused 'arimaa load input' '200 tags'
    { echo "$set_ups" && repeat 3000 $'2g Ee2n\nvariation\n'; } |
        refused 'arimaa load input' '2000 variations'
}

test_other_limits() {
    repeat 25 "$set" | refused 'pokemon load input' '24'
    { echo Jolteon && repeat 200001 $'Level: 5\n'; } | refused 'pokemon load input' '200000 lines'
    repeat 60000 "$set" | refused 'pokemon usage input' '200000 lines'
    { echo 'kibitzer pokemon battle 1' && repeat 1000000 $'set a long line of text\n'; } |
        refused 'pokemon load input' 'limit of 16 MB'
    echo 'NFG 1 R "" { "" "" "" } { 1000 1000 1000 }' | refused 'matrix load input' '500,000 payoffs'
    { echo 'NFG 1 R "" {' && repeat 1000 '"" '; } | refused 'matrix load input' '16 players'
    repeat 1000 "$(repeat 1000 1,)"$'\n' | refused 'matrix load input' '500,000 payoffs'
    repeat 1000000 1, | refused 'matrix load input' '1000 strategies'
    repeat 2000000 $'1,2,3,4,5\n' | refused 'matrix load input' 'limit of 16 MB'
    repeat 100000 9 | refused 'matrix load input' '200 characters'
    repeat 100 $'Town@@\tred\t0\t0\t\n' | refused 'pandemic new --map input' '56 cities'
    repeat 100000 $'#\n' | refused 'pandemic new --map input' 'limit of 64 KB'
    repeat 100000 $'#\n' | refused 'pandemic load input' 'limit of 128 KB'
    repeat 10001 "$(tail -n 1 "$SAMPLES/pandemic-deals/one")"$'\n' |
        refused 'pandemic selfplay --deals input' '10000 deals'
}

test_a_command_of_endless_words_is_refused() {
    local status=0
    repeat 500000 '--json ' | (cap_memory && ulimit -t 60 && kibitzer) 2>err || status=$?
    same "$status $(cat err)" '2 kibitzer: a command is past the limit of 20000 words'
}

test_time_grows_with_the_input_and_no_faster() {
    local scale=${TIMED:+0}
    linear 'load input' "2000$scale" '' "[Board \"@@\"]"$'\n'"[Deal \"$full_deal\"]"$'\n\n'
    linear 'load input' "2000$scale" '' "[Board \"@@\"][Deal \"$full_deal\"]"
    linear 'load input' "2000$scale" '' "qx|o@@|$lin"
    linear 'load input' "2000$scale" '' "$full_deal"$'\n'
    linear 'dealer input -g 1' "1000$scale" '' $'a@@ = hcp(north) > @@\n'
    linear 'system input' "400$scale" $'opening\n' $'1C hcp 12+, C 4+ "@@"\n'
    linear 'chess load input' "2000$scale" '' $'[Event "@@"]\n\n1. e4 e5 2. Nf3 {x} *\n\n'
    linear 'chess load input' "20000$scale" '' 'e4 * '
    linear 'chess load input' "15000$scale" 'e4 ' '(d4)'
    linear 'chess load input' "4000$scale" '' $'Nf3 Nf6 Ng1 Ng8\n'
    linear 'chess load input' "2000$scale" '' $'7k/6pp/8/8/8/8/P7/K3R3 w - - 0 1\n'
    linear 'go load input' "20000$scale" '' '(;SZ[9];B[aa])'
    linear 'go load input' "15000$scale" '(;SZ[9]' '(;B[aa])' ')'
    linear 'go load input' "15000$scale" '(;' ';B[]C[@@]' ')'
    linear 'go learn input' "10$scale" '' $'rule r@@: x\nmap\n.A X\nthen fact(both, A, x)\n'
    linear 'arimaa load input' "2000$scale" '' "$set_ups"$'\n2g Ee2n\n\n'
    linear 'pokemon usage input' "4000$scale" '' "$set"
    linear 'matrix load input' "100$scale" '' "$(repeat 200 @@/7,)"$'\n'
    linear 'matrix load input' "20000$scale" 'NFG 1 R "" { "" "" } { 1 1 } {' $'{ "" @@ 1 }\n' '} 1'
    linear 'chess uci' "2000$scale" '' $'position startpos moves e2e4 e7e5\n'
    linear 'chess uci' "4000$scale" 'position startpos moves' ' g1f3 g8f6 f3g1 f6g8'
    linear 'go gtp' "400$scale" '' $'clear_board\nplay b A1\nplay w B2\n'
    linear 'go gtp' "1000$scale" '' $'play b pass\n'
    linear 'arimaa aei' "2000$scale" '' "setposition $(cat "$SAMPLES/arimaa-record/short")"$'\n'
}

run_tests 3>&1
