# The other C files here serve every target.
file(GLOB helpers CONFIGURE_DEPENDS *.c)
list(FILTER helpers EXCLUDE REGEX "/(libfuzzer|sweeps)\\.c$")
add_library(fuzz-support STATIC ${helpers})
target_link_libraries(fuzz-support PUBLIC effigy-scene test-support)

file(GLOB targets CONFIGURE_DEPENDS targets/*.c)
add_custom_target(fuzzers)
foreach(target IN LISTS targets)
    get_filename_component(name ${target} NAME_WE)
    add_library(fuzz-${name}-target OBJECT ${target})
    target_link_libraries(fuzz-${name}-target PUBLIC fuzz-support)

    effigy_test(fuzz-${name} sweeps.c fuzz-${name}-target)
    target_compile_definitions(test-fuzz-${name} PRIVATE TARGET_NAME="${name}")

    add_executable(fuzz-${name} EXCLUDE_FROM_ALL libfuzzer.c)
    target_link_libraries(fuzz-${name} PRIVATE fuzz-${name}-target)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz-${name})
endforeach()
