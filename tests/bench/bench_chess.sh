#!/bin/bash
# The chess figures, beside Stockfish and GNU Chess: bench_chess.sh KIBITZER
# GAMES sets the length of the matches. Each engine has one thread, and each game one core.
set -euo pipefail
kibitzer=$1
data=${KIBITZER_DATA:?the public data is needed}/chess
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Prints the CPU seconds, then the leaves, for UCI commands on standard input.
time_perft() {
    local TIMEFORMAT=%U
    { time "$@" <"$scratch/perft" >"$scratch/counts"; } 2>&1
    awk '/^Nodes searched/ { sum += $3 } END { printf "%.0f\n", sum }' "$scratch/counts"
}

# Each position at its greatest depth.
awk -F' ;' '{ split($NF, last, " "); print "position fen " $1 "\ngo perft " substr(last[1], 2) }' \
    "$data/perft.epd" >"$scratch/perft"
{ time_perft "$kibitzer" chess uci && time_perft stockfish; } | xargs | awk '
    $2 != $4 { print "the perft counts differ"; exit 1 }
    { printf "perft, millions of leaves a second: %.0f; Stockfish %.0f, %.2fx\n",
        $2 / $1 / 1e6, $4 / $3 / 1e6, $3 / $1 }'

echo "Win At Chess at 0.1 s: $("$kibitzer" chess solve "$data/wac.epd" --time 0.1 --threads 1 | tail -n 1)"

tail -n +2 "$data/openings.tsv" | cut -f3 >"$scratch/openings.fen"
match() {
    "$kibitzer" chess match "$kibitzer chess uci --threads 1" "$@" --time 0.1 \
        --games "${GAMES:-100}" --openings "$scratch/openings.fen"
}
match stockfish --option UCI_LimitStrength=true --option UCI_Elo=2400
match 'gnuchess --uci' --option OwnBook=false
