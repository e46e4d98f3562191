# The samples of installing.md are for scripts/check-install.sh.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/README.md)
list(FILTER pages EXCLUDE REGEX "/installing\\.md$")
set(samples ${CMAKE_CURRENT_BINARY_DIR}/samples)
set(first_program ${CMAKE_CURRENT_BINARY_DIR}/first_program.c)
add_custom_command(OUTPUT ${first_program} DEPENDS samples.awk ${pages} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${samples}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${samples}
    COMMAND awk -v folder=${samples} -f ${CMAKE_CURRENT_SOURCE_DIR}/samples.awk ${pages}
    COMMAND ${CMAKE_COMMAND} -E rename ${samples}/getting-started-1.inc ${first_program})
add_executable(first-program ${first_program})
target_link_libraries(first-program PRIVATE effigy-scene)

# A system folder, as samples leave out members and results that a whole program would not.
include_directories(SYSTEM ${samples})
add_compile_definitions(SAMPLE_FOLDER="${samples}" EGL_NO_X11)
effigy_tests(. effigy-scene PkgConfig::epoxy)
add_dependencies(test-manual-support first-program effigy-fxc effigy-program effigy-render-program effigy-preview)
set_property(SOURCE c_test.c APPEND PROPERTY OBJECT_DEPENDS ${first_program})
