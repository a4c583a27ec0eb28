# shellcheck shell=bash
# Drives the real program in a tmux server of the test's own.
# shellcheck source=tests/support/tap.sh
. "$SOURCE_FOLDER/tests/support/tap.sh"

term() {
    tmux -u -S "$HOME/tmux" -f /dev/null "$@"
}

screen() {
    term capture-pane -p "$@"
}

shows() {
    contains "$(screen)" "$1"
}

hides() {
    lacks "$(screen)" "$1"
}

screen_is() {
    same "$(screen)" "$1"
}

prompt_is() {
    same "$(screen | tail -n 1)" "$1"
}

cursor_is_at() {
    same "$(term display -p '#{cursor_x}')" "$1"
}

see() {
    eventually shows "$1"
}

see_prompt() {
    eventually prompt_is "$1"
}

# Esc waits to see whether it starts a sequence, so look for its effect before the next key.
press() {
    term send-keys -- "$@"
}

type_text() {
    term send-keys -l -- "$1"
}

run() {
    type_text ":$1"
    press Enter Enter
}

paste_text() {
    printf '%s' "$1" | term load-buffer -
    term paste-buffer -p
}

# The program saves as it goes, so it must be gone before its folder is.
stop() {
    local program
    program=$(program_id) || program=none
    term kill-server
    eventually has_ended "$program"
    eventually eval '! term has-session'
}

# The command for a plain shell with this prompt. Its terminal ends by hanging up, and the SIGCONT
# that comes with that can cancel the stop that LeakSanitizer waits for at exit, for ever.
shell_command() {
    echo "PATH='$PATH' HISTFILE= PS1='$1 ' ASAN_OPTIONS=detect_leaks=0 exec bash --norc --noprofile"
}

# Starts a shell at 80x24, and in it this command line.
launch() {
    trap stop EXIT
    term new-session -d -x 80 -y 24 "$(shell_command 'shell$')"
    see 'shell$'
    type_text "$1"
    press Enter
}

start() {
    launch "kibitzer $*"
    see ': command line'
}

# The process that the pane's shell started.
program_id() {
    pgrep -P "$(term display -p '#{pane_pid}')"
}

program_has_ended() {
    has_ended "$(program_id || echo none)"
}

has_ended() {
    [ ! -e "/proc/$1" ] || grep -q '^State:.Z' "/proc/$1/status"
}
