effigy_tests(. effigy-scene)
