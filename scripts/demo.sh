#!/usr/bin/env bash
# Installs what is missing, builds, and renders an example to demo.png.
source "$(dirname "$0")/build.sh"

build/effigy render examples/bubble/scene.lua --size 1200x600 -o demo.png
echo "The picture is $PWD/demo.png"
