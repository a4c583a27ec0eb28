#!/bin/bash
# Go's strength, beside GNU Go: bench_go.sh KIBITZER [life|small|large|handicap]
# GAMES sets the length of the 9x9 and handicap matches.
# Each engine has one thread, and each game one core.
set -euo pipefail
kibitzer=$1
# Told the time for a move, it would otherwise change its level to suit.
gnugo='gnugo --mode gtp --level 10 --min-level 10 --max-level 10 --chinese-rules'

life() {
    local data=${KIBITZER_DATA:?the public data is needed}/go/life file stone status kills lives
    local answer right=0 total=0
    while read -r file stone status kills lives; do
        answer=$("$kibitzer" --threads 1 --json -c "go load '$data/$file'; life $stone --time 2")
        [[ $answer =~ \"status\":\"([a-z]+)\",\"kill\":\"([^\"]*)\",\"live\":\"([^\"]*)\" ]]
        total=$((total + 1))
        if [[ ${BASH_REMATCH[1]} == "$status" && ,$kills, == *,${BASH_REMATCH[2]:--},* &&
            ,$lives, == *,${BASH_REMATCH[3]:--},* ]]; then
            right=$((right + 1))
        fi
    done < <(tail -n +2 "$data/answers.tsv")
    echo "life and death at 2 s: $right of $total right"
}

small() {
    "$kibitzer" -c "go new 9; match kibitzer '$gnugo' --time 0.3 --games ${GAMES:-60}"
}

large() {
    "$kibitzer" -c "go new 19; match kibitzer '$gnugo' --time 1 --games 20"
}

# A match alternates the sides, so each game is a match of its own, with GNU Go as Black.
handicap() {
    local games=${GAMES:-20} won=0 game
    for ((game = 0; game < games; game++)); do
        if [[ $("$kibitzer" --json -c "go new 19 --handicap 4; match '$gnugo' kibitzer --time 1 --games 1") == *'"wins":[0,1]'* ]]; then
            won=$((won + 1))
        fi
    done
    echo "giving four stones: $won of $games won"
}

for part in ${2:-life small}; do
    "$part"
done
