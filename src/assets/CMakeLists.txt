pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(png REQUIRED IMPORTED_TARGET GLOBAL libpng)
pkg_check_modules(lua REQUIRED IMPORTED_TARGET GLOBAL lua5.4)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET GLOBAL expat)
pkg_check_modules(effigy_assimp REQUIRED IMPORTED_TARGET assimp)
set(effigy_has_assimp ON)

effigy_sources(scene_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(effigy-scene STATIC ${scene_sources})
target_include_directories(effigy-scene PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(effigy-scene PUBLIC effigy-render PRIVATE PkgConfig::stb PkgConfig::png)
target_link_libraries(effigy-scene PRIVATE PkgConfig::lua PkgConfig::expat ${CMAKE_DL_LIBS})

target_compile_definitions(effigy-scene PRIVATE _XOPEN_SOURCE=700)

# The library carries the importer inside it. That limits its own address space, which no sanitizer survives.
if(effigy_has_assimp)
    file(GLOB importer_sources CONFIGURE_DEPENDS ../importer/*.c)
    add_executable(effigy-importer ${importer_sources})
    target_include_directories(effigy-importer PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
    target_compile_definitions(effigy-importer PRIVATE _DEFAULT_SOURCE)
    target_compile_options(effigy-importer PRIVATE -fno-sanitize=all)
    target_link_options(effigy-importer PRIVATE -fno-sanitize=all -s)
    target_link_libraries(effigy-importer PRIVATE PkgConfig::effigy_assimp m)
    set_target_properties(effigy-importer PROPERTIES RUNTIME_OUTPUT_DIRECTORY . SKIP_BUILD_RPATH ON)
    set(importer $<TARGET_FILE:effigy-importer>)

    get_filename_component(assimp_file ${pkgcfg_lib_effigy_assimp_assimp} REALPATH)
    string(REGEX MATCH "libassimp\\.so\\.[0-9]+" assimp_name ${assimp_file})
    set(effigy_assimp_library ${assimp_name} PARENT_SCOPE)
endif()
set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedProgram.cmake)
add_custom_command(OUTPUT importer_program.c DEPENDS ${importer} ${embed} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DPROGRAM=${importer} -DNAME=IMPORTER_PROGRAM -DOUTPUT=importer_program.c
                           -P ${embed})
target_sources(effigy-scene PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/importer_program.c)
