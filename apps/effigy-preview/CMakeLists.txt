add_executable(effigy-preview main.c)
target_link_libraries(effigy-preview PRIVATE command-support effigy-scene)
