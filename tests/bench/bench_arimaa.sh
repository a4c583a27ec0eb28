#!/bin/bash
# Arimaa's strength: bench_arimaa.sh KIBITZER
# SHARP names bot_sharp's program, and SHARP_DEPTH its depth. Each game has one core.
set -euo pipefail
kibitzer=$1

"$kibitzer" arimaa match alpha-beta greedy --time 0.2 --games 50
"$kibitzer" arimaa match alpha-beta mcts --time 0.2 --games 20
if [[ -n ${SHARP:-} ]]; then
    "$kibitzer" arimaa match alpha-beta "$SHARP aei" --time 1 --games 30 --option threads=1 \
        --option ignoretc=true --option depth="${SHARP_DEPTH:-4}"
fi
