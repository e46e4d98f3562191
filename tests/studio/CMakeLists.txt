pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
effigy_tests(. effigy-studio-parts PkgConfig::x11)
add_dependencies(test-studio-support effigy-studio)
