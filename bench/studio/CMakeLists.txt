add_executable(bench-studio main.c)
target_compile_definitions(bench-studio PRIVATE STUDIO_PROGRAM="$<TARGET_FILE:effigy-studio>")
target_link_libraries(bench-studio PRIVATE bench-support PkgConfig::gtk)
add_dependencies(bench-studio effigy-studio)
