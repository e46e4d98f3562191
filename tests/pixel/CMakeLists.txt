effigy_tests(. effigy-render)
