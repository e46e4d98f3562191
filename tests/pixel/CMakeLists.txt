effigy_tests(. effigy-render)

pkg_check_modules(mojoshader REQUIRED IMPORTED_TARGET mojoshader)
target_compile_definitions(test-pixel-mojoshader PRIVATE EGL_NO_X11 MOJOSHADER_EFFECT_SUPPORT)
target_link_libraries(test-pixel-mojoshader PRIVATE PkgConfig::epoxy PkgConfig::mojoshader)
