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

run_tests
