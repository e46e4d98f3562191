if(NOT effigy_has_studio)
    return()
endif()

# All but main is a library, which the tests drive.
effigy_sources(studio_sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER studio_sources EXCLUDE REGEX "/main\\.c$")
add_library(effigy-studio-parts STATIC ${studio_sources})
target_link_libraries(effigy-studio-parts PUBLIC effigy-common effigy-scene PkgConfig::effigy_gtk PkgConfig::effigy_sourceview)
target_compile_definitions(effigy-studio-parts PUBLIC GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8 G_LOG_DOMAIN="effigy-studio")
effigy_embed(effigy-studio-parts templates/surface.fx SURFACE_TEMPLATE)
effigy_embed(effigy-studio-parts templates/picture.fx PICTURE_TEMPLATE)

# GtkSourceView reads a language only from a file or a resource.
pkg_get_variable(compile_resources gio-2.0 glib_compile_resources)
set(languages ${CMAKE_CURRENT_SOURCE_DIR}/languages)
add_custom_command(OUTPUT languages.c DEPENDS ${languages}/resources.xml ${languages}/hlsl.lang VERBATIM
                   COMMAND ${compile_resources} --generate-source --manual-register --internal --c-name=languages
                           --sourcedir=${languages} --target=languages.c ${languages}/resources.xml)
target_sources(effigy-studio-parts PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/languages.c)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/languages.c PROPERTIES COMPILE_OPTIONS -w)

add_executable(effigy-studio main.c)
target_link_libraries(effigy-studio PRIVATE effigy-studio-parts)

# The examples are found from the program's own folder: at INSTALLED_EXAMPLES, or in a build folder at BUILT_EXAMPLES.
set(built share/effigy/examples)
set(installed ../${built})
if(EFFIGY_INSTALL)
    file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/effigy/examples)
endif()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/effigy)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/${built} SYMBOLIC)
target_compile_definitions(effigy-studio-parts PRIVATE INSTALLED_EXAMPLES="${installed}" BUILT_EXAMPLES="${built}")
