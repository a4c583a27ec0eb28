#!/bin/bash
# The README's first page, followed as a newcomer would.
# shellcheck source=tests/screen/tmux.sh
. "$SOURCE_FOLDER/tests/screen/tmux.sh"

test_the_screen_in_the_readme_is_real() {
    start "$SOURCE_FOLDER/doc/club.pbn"
    see 'Par NS +420'
    press c a x x x
    # shellcheck disable=SC2016 # Markdown's fence
    eventually screen_is "$(sed -n '/^```$/,/^```$/p' "$SOURCE_FOLDER/README" | sed '1d;$d')"
}

run_tests
