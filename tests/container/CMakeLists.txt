effigy_tests(.)
add_dependencies(test-container-fxc effigy-fxc)
