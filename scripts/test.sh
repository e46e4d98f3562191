#!/usr/bin/env bash
# Installs what is missing, then runs every check and test. The last line is "N passed, N failed".
source "$(dirname "$0")/setup.sh"
install_missing clang-format clang-tidy glslang-tools

passed=0 failed=0
trap 'echo "$passed passed, $failed failed"' EXIT

# check NAME COMMAND... counts as one test.
check() {
    echo "== $1"
    if "${@:2}"; then
        passed=$((passed + 1))
    else
        echo "FAILED: $1"
        failed=$((failed + 1))
        return 1
    fi
}

c_files() {
    find apps bench examples include src tests -name "$1" -print0
}

check_format() {
    c_files '*.[ch]' | xargs -0 clang-format --dry-run -Werror
}

check_tidy() {
    c_files '*.c' | xargs -0 -n 8 -P "$(nproc)" clang-tidy --quiet -p build-checked 2>&1 | sed '/ generated\.$/d'
}

build() {
    configure "$1" -DEFFIGY_WERROR=ON "${@:2}" && cmake --build "$1" | sed '/^\[[0-9]*\/[0-9]*\] /d'
}

# Counts each cmocka test. A program that fails with no failed test, by a crash say, counts as one failure.
run_tests() {
    local log=$1/Testing/Temporary/LastTest.log status=0 failures
    echo "== tests in $1"
    (cd "$1" && ctest --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 900) || status=$?
    failures=$(sed -n 's/^\[  FAILED  \] .*\b\([0-9][0-9]*\) test(s), listed below.*/\1/p' "$log" | awk '{ n += $1 } END { print n + 0 }')
    passed=$((passed + $(grep -ac '^\[       OK \]' "$log" || true)))
    failed=$((failed + (status && !failures ? 1 : failures)))
}

check "optimised build" build build -DCMAKE_BUILD_TYPE=Release
check "build with assertions and IR validation" build build-checked -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-Og
run_tests build-checked
check clang-format check_format || true
check clang-tidy check_tidy || true
((failed == 0))
