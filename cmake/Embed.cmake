# Puts a file into a target, so that it needs nothing beside it when it runs. After
#
#     effigy_embed(viewer grid.fx GRID_SOURCE)
#
# a source of `viewer` includes "grid.fx.h" to get `static const char GRID_SOURCE[]`: the file's bytes and then a zero.
# The header is made while configuring, so that linters find it too, and again whenever the file changes.
function(effigy_embed target file name)
    get_filename_component(path ${file} ABSOLUTE)
    get_filename_component(header ${file} NAME)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    file(CONFIGURE OUTPUT ${folder}/${header}.h CONTENT "static const char @name@[] = {@bytes@ 0};\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    target_include_directories(${target} PRIVATE ${folder})
endfunction()
