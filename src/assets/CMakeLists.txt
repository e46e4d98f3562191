effigy_library(effigy-scene .)
target_compile_definitions(effigy-scene PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(effigy-scene PUBLIC effigy-render)
effigy_link_modules(effigy-scene stb png lua expat)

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
