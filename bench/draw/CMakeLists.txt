pkg_check_modules(mojoshader REQUIRED IMPORTED_TARGET mojoshader)

# The effect goes into the program, so that it runs from anywhere.
file(READ objects.fx bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS objects.fx)

add_executable(bench-draw main.c with_effigy.c with_gl.c with_mojoshader.c)
target_compile_definitions(bench-draw PRIVATE EGL_NO_X11 MOJOSHADER_EFFECT_SUPPORT EFFECT_BYTES=${bytes})
target_include_directories(bench-draw SYSTEM PRIVATE ${mojoshader_INCLUDE_DIRS})
target_link_libraries(bench-draw PRIVATE bench-support effigy-render PkgConfig::epoxy PkgConfig::mojoshader)
