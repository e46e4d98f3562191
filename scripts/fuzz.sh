#!/usr/bin/env bash
# fuzz.sh [SECONDS [TARGET...]]: runs each fuzz target, or those named, for that long; by default 15 minutes.
# The tests give the seeds. What a target learns stays in build-fuzz/corpus, and what it finds in build-fuzz/found.
source "$(dirname "$0")/setup.sh"
install_missing clang libclang-rt-dev

seconds=${1:-900}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(basename -s .c tests/fuzz/targets/*.c)

if [[ ! -d build-fuzz/seeds ]]; then
    configure build -DCMAKE_BUILD_TYPE=Release
    cmake --build build
    mkdir -p build-fuzz/seeds
    EFFIGY_SEEDS=$PWD/build-fuzz/seeds ctest --test-dir build --parallel "$(nproc)" --quiet || echo "Some tests failed."
fi
configure_sanitized build-fuzz address,undefined,fuzzer-no-link
cmake --build build-fuzz --target fuzzers

export LSAN_OPTIONS=intercept_tls_get_addr=0:suppressions=$PWD/tests/support/leaks.txt
for target in "${targets[@]}"; do
    mkdir -p build-fuzz/{corpus,found,seeds}/"$target"
    options=(-max_total_time="$seconds" -max_len=4096 -timeout=120 -artifact_prefix="build-fuzz/found/$target/")
    [[ ! -f tests/fuzz/targets/$target.dict ]] || options+=(-dict="tests/fuzz/targets/$target.dict")
    "build-fuzz/fuzz-$target" "${options[@]}" build-fuzz/{corpus,seeds}/"$target"
done
