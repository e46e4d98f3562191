add_executable(bench-shaders main.c programs.c props.c)
target_compile_definitions(bench-shaders PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(bench-shaders PRIVATE bench-support effigy-render PkgConfig::epoxy)
