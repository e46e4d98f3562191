pkg_check_modules(gtk REQUIRED IMPORTED_TARGET GLOBAL gtk4>=4.8 gtksourceview-5)

# All but main is a library, which the tests drive.
effigy_sources(studio_sources ${CMAKE_CURRENT_SOURCE_DIR})
list(FILTER studio_sources EXCLUDE REGEX "/main\\.c$")
add_library(studio STATIC ${studio_sources})
target_link_libraries(studio PUBLIC command-support effigy-scene PkgConfig::gtk)
target_compile_definitions(studio PUBLIC GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8 G_LOG_DOMAIN="effigy-studio"
                           PRIVATE EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")
effigy_embed(studio templates/surface.fx SURFACE_TEMPLATE)
effigy_embed(studio templates/picture.fx PICTURE_TEMPLATE)

add_executable(effigy-studio main.c)
target_link_libraries(effigy-studio PRIVATE studio)
