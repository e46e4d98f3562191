# Sources and targets are found by where they lie, so that a new file or folder needs no list changed.

# Sets `variable` to the C files in and under the given folders.
function(effigy_sources variable)
    list(TRANSFORM ARGN APPEND /*.c)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Adds each folder in `parent` that has a CMakeLists.txt.
function(effigy_add_folders parent)
    file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(folder ${list} DIRECTORY)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# Sets `variable` to the targets made so far in and under the given folders of the project.
function(effigy_targets_under variable)
    list(JOIN ARGN "|" wanted)
    set(targets "")
    set(folders ${PROJECT_SOURCE_DIR})
    while(folders)
        list(POP_FRONT folders folder)
        get_directory_property(below DIRECTORY ${folder} SUBDIRECTORIES)
        get_directory_property(own DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${folder})
        list(APPEND folders ${below})
        if(name MATCHES "^(${wanted})(/|$)")
            list(APPEND targets ${own})
        endif()
    endwhile()
    set(${variable} ${targets} PARENT_SCOPE)
endfunction()
