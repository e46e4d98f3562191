pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET GLOBAL epoxy)

effigy_sources(render_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(effigy-render STATIC ${render_sources})
target_include_directories(effigy-render PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(effigy-render PRIVATE EGL_NO_X11)
target_link_libraries(effigy-render PUBLIC effigy PRIVATE PkgConfig::epoxy)
effigy_embed(effigy-render preview.fx PREVIEW_SOURCE)
