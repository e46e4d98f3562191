effigy_tests(. test-render-support effigy-scene)
