pkg_check_modules(mojoshader REQUIRED IMPORTED_TARGET mojoshader)

add_executable(bench-load main.c)
target_compile_definitions(bench-load PRIVATE MOJOSHADER_EFFECT_SUPPORT)
target_link_libraries(bench-load PRIVATE bench-support PkgConfig::mojoshader)
