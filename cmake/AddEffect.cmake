# effigy_add_effect(TARGET SOURCE [OUTPUT FILE] [DEFINES NAME[=TEXT]...] [INCLUDE_DIRECTORIES FOLDER...] [OPTIONS FLAG...])
#
# Compiles SOURCE when TARGET is built, and again whenever it or a file that it includes changes. If there is no such
# target, one is made, as part of the default build.
#
# OUTPUT, in the current binary folder, is by default SOURCE's name with .fxb. Its ending gives the format, as for
# `effigy compile`, which also takes the OPTIONS. Set EFFIGY_COMPILER to the `effigy` of the build machine when
# cross-building.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(effigy_add_effect target source)
    cmake_parse_arguments(PARSE_ARGV 2 effect "" OUTPUT "DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
    if(DEFINED effect_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "effigy_add_effect does not take: ${effect_UNPARSED_ARGUMENTS}")
    endif()
    if(EFFIGY_COMPILER)
        set(compiler ${EFFIGY_COMPILER})
    elseif(TARGET Effigy::effigy-program AND NOT CMAKE_CROSSCOMPILING)
        set(compiler Effigy::effigy-program)
    else()
        message(FATAL_ERROR "effigy_add_effect needs EFFIGY_COMPILER: the path of an `effigy` that runs on this machine")
    endif()

    get_filename_component(source ${source} ABSOLUTE)
    get_filename_component(name ${source} NAME_WLE)
    if(NOT DEFINED effect_OUTPUT)
        set(effect_OUTPUT ${name}.fxb)
    endif()
    get_filename_component(output ${effect_OUTPUT} ABSOLUTE BASE_DIR ${CMAKE_CURRENT_BINARY_DIR})
    get_filename_component(output_folder ${output} DIRECTORY)
    list(TRANSFORM effect_DEFINES PREPEND -D)
    set(flags ${effect_DEFINES} ${effect_OPTIONS})
    foreach(folder IN LISTS effect_INCLUDE_DIRECTORIES)
        get_filename_component(folder ${folder} ABSOLUTE)
        list(APPEND flags -I${folder})
    endforeach()

    # Each effect has a target of its own, so that TARGET may be of any folder.
    string(MD5 hash ${output})
    string(SUBSTRING ${hash} 0 8 hash)
    string(MAKE_C_IDENTIFIER effect_${name}_${hash} step)
    set(depfile ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${step}.d)
    add_custom_command(OUTPUT ${output} DEPENDS ${source} ${compiler} DEPFILE ${depfile} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E make_directory ${output_folder}
        COMMAND ${compiler} compile ${source} -o ${output} --depfile ${depfile} ${flags}
        COMMENT "Compiling effect ${effect_OUTPUT}")
    add_custom_target(${step} DEPENDS ${output})
    if(NOT TARGET ${target})
        add_custom_target(${target} ALL)
    endif()
    add_dependencies(${target} ${step})
endfunction()

cmake_policy(POP)
