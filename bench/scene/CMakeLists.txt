add_executable(bench-scene main.c)
target_link_libraries(bench-scene PRIVATE bench-support effigy-scene)
