#!/bin/bash
# The same file, however it was saved, gives the same result.
# shellcheck source=tests/cli/readers.sh
. "$SOURCE_FOLDER/tests/cli/readers.sh"

saved_as() {
    case $1 in
    bom) printf '\xef\xbb\xbf' && cat ;;
    crlf) sed 's/$/\r/' ;;
    cr) tr '\n' '\r' ;;
    utf-16le) printf '\xff\xfe' && sed 's/$/\r/' | iconv -f UTF-8 -t UTF-16LE ;;
    utf-16be) iconv -f UTF-8 -t UTF-16BE ;;
    latin-1) iconv -f UTF-8 -t CP1252//TRANSLIT ;;
    blank-lines) printf '\n \n' && sed G && echo ;;
    no-last-end) head -c -1 ;;
    esac
}

# SAMPLE COMMANDS [SED]: the last changes the letter case wherever the format gives it no meaning.
reads_alike() {
    local expected form named recasing=${3:-s/.*/CASE&/}
    cp "$SAMPLES/$1" input
    expected=$(kibitzer --seed 1 -c "$2" <input 2>&1)
    [ -n "$expected" ]
    for form in bom crlf cr utf-16le utf-16be latin-1 blank-lines no-last-end; do
        saved_as "$form" <"$SAMPLES/$1" >input
        # These two do not declare their character sets.
        named=()
        [[ $form != utf-16be && $form != latin-1 ]] || named=(--encoding "$form")
        same "$1 $form: $(kibitzer "${named[@]}" --seed 1 -c "$2" <input 2>&1 | grep .)" "$1 $form: $(grep . <<<"$expected")"
    done
    for form in U L; do
        sed -E "${recasing//CASE/\\$form}" <"$SAMPLES/$1" >input
        same "$1 $form: $(kibitzer --seed 1 -c "$2" <input 2>&1 | sed 's/.*/\L&/')" "$1 $form: ${expected,,}"
    done
}

test_pbn() {
    reads_alike bridge-pbn/club 'convert input --to lin'
}

test_lin_addresses_and_deals() {
    reads_alike bridge-lin/club 'convert input --to pbn'
    reads_alike bridge-deals/addresses 'convert input --to pbn'
    reads_alike bridge-deals/dds 'convert input --to pbn'
    reads_alike bridge-deals/lines 'convert input --to pbn'
}

test_dealer_scripts() {
    reads_alike bridge-dealer/actions 'dealer input -s 1 -v'
}

test_bidding_systems() {
    reads_alike bridge-system/pass 'bid AK32.KQ2.J32.432 --system input; explain P P 1C --system input' \
        's/\b(let|only|after|opening|hcp|seat|or|not|best|rank|forcing|artificial|rare)\b/CASE&/g'
}

test_pokemon() {
    reads_alike pokemon-team/sand 'pokemon load input; export --team 1'
    reads_alike pokemon-usage/statistics 'pokemon usage input; usual Garchomp'
    reads_alike pokemon-saves/singles 'pokemon load input; save -' '/^(kibitzer|set)/s/.*/CASE&/'
    reads_alike pokemon-saves/run 'pokemon load input; save -' '/^(kibitzer|set)/s/.*/CASE&/'
}

test_chess() {
    reads_alike chess-pgn/annotated 'chess convert input --to fen; games input' 's/^\[\w+|0-0|e\.p\./CASE&/g'
    reads_alike chess-fen/two 'chess convert input --to fen' 's/ w | d6 /CASE&/g'
}

test_go() {
    reads_alike go-sgf/collection 'go convert input' 's/SiZe/SZ/; s/.*/CASE&/'
    reads_alike go-rules/capture 'go learn input; rules --json' \
        's/^(rule|map|if|then|replies)\b|\b(AND|NOT|libs|SameBlock|move|good|black|spec)\b/CASE&/g'
}

test_arimaa() {
    reads_alike arimaa-record/game 'arimaa convert input' 's/^[0-9]+[gs]|takeback|variation|resigns/CASE&/g'
    reads_alike arimaa-record/diagram 'arimaa convert input' 's/^[0-9]+[gs]/CASE&/'
}

test_matrices() {
    local sample
    for sample in matrix-nfg/{payoffs,outcomes} matrix-sheet/{pairs,blocks,lrsnash,tabs}; do
        reads_alike "$sample" 'matrix load input; save -'
    done
}

test_pandemic() {
    reads_alike pandemic-map/small 'pandemic new --map input; show'
    reads_alike pandemic-game/world 'pandemic load input; save -'
    reads_alike pandemic-deals/one 'pandemic selfplay --deals input --games 1 --quick'
}

test_protocols() {
    local form
    for form in bom crlf utf-16le blank-lines no-last-end; do
        same "$(echo isready | saved_as $form | kibitzer chess uci)" readyok
        same "$(echo isready | saved_as $form | kibitzer arimaa aei)" readyok
        same "$(echo name | saved_as $form | kibitzer go gtp)" '= kibitzer'
        contains "$(echo version | saved_as $form | kibitzer)" kibitzer
    done
}

test_sgf_is_read_in_the_character_set_that_it_names() {
    local each
    for each in gb2312:柯洁 Shift_JIS:能表ゾ EUC-KR:이세돌 Big5:許功蓋 windows-1251:Иван; do
        echo "(;CA[${each%:*}]PB[${each#*:}];B[aa])" | iconv -f UTF-8 -t "${each%:*}" >game.sgf
        contains "$(kibitzer go convert game.sgf 2>&1)" "CA[UTF-8]PB[${each#*:}]"
    done
    echo '(;CA[runes];B[aa])' >game.sgf
    contains "$(kibitzer go convert game.sgf 2>&1)" 'no known character set'
}

test_a_sheets_totals_are_no_strategy() {
    printf ',L,R,Total\nU,3,0,3\nD,1,8,9\nTotal,4,8,12\n' >sums.csv
    printf ',L,R\nU,3,0\nD,1,8\n' >plain.csv
    same "$(kibitzer -c 'matrix load sums.csv; save -' | tail -n 4)" "$(kibitzer -c 'matrix load plain.csv; save -' | tail -n 4)"
    printf ',L,R\nNone,3,0\nLimited,1,8\nTotal,4,-9\n' >war.csv
    contains "$(kibitzer -c 'matrix load war.csv; save -')" '"Total"'
}

test_a_number_that_could_mean_two_things_is_refused() {
    contains "$(printf '3,(8)\n1,2\n' | kibitzer matrix nash - 2>&1)" '(8) could be negative'
    contains "$(printf '3,5;1.200\n1;2\n' | kibitzer matrix nash - 2>&1)" 'thousands or decimals'
}

test_a_map_as_a_spreadsheet_saves_it() {
    local expected
    expected=$(kibitzer --seed 1 -c "pandemic new --map $SOURCE_FOLDER/src/engine/pandemic/world.tsv; show")
    grep -v '^#' "$SOURCE_FOLDER/src/engine/pandemic/world.tsv" |
        awk -F '\t' '{ print "\"" $5 "\"," $2 ",note," $1 "," $4 "," $3 "," $6 "," $8 "," $7 }' |
        sed '1i The world,,,' >map.csv
    same "$(kibitzer --seed 1 -c 'pandemic new --map map.csv; show')" "$expected"
}

run_tests
