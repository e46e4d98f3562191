add_executable(bench-compile main.c)
target_link_libraries(bench-compile PRIVATE bench-support)
