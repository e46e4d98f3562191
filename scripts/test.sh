#!/usr/bin/env bash
# Installs what is missing, then runs every check and test. The last line is "N passed, N failed".
source "$(dirname "$0")/setup.sh"
install_missing clang libclang-rt-dev clang-format clang-tidy glslang-tools mono-xbuild

THREADED_TESTS=(compile-threads compile-permutations render-queue resources-manager)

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

# count PASSES FAILURES STATUS. A run that fails with no failed test, by a crash say, counts as one failure.
count() {
    passed=$((passed + $1))
    failed=$((failed + ($3 && !$2 ? 1 : $2)))
}

c_files() {
    find apps bench examples include packaging src tests -name "$1" -print0
}

check_format() {
    c_files '*.[ch]' | xargs -0 clang-format --dry-run -Werror
}

check_tidy() {
    c_files '*.c' | xargs -0 -n 8 -P "$(nproc)" clang-tidy --quiet -p build --extra-arg=-UNDEBUG 2>&1 |
        sed '/ generated\.$/d'
}

# build FOLDER [TARGET...]
build() {
    cmake --build "$1" -- "${@:2}" | sed '/^\[[0-9]*\/[0-9]*\] /d'
}

# run_tests FOLDER [CTEST OPTION...] counts each cmocka test.
run_tests() {
    local log=$1/Testing/Temporary/LastTest.log status=0
    echo "== tests in $1"
    ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 900 "${@:2}" || status=$?
    count "$(grep -ac '^\[       OK \]' "$log")" "$(sed -n 's/^\[  FAILED  \] .*\b\([0-9][0-9]*\) test(s), listed below.*/\1/p' "$log" |
        awk '{ n += $1 } END { print n + 0 }')" $status
}

check_installing() {
    local log=build/check-install.log status=0
    echo "== installing"
    scripts/check-install.sh | tee $log || status=$?
    count "$(grep -c '^ok: ' $log)" "$(grep -c '^FAILED: ' $log)" $status
}

configure build -DEFFIGY_WERROR=ON -DCMAKE_BUILD_TYPE=Release
check "optimised build" build build

configure_sanitized build-checked address,undefined -DEFFIGY_WERROR=ON
check "build with assertions, IR validation, AddressSanitizer and UBSan" build build-checked
run_tests build-checked

# ThreadSanitizer cannot see how llvmpipe's own threads wait for each other.
configure_sanitized build-threads thread -DEFFIGY_WERROR=ON
check "build with ThreadSanitizer" build build-threads "${THREADED_TESTS[@]/#/test-}"
LP_NUM_THREADS=0 run_tests build-threads -R "^($(IFS='|' && echo "${THREADED_TESTS[*]}"))$"

check_installing
check clang-format check_format || true
check clang-tidy check_tidy || true
((failed == 0))
