# shellcheck shell=bash
# Bash completion for kibitzer. The program itself knows its commands, options and values.

_kibitzer() {
    local line=${COMP_LINE:0:COMP_POINT}
    mapfile -t COMPREPLY < <("$1" complete -- "${line#* }" 2>/dev/null)
}

complete -o filenames -o default -F _kibitzer kibitzer
