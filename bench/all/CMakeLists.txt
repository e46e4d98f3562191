add_executable(bench-all main.c calls.c drawing.c effects.c images.c inputs.c meshes.c scenes.c tasks.c timing.c)
target_compile_definitions(bench-all PRIVATE _DEFAULT_SOURCE)
target_link_libraries(bench-all PRIVATE bench-support test-generated-support effigy-scene PkgConfig::lua PkgConfig::stb)
add_dependencies(bench-all effigy-program effigy-render-program effigy-preview effigy-fxc)
