pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

effigy_sources(scene_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(effigy-scene STATIC ${scene_sources})
target_include_directories(effigy-scene PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(effigy-scene PUBLIC effigy-render PRIVATE PkgConfig::stb)
