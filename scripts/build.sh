#!/usr/bin/env bash
# Installs what is missing and leaves optimised programs in build/.
source "$(dirname "$0")/setup.sh"

configure build -DCMAKE_BUILD_TYPE=Release
cmake --build build --target programs
