#!/bin/bash
# Usage: run.sh FUZZER SECONDS [TARGET...]
# Fuzzes each target, by default all, for that long. What it learns and finds stays beside FUZZER.
set -u
tests=$(cd "$(dirname "$0")/.." && pwd)
work=$(cd "$(dirname "$1")" && pwd)
fuzzer=$work/$(basename "$1")
seconds=$2
shift 2
read -ra names <<<"${*:-$("$fuzzer" | xargs)}"

# The words in the strings of a tab's source.
dictionary() {
    find "$tests/../src" -path "*/$1/*.[ch]" -exec grep -ohP '"([^"\\]|\\.)*"' {} + |
        grep -v '\.h"$\| [a-z]* [a-z]* ' | LC_ALL=C grep -oP '[A-Za-z][-\w]{1,20}' | sort -u |
        sed 's/.*/"&"/'
}

failed=0
for name in "${names[@]}"; do
    mkdir -p "$work/corpus/$name" "$work/findings"
    dictionary "${name%%-*}" >"$work/$name.words"
    folders=("$work/corpus/$name" "$tests/fuzz/inputs/$name")
    [ "$name" != shell-old-state ] || folders+=("$tests/fixtures/state")
    if FUZZ_TARGET=$name "$fuzzer" -max_total_time="$seconds" -timeout=10 -len_control=50 \
        -entropic_scale_per_exec_time=1 \
        -dict="$work/$name.words" -artifact_prefix="$work/findings/$name-" "${folders[@]}" \
        >"$work/$name.log" 2>&1; then
        echo "$name: $(grep -a '^Done' "$work/$name.log")"
    else
        echo "$name: FAILED; see $work/$name.log"
        failed=1
    fi
done
exit $failed
