# Sourced by the other scripts: moves to the project's root, and installs what is missing on Debian or Ubuntu.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

BUILD_PACKAGES=(
    gcc libc6-dev cmake ninja-build pkg-config
    libepoxy-dev libegl-dev libstb-dev libpng-dev liblua5.4-dev libassimp-dev libexpat1-dev libcglm-dev
    libegl-mesa0 libgl1-mesa-dri libopengl0 libgles2 libgl1
    libgtk-4-dev libgtksourceview-5-dev adwaita-icon-theme librsvg2-common fonts-dejavu-core
    libcmocka-dev libmojoshader-dev libsdl2-dev libx11-dev xvfb xauth xdotool
)

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get. Going on as if it had these Debian packages: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# configure FOLDER [CMAKE OPTION...]. A folder that is already set up keeps its generator.
configure() {
    CMAKE_GENERATOR=Ninja cmake -S . -B "$1" --log-level=WARNING -DEFFIGY_TESTS=ON "${@:2}"
}

# configure_sanitized FOLDER SANITIZERS [CMAKE OPTION...]
configure_sanitized() {
    configure "$1" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
        -DCMAKE_C_FLAGS_DEBUG="-O1 -gline-tables-only -fsanitize=$2 -fno-sanitize-recover=all" "${@:3}"
}

install_missing "${BUILD_PACKAGES[@]}"
