#!/bin/bash
# Builds and installs under a fresh prefix, removes the source, and tries what is left:
#   from_source.sh TARBALL|REPOSITORY [CONFIGURE_ARGUMENTS...]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [ -d "$1" ]; then
    git clone -q "$1" "$scratch/source"
    autoreconf -i "$scratch/source"
else
    mkdir "$scratch/source"
    tar -xf "$1" -C "$scratch/source" --strip-components 1
fi
(
    cd "$scratch/source"
    ./configure -q --prefix="$scratch/prefix" "${@:2}"
    # By name, as the benchmarks and long checks ask for it in a fresh tree.
    make -s -j"$(nproc)" V=0 kibitzer
    make -s V=0 install
)
rm -rf "$scratch/source"
"$here/installed.sh" "$scratch/prefix"
