#!/bin/bash
# Runs the examples in the documentation: an indented "$ COMMAND", and the indented lines after it.
# shellcheck source=tests/support/tap.sh
. "$SOURCE_FOLDER/tests/support/tap.sh"

test_every_example_prints_what_it_shows() {
    local line command='' expected='' count=0
    while IFS= read -r line; do
        if [[ -n $command && ($line != '    '* || $line == '    $ '*) ]]; then
            same "$(bash -c "$command" 2>&1 </dev/null)" "${expected%$'\n'}"
            command='' expected='' count=$((count + 1))
        fi
        if [[ $line == '    $ '* ]]; then
            command=${line#'    $ '}
        elif [[ -n $command ]]; then
            expected+=${line#'    '}$'\n'
        fi
    done < <(cat "$SOURCE_FOLDER/README" "$SOURCE_FOLDER"/doc/*.md && echo)
    ((count > 0))
}

test_the_parallel_recipe_gives_the_output_of_one_run() {
    local seed
    for seed in {1..30}; do
        kibitzer bridge new 6 --seed "$seed"
    done | kibitzer bridge convert - --to pbn >deals.pbn
    kibitzer bridge table deals.pbn --json >whole
    same "$(wc -l <whole)" 30
    same "$(bash -c "$(grep '^    parallel kibitzer' "$SOURCE_FOLDER/doc/bridge.md")")" "$(cat whole)"
}

run_tests
