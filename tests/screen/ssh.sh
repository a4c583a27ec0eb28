#!/bin/bash
# Over a real connection, to an sshd that each test starts on loopback with keys of its own.
# shellcheck source=tests/screen/tmux.sh
. "$SOURCE_FOLDER/tests/screen/tmux.sh"

sshd=$(PATH=$PATH:/usr/sbin command -v sshd)
[[ -n $sshd ]] || skip_all 'there is no sshd (Debian: openssh-server)'
command -v ssh ssh-keygen >/dev/null || skip_all 'there is no ssh (Debian: openssh-client)'
# Run by root, sshd insists on this empty folder, which otherwise its service would make.
((EUID != 0)) || mkdir -p /run/sshd || skip_all 'sshd needs the folder /run/sshd'

is_listening_or_gone() {
    grep -q 'Server listening' sshd.log || has_ended "$server"
}

# The port is known to be this server's before anything connects to it.
start_server() {
    ssh-keygen -q -t ed25519 -N '' -f host_key
    ssh-keygen -q -t ed25519 -N '' -f user_key
    cat >sshd_config <<END
ListenAddress 127.0.0.1
HostKey $HOME/host_key
AuthorizedKeysFile $HOME/user_key.pub
AuthenticationMethods publickey
DisableForwarding yes
PermitUserRC no
PidFile none
StrictModes no
SetEnv HOME=$HOME XDG_STATE_HOME=$XDG_STATE_HOME INPUTRC=$INPUTRC
END
    for _ in {1..20}; do
        port=$((20000 + RANDOM % 12000))
        "$sshd" -D -e -f "$HOME/sshd_config" -p "$port" 2>sshd.log &
        server=$!
        eventually is_listening_or_gone
        has_ended "$server" || break
    done
    contains "$(cat sshd.log)" 'Server listening'
    cat >ssh_config <<END
HostName 127.0.0.1
Port $port
IdentityFile $HOME/user_key
IdentitiesOnly yes
IdentityAgent none
BatchMode yes
UserKnownHostsFile $HOME/known_hosts
RequestTTY yes
END
    echo "[127.0.0.1]:$port $(cat host_key.pub)" >known_hosts
    echo "cd; $(shell_command 'remote$')" >login
    launch :
    trap 'kill "$server"; stop' EXIT
}

# Logs in, and types this command line.
connect() {
    type_text "clear; ssh -F ssh_config server . $HOME/login"
    press Enter
    see 'remote$'
    type_text "$1"
    press Enter
    see ': command line'
}

descendants() {
    local child
    for child in $(pgrep -P "$1"); do
        echo "$child"
        descendants "$child"
    done
}

has_descendants() {
    (($(descendants "$server" | wc -l) >= $1))
}

# The client dies without a word to the server; everything at the far end must then go too.
cut_connection() {
    local remote process
    remote=$(descendants "$server")
    contains "$(ps -o comm= -p "${remote//$'\n'/,}")" kibitzer
    kill -KILL "$(program_id)"
    for process in $remote; do
        eventually has_ended "$process"
    done
    see 'shell$'
}

test_a_cut_in_mid_hand_loses_nothing() {
    start_server
    connect "LC_ALL=C.UTF-8 kibitzer $FIXTURES/club.pbn"
    see 'Par NS +420'
    press c a x x x s 8
    see 'North plays'
    see 'Best for North'
    local before
    before=$(screen | head -n 18)
    cut_connection
    connect 'LC_ALL=C.UTF-8 kibitzer'
    see 'Par NS +420'
    see 'Best for North'
    same "$(screen | head -n 18)" "$before"
    press u
    see "Took back West's ♠8."
}

test_a_cut_in_mid_job_keeps_the_steps_so_far() {
    start_server
    connect 'LC_ALL=C TERM=vt100 kibitzer knight'
    run 'new 20x20; step 77'
    see '77: '
    press f
    see 'Ctrl-C stops'
    cut_connection
    connect 'LC_ALL=C TERM=vt100 kibitzer'
    see '20x20 depth-first'
    local nodes
    nodes=$(screen | sed -n 's/.*Nodes *//p' | tr -d ,)
    ((nodes > 1000))
    press Space
    see 'step  '
}

test_a_cut_in_a_match_leaves_no_opponent_behind() {
    start_server
    connect 'LC_ALL=C.UTF-8 kibitzer chess'
    run 'computer none; play e4 c5'
    see '1.e4[c5]'
    local idle
    idle=$(descendants "$server" | wc -l)
    run "match kibitzer 'kibitzer chess uci' --games 100 --time 60"
    eventually has_descendants $((idle + 1))
    cut_connection
    connect 'LC_ALL=C.UTF-8 kibitzer'
    see '1.e4[c5]'
}

run_tests
