#!/usr/bin/env bash
# check-install.sh [CHECK...]: gets and uses Effigy in each way of docs/installing.md, outside the checkout.
# It starts from the optimised build in build/, and prints "ok: CHECK" or "FAILED: CHECK" for each check.
source "$(dirname "$0")/setup.sh"
install_missing g++ git make file dpkg-dev groff-base desktop-file-utils shared-mime-info gcc-mingw-w64-x86-64-win32

CHECKS=(
    installed_files no_checkout_paths exported_names headers installed_programs pkg_config find_package
    man_pages completion desktop_entry debian_package fetch_content core_alone windows
)
LIBRARIES=(effigy effigy-render effigy-scene)
PINK="255 51 153" # glow.fx's tint, times 255

checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix=$work/moved
export CMAKE_GENERATOR=Ninja
unset CMAKE_BUILD_TYPE LD_LIBRARY_PATH

# ---- Helpers ----

# expect TEXT COMMAND...: the command succeeds, and prints the text.
expect() {
    local output
    output=$("${@:2}")
    [[ $output == *"$1"* ]] || { echo "'${*:2}' should print '$1', and printed: $output" && false; }
}

expect_nothing() {
    local output
    output=$("$@" 2>&1) || true
    [[ -z $output ]] || { echo "'$*' printed: $output" && false; }
}

# Fills the current folder with a user's project, and with each sample of the manual that has a file's name.
copy_user_project() {
    cp -r "$checkout"/tests/install/user/. .
    awk '/^```/ { file = sub(/.* file=/, "") ? $0 : ""; next } file { print >file }' "$checkout/docs/installing.md"
}

library_folder() {
    dirname "$(find "$1" -name libeffigy.a)"
}

# Makes the checkout's files, as they are now, the one commit of a repository in ./effigy.
copy_checkout() {
    mkdir effigy
    tar -C "$checkout" -c --exclude=./.git --exclude=./build --exclude='./build-*' . | tar -C effigy -x
    git -C effigy init --quiet --initial-branch=main
    git -C effigy add --all
    git -C effigy -c user.name=check -c user.email= -c commit.gpgsign=false commit --quiet --message=Effigy
}

render_with() {
    "$1/bin/effigy" render glow.fx -I include --software --size 8x8 -o glow.png
    expect "0.2" "$1/bin/effigy" preview glow.png --software --texel 4,4
    "$1/bin/effigy" render "$1/share/effigy/examples/square/scene.lua" --software --size 32x32 -o square.png
    expect "PNG image data, 32 x 32" file square.png
}

# shellcheck disable=SC2046 # pkg-config gives words
link_with() {
    local libraries
    libraries=$(library_folder "$1")
    export PKG_CONFIG_PATH=$libraries/pkgconfig
    "$1/bin/effigy-fxc" /T fx_2_0 /I include /Fo glow.fxb glow.fx
    sh -e link.sh
    cc draw.c -o draw $(pkg-config --cflags --libs effigy-scene)
    c++ -x c++ draw.c -o draw-static \
        $(pkg-config --static --cflags --libs effigy-scene | sed -E 's/-l(effigy[a-z-]*)/-l:lib\1.a/g')
    expect "1 parameters" env LD_LIBRARY_PATH="$libraries" ./hello
    expect "1 parameters" ./hello-static
    expect "$PINK" env LD_LIBRARY_PATH="$libraries" ./draw glow.fxb
    expect "$PINK" ./draw-static glow.fxb
}

# build_user_project WAY CMAKE-OPTION...
build_user_project() {
    cmake -B out -DWAY="$1" "${@:2}"
    cmake --build out --parallel "$(nproc)"
    expect "2 parameters" out/hello out/glow.fxb
    expect "$PINK" out/draw out/glow.fxb
    expect "$PINK" out/draw-static "out/my content/glow.xnb"

    cmake --build out >again.txt
    expect_nothing grep "Compiling effect" again.txt
    echo "float More;" >>include/tint.fxh
    cmake --build out
    expect "3 parameters" out/hello out/glow.fxb
}

# ---- Checks. Each runs in a folder of its own that holds the user's project, and ends at its first fault. ----

check_installed_files() {
    local libraries name
    libraries=$(library_folder "$prefix")
    for name in "${LIBRARIES[@]}"; do
        expect "[lib$name.so.0." readelf --dynamic "$libraries/lib$name.so"
        expect_nothing grep "undefined symbol\|not found" <(ldd -r "$libraries/lib$name.so" 2>&1)
    done
    diff -r "$checkout/engine" "$prefix/share/effigy/engine"
    diff -r -x CMakeLists.txt "$checkout/examples" "$prefix/share/effigy/examples"
    diff -r "$checkout/include" "$prefix/include"
}

# As the start of a path, since a checkout may be called /src or /effigy.
check_no_checkout_paths() {
    expect_nothing env LC_ALL=C grep -rlP "(?<![\w./}@<-])(\Q$checkout/\E|\Q$work/first\E)" "$prefix"/{bin,lib*}
}

check_exported_names() {
    local libraries name
    libraries=$(library_folder "$prefix")
    for name in "${LIBRARIES[@]}"; do
        nm --dynamic --defined-only --just-symbols "$libraries/lib$name.so" | sort >shared.txt
        nm --extern-only --defined-only --just-symbols "$libraries/lib$name.a" | sort >static.txt
        expect_nothing grep -v '^efg_' shared.txt static.txt
        diff <(grep -v ^efg_private_ shared.txt) <(grep -v ^efg_private_ static.txt)
    done
}

# Each header stands alone in both languages, and C++ reaches every exported function through them.
check_headers() {
    local libraries
    libraries=$(library_folder "$prefix")
    cc -std=c99 -pedantic -Wall -Wextra -Werror -fsyntax-only -I "$prefix/include" -x c "$prefix"/include/effigy/*.h
    c++ -std=c++11 -pedantic -Wall -Wextra -Werror -fsyntax-only -I "$prefix/include" -x c++ "$prefix"/include/effigy/*.h
    {
        printf '#include "%s"\n' "$prefix"/include/effigy/*.h
        nm --dynamic --defined-only --just-symbols "$libraries"/libeffigy*.so |
            sed -n '/^efg_private_/d; s/^efg_.*/auto *use_& = \&&;/p'
        echo "int main() {}"
    } >all.cpp
    c++ -I "$prefix/include" all.cpp "$libraries"/libeffigy*.so
}

check_installed_programs() {
    render_with "$prefix"
    expect "Usage: effigy studio" "$prefix/bin/effigy" studio --help
    expect_nothing grep -i "effigy\|libGL\|libEGL\|assimp" <(ldd "$prefix/bin/effigy")
}

check_pkg_config() {
    link_with "$prefix"
}

check_find_package() {
    build_user_project find -DCMAKE_PREFIX_PATH="$prefix" -G "Unix Makefiles"
    expect libeffigy-scene.so ldd out/draw
    expect_nothing grep libeffigy <(ldd out/draw-static)
}

# Each option or command in a program's help is the heading of a paragraph.
check_man_pages() {
    local name page rows
    for name in effigy effigy-{fxc,compile,inspect,disasm,decompile,render,preview,studio}; do
        page=$prefix/share/man/man1/$name.1
        expect_nothing groff -man -ww -z "$page"
        if [[ -x $prefix/bin/$name ]]; then
            rows=$("$prefix/bin/$name" --help)
        else
            rows=$("$prefix/bin/effigy" "${name#effigy-}" --help)
        fi
        diff <(grep -cE '^ {2,6}[-/@a-z]' <<<"$rows") <(grep -c '^\.TP' "$page")
    done
}

complete_words() {
    local COMP_WORDS=("${@:2}") COMP_CWORD=$(($# - 2)) COMPREPLY=()
    "$1" "$2"
    echo "<${COMPREPLY[*]}>"
}

check_completion() {
    PATH=$prefix/bin:$PATH
    source "$prefix/share/bash-completion/completions/effigy"
    expect "<render>" complete_words _effigy effigy ren
    expect "<--technique>" complete_words _effigy effigy render a.fx --tec
    expect "<--output>" complete_words _effigy effigy compile --out
    expect "<>" complete_words _effigy effigy compile gl
    expect "<-Zpr -Zpc>" complete_words _effigy_fxc effigy-fxc -Zp
}

check_desktop_entry() {
    expect_nothing desktop-file-validate "$prefix/share/applications/effigy-studio.desktop"
    test -s "$prefix/share/icons/hicolor/scalable/apps/effigy-studio.svg"
    cp -r "$prefix/share/mime" .
    update-mime-database mime
    expect "text/x-direct3d-effect:*.fx" cat mime/globs
}

check_debian_package() {
    cpack --config "$checkout/build/CPackConfig.cmake" -B .
    local depends name
    depends=$(dpkg-deb --field effigy_*.deb Depends)
    for name in libc6 libepoxy0 liblua5.4 libgtk-4 libegl1 libassimp; do
        expect "$name" echo "$depends"
    done
    dpkg-checkbuilddeps -d "$depends" <(echo "Source: effigy") # each is a real package, of the version that is here
    dpkg-deb --extract effigy_*.deb root
    render_with "$PWD/root/usr"
    link_with "$PWD/root/usr"
}

# With no build type the compiler does not optimise, which is quick. Assimp is left out, to see that build too.
check_fetch_content() {
    copy_checkout
    build_user_project fetch -DEFFIGY_GIT_URL="file://$PWD/effigy" -DEFFIGY_ASSIMP=OFF
    cmake --install out --prefix nothing
    test ! -e nothing
}

check_core_alone() {
    expect "leaving out the effigy-render library: pkg-config was not found" \
        cmake -S "$checkout" -B "my build" -DCMAKE_BUILD_TYPE=None -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
    expect "leaving out the effigy-render library: pkg-config did not find epoxy" \
        env PKG_CONFIG_LIBDIR=/nonexistent cmake -S "$checkout" -B other
    cmake --build "my build"
    cmake --install "my build" --prefix core
    core/bin/effigy compile glow.fx -I include -o glow.fxb
    expect "effigy-render" bash -c '! core/bin/effigy render glow.fx -o glow.png 2>&1'
    expect_nothing grep -v '^efg_' <(nm --dynamic --defined-only --just-symbols "$(library_folder core)/libeffigy.so")
}

check_windows() {
    cmake -S "$checkout" -B out --toolchain "$checkout/cmake/mingw.cmake" -DCMAKE_BUILD_TYPE=None -DEFFIGY_WERROR=ON
    cmake --build out
    expect "executable (console) x86-64" file out/effigy-fxc.exe
    x86_64-w64-mingw32-objdump -p out/effigy-fxc.exe | grep "DLL Name" >imports.txt
    expect_nothing grep -vi "kernel32\|msvcrt" imports.txt
}

# ---- Running them ----

# The steps run in a subshell that is no condition, since bash ignores `set -e` in one.
run_check() {
    mkdir "$work/$1"
    set +e
    (
        set -e
        shopt -s inherit_errexit
        cd "$work/$1"
        copy_user_project
        "check_$1"
    ) >"$work/$1.log" 2>&1
    local status=$?
    set -e
    if ((status)); then
        tail -n 40 "$work/$1.log" | sed 's/^/    /'
        echo "FAILED: $1"
        failures=$((failures + 1))
    else
        echo "ok: $1"
    fi
}

configure build -DCMAKE_BUILD_TYPE=Release -DEFFIGY_INSTALL=ON >/dev/null
cmake --build build --target effigy-installed >"$work/build.log" || { cat "$work/build.log" && exit 1; }
cmake --install build --prefix "$work/first" >/dev/null
mv "$work/first" "$prefix"

failures=0
(($#)) || set -- "${CHECKS[@]}"
for name; do
    run_check "$name"
done
((failures == 0))
