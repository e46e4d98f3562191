effigy_tests(. effigy-scene)
add_dependencies(test-apps-support effigy-fxc effigy-program effigy-render-program effigy-preview)
