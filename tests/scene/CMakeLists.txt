effigy_tests(. effigy-scene)
target_compile_definitions(test-scene-support PUBLIC CGLM_ALL_UNALIGNED)
