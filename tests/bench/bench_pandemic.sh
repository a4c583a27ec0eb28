#!/bin/bash
# The Pandemic advisor's wins, beside those of its first impression on the same deals:
# bench_pandemic.sh KIBITZER
set -euo pipefail
kibitzer=$1
seed=$RANDOM$RANDOM

trial() {
    local TIMEFORMAT='%U CPU s' effort
    for effort in --quick --time=0.2; do
        echo "selfplay $* $effort"
        time "$kibitzer" pandemic selfplay "$@" "$effort" --seed "$seed" --json
    done
}

for players in 2 4; do
    trial --players "$players" --epidemics 4 --games 200
done
for epidemics in 5 6; do
    trial --players 4 --epidemics "$epidemics" --games 50
done
if [[ -n ${KIBITZER_DATA:-} ]]; then
    trial --deals "$KIBITZER_DATA/pandemic/testbed.tsv" --edition 2 --games 50
fi
