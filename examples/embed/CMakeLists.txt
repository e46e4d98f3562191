pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2)

add_executable(example-embed main.c)
target_link_libraries(example-embed PRIVATE effigy-render PkgConfig::sdl)
effigy_embed(example-embed aurora.fx AURORA_SOURCE)
