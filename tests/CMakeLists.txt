pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

effigy_sources(support_sources support)
add_library(test-support STATIC ${support_sources})
target_include_directories(test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-support PUBLIC _XOPEN_SOURCE=700 SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                           PROGRAM_FOLDER="${PROJECT_BINARY_DIR}")
target_link_libraries(test-support PUBLIC effigy PkgConfig::cmocka)

# Makes the test program test-NAME of one source and the given libraries.
function(effigy_test name source)
    add_executable(test-${name} ${source})
    target_link_libraries(test-${name} PRIVATE ${ARGN})
    set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND test-${name})
    # cmocka exits with 0 if a group cannot be set up.
    # Up to LLVM 16, LeakSanitizer can crash on the thread-local data of a loaded driver unless it leaves those alone.
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "  ERROR   " ENVIRONMENT
                         "LSAN_OPTIONS=intercept_tls_get_addr=0:print_suppressions=0:suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.txt")
endfunction()

# Makes a test program of each NAME_test.c in `folder`. The folder's other C files and the given libraries serve them all.
function(effigy_tests folder)
    get_filename_component(path ${folder} ABSOLUTE)
    get_filename_component(group ${path} NAME)
    file(GLOB tests CONFIGURE_DEPENDS ${path}/*_test.c)
    file(GLOB helpers CONFIGURE_DEPENDS ${path}/*.c)
    list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
    set(libraries ${ARGN} test-support)
    if(helpers)
        add_library(test-${group}-support STATIC ${helpers})
        target_link_libraries(test-${group}-support PUBLIC ${libraries})
        set(libraries test-${group}-support)
    endif()
    foreach(test IN LISTS tests)
        get_filename_component(name ${test} NAME_WE)
        string(REGEX REPLACE "_test$" "" name ${group}-${name})
        effigy_test(${name} ${test} ${libraries})
    endforeach()
endfunction()

# A folder with no CMakeLists.txt of its own tests the core library.
file(GLOB core_tests CONFIGURE_DEPENDS */*_test.c)
list(TRANSFORM core_tests REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES core_tests)
foreach(folder IN LISTS core_tests)
    if(NOT EXISTS ${folder}/CMakeLists.txt)
        effigy_tests(${folder})
    endif()
endforeach()
effigy_add_folders(${CMAKE_CURRENT_SOURCE_DIR})
