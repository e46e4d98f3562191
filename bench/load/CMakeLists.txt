pkg_check_modules(mojoshader REQUIRED IMPORTED_TARGET mojoshader)

add_executable(bench-load main.c)
target_compile_definitions(bench-load PRIVATE _XOPEN_SOURCE=700 MOJOSHADER_EFFECT_SUPPORT)
target_link_libraries(bench-load PRIVATE effigy PkgConfig::mojoshader)
