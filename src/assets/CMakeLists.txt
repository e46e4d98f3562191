pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(png REQUIRED IMPORTED_TARGET GLOBAL libpng)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET GLOBAL lua5.4)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET GLOBAL expat)
pkg_check_modules(assimp REQUIRED assimp)

effigy_sources(scene_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(effigy-scene STATIC ${scene_sources})
target_include_directories(effigy-scene PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(effigy-scene PUBLIC effigy-render PRIVATE PkgConfig::stb PkgConfig::png)
target_link_libraries(effigy-scene PRIVATE PkgConfig::lua PkgConfig::expat ${CMAKE_DL_LIBS})

# Assimp is not linked but opened when a mesh needs it, as it is slow to load.
target_include_directories(effigy-scene PRIVATE ${assimp_INCLUDE_DIRS})
get_filename_component(assimp_file ${pkgcfg_lib_assimp_assimp} REALPATH)
string(REGEX MATCH "libassimp\\.so\\.[0-9]+" assimp_name ${assimp_file})
target_compile_definitions(effigy-scene PRIVATE _XOPEN_SOURCE=700 ASSIMP_LIBRARY="${assimp_name}")
