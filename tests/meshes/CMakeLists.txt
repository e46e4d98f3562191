effigy_tests(. effigy-scene)
target_sources(test-meshes-confine PRIVATE ${PROJECT_SOURCE_DIR}/src/importer/confine.c)
target_compile_definitions(test-meshes-confine PRIVATE _DEFAULT_SOURCE)
