#!/usr/bin/env bash
# Builds, and times every program and each way through the library. Arguments are bench-all's: see --help. With none,
# the benchmarks of single topics that need no outside files follow.
caller=$PWD
source "$(dirname "$0")/build.sh"

if (($#)); then
    build=$PWD/build
    cd "$caller"
    exec "$build/bench-all" "$@"
fi

run() {
    printf '\n==== %s\n\n' "$*"
    "$@"
}

run build/bench-all
run build/bench-draw
run build/bench-shaders
run build/bench-scene
run build/bench-stream
run xvfb-run -a -s '-screen 0 1440x900x24 -noreset' build/bench-studio examples/square/scene.lua
