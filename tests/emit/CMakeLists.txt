effigy_tests(. effigy-render PkgConfig::epoxy)
