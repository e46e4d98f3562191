add_compile_definitions(EGL_NO_X11)
effigy_tests(. effigy-scene PkgConfig::epoxy)
