# Run by Libraries.cmake, with NM, an ARCHIVE and a list of OTHERS, in one of two ways:
#
#   with OBJCOPY   gives a prefix, in ARCHIVE, to each internal name that it or the others define
#   with EXPORTS   writes there a linker's version script: ARCHIVE's API, and its internal names that the others call
cmake_minimum_required(VERSION 3.21)

set(prefix efg_private_)

# Sets `variable` to the global names in the archives: with --defined-only or --undefined-only.
function(list_names variable which)
    set(names "")
    if(ARGN)
        execute_process(COMMAND ${NM} -g -P ${which} ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
        string(REGEX MATCHALL "\n_?[A-Za-z][A-Za-z0-9_]* " names "${text}")
        list(TRANSFORM names STRIP)
        list(REMOVE_DUPLICATES names)
    endif()
    set(${variable} ${names} PARENT_SCOPE)
endfunction()

# On 32-bit Windows each name starts with an underscore.
function(rename_internal_names)
    list_names(names --defined-only ${ARCHIVE} ${OTHERS})
    list(FILTER names EXCLUDE REGEX "^_?efg_")
    list(TRANSFORM names REPLACE "^(_?)(.+)$" "\\1\\2 \\1${prefix}\\2\n")
    file(WRITE ${ARCHIVE}.names ${names})
    execute_process(COMMAND ${OBJCOPY} --redefine-syms=${ARCHIVE}.names ${ARCHIVE} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(write_exports)
    list_names(defined --defined-only ${ARCHIVE})
    list_names(called --undefined-only ${OTHERS})
    set(lines "")
    foreach(name IN LISTS defined)
        if(name MATCHES "^efg_")
            string(APPEND lines "    ${name};\n")
        elseif(name IN_LIST called)
            string(APPEND lines "    ${prefix}${name};\n")
        endif()
    endforeach()
    file(WRITE ${EXPORTS} "{\nglobal:\n${lines}local:\n    *;\n};\n")
endfunction()

if(EXPORTS)
    write_exports()
else()
    rename_internal_names()
endif()
