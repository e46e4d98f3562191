add_executable(bench-stream main.c assets.c)
target_link_libraries(bench-stream PRIVATE bench-support effigy-scene)
