# Each library is compiled once, and comes in three forms:
#
#   NAME          an archive with every name as it is in the source, for our own programs and tests
#   NAME-static   the same objects, with each internal name turned into efg_private_NAME, so that none meets a user's
#   NAME-shared   made of that archive; it exports the API, and those private names that the libraries above it call
#
# Users link the last two, as Effigy::NAME-static and Effigy::NAME.

if(EFFIGY_INSTALL OR NOT PROJECT_IS_TOP_LEVEL)
    set(effigy_is_published ON)
endif()

# effigy_library(NAME FOLDER...). Each stands on the one before it.
function(effigy_library name)
    effigy_sources(sources ${ARGN})
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    set_property(GLOBAL APPEND PROPERTY EFFIGY_LIBRARIES ${name})
    if(NOT effigy_is_published)
        return()
    endif()
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF)
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT APPLE)
        # Calls within a file are inlined as in a program, and the objects hold code, whose names can be changed.
        target_compile_options(${name} PRIVATE $<$<BOOL:${UNIX}>:-fno-semantic-interposition> -fno-lto)
    endif()
endfunction()

# Links a library with modules that Parts.cmake found, and notes them for its other forms.
function(effigy_link_modules name)
    list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE implied)
    foreach(module IN LISTS ARGN)
        target_link_libraries(${name} PRIVATE PkgConfig::effigy_${module})
        foreach(kind LDFLAGS STATIC_LDFLAGS)
            set(flags ${effigy_${module}_${kind}})
            list(REMOVE_ITEM flags ${implied})
            set_property(TARGET ${name} APPEND PROPERTY EFFIGY_${kind} ${flags})
        endforeach()
    endforeach()
endfunction()

# Sets `variable` to a command that runs Symbols.cmake on the given targets' files.
function(effigy_symbols_command variable)
    list(TRANSFORM ARGN REPLACE "(.+)" "$<TARGET_FILE:\\1>")
    list(JOIN ARGN "$<SEMICOLON>" others)
    set(${variable} ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOTHERS=${others}" PARENT_SCOPE)
endfunction()

function(effigy_published_form target name kind)
    add_library(${target} ${kind} ${ARGN})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C
                          ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    get_property(flags TARGET ${name} PROPERTY EFFIGY_LDFLAGS)
    target_link_libraries(${target} PRIVATE ${flags} ${effigy_system_libraries})
endfunction()

function(effigy_static_form name below)
    effigy_published_form(${name}-static ${name} STATIC $<TARGET_OBJECTS:${name}>)
    add_dependencies(${name}-static ${name})
    add_library(Effigy::${name}-static ALIAS ${name}-static)
    if(effigy_can_rename)
        effigy_symbols_command(run ${below})
        add_custom_command(TARGET ${name}-static POST_BUILD VERBATIM
            COMMAND ${run} -DOBJCOPY=${CMAKE_OBJCOPY} -DARCHIVE=$<TARGET_FILE:${name}-static>
                    -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Symbols.cmake)
    endif()
endfunction()

function(effigy_shared_form name above)
    set(exports ${PROJECT_BINARY_DIR}/lib/${name}.exports)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Symbols.cmake)
    effigy_symbols_command(run ${above})
    add_custom_command(OUTPUT ${exports} VERBATIM DEPENDS ${name} ${name}-static ${above} ${script}
        COMMAND ${run} -DEXPORTS=${exports} -DARCHIVE=$<TARGET_FILE:${name}> -P ${script})

    set(stub ${PROJECT_BINARY_DIR}/lib/empty.c) # a target must have a source
    file(CONFIGURE OUTPUT ${stub} CONTENT "typedef int nothing;\n")
    effigy_published_form(${name}-shared ${name} SHARED ${stub} ${exports})
    target_link_options(${name}-shared PRIVATE LINKER:--version-script=${exports} LINKER:-Bsymbolic-functions
                        LINKER:--whole-archive $<TARGET_FILE:${name}-static> LINKER:--no-whole-archive)
    # Before 1.0, a minor version may change the size of a struct.
    set_target_properties(${name}-shared PROPERTIES EXPORT_NAME ${name} LINK_DEPENDS ${exports}
                          VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                          INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
endfunction()

# Makes the users' forms of every library. In a parent project, Effigy::NAME is the static one.
function(effigy_publish_libraries)
    if(CMAKE_NM AND CMAKE_OBJCOPY AND NOT APPLE AND NOT EMSCRIPTEN)
        set(effigy_can_rename ON)
    else()
        message(STATUS "Effigy: leaving out the shared libraries, and internal names stay visible: they need objcopy")
    endif()
    get_property(above GLOBAL PROPERTY EFFIGY_LIBRARIES)
    set(below "")
    while(above)
        list(POP_FRONT above name)
        set(forms static)
        effigy_static_form(${name} "${below}")
        add_library(Effigy::${name} ALIAS ${name}-static)
        if(EFFIGY_INSTALL AND effigy_can_rename AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
            list(APPEND forms shared)
            effigy_shared_form(${name} "${above}")
        endif()
        foreach(form IN LISTS forms)
            if(below)
                list(GET below -1 next)
                target_link_libraries(${name}-${form} PUBLIC ${next}-${form})
            endif()
        endforeach()
        list(APPEND below ${name})
    endwhile()
endfunction()
