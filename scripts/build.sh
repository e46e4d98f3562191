#!/usr/bin/env bash
# Installs what is missing and leaves optimised programs in build/.
source "$(dirname "$0")/setup.sh"

configure build -DCMAKE_BUILD_TYPE=Release -DEFFIGY_INSTALL=ON
cmake --build build --target programs
