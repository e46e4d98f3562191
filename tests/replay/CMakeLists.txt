add_executable(replay replay.c)
target_compile_definitions(replay PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(replay PRIVATE effigy-scene)
