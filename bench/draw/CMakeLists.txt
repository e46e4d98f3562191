pkg_check_modules(mojoshader REQUIRED IMPORTED_TARGET mojoshader)

add_executable(bench-draw main.c with_effigy.c with_gl.c with_mojoshader.c)
target_compile_definitions(bench-draw PRIVATE _XOPEN_SOURCE=700 EGL_NO_X11 MOJOSHADER_EFFECT_SUPPORT)
effigy_embed(bench-draw objects.fx EFFECT)
target_include_directories(bench-draw SYSTEM PRIVATE ${mojoshader_INCLUDE_DIRS})
target_link_libraries(bench-draw PRIVATE bench-support effigy-render PkgConfig::epoxy PkgConfig::mojoshader)
