add_executable(bench-mesh main.c)
target_link_libraries(bench-mesh PRIVATE bench-support effigy-scene PkgConfig::lua)
