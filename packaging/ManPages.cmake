# Makes the man pages, in man1/, from what the programs in the folder PROGRAMS print as help, so that they cannot differ.
#
# Help is a line of usage and then blocks of prose, headings that end in a colon, and indented rows of two columns.
cmake_minimum_required(VERSION 3.21)

function(help_of variable program)
    execute_process(COMMAND ${PROGRAMS}/${program} ${ARGN} --help OUTPUT_VARIABLE text RESULT_VARIABLE status ERROR_QUIET)
    if(NOT status EQUAL 0)
        set(text "")
    endif()
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(write_page name summary help see_also)
    string(REPLACE "\\" "\\e" text "${help}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REPLACE "'" "\\(aq" text "${text}")
    string(REPLACE "\n." "\n\\&." text "${text}")
    string(REGEX REPLACE "^Usage: ([^\n]*)\n\n" ".SH SYNOPSIS\n\\1\n.SH DESCRIPTION\n" text "${text}")
    string(REGEX REPLACE "\n           +" "\n" text "${text}")
    string(REGEX REPLACE "\n+  +([^ \n]+( [^ \n]+)*)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
    string(REGEX REPLACE "\n+  +(\\\\-\\\\-[^ \n]+ [^ \n]+) " "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
    string(REPLACE "\n\nOptions:\n" "\n.SH OPTIONS\n" text "${text}")
    string(REPLACE "\n\nCommands:\n" "\n.SH COMMANDS\n" text "${text}")
    string(REPLACE "\n\n" "\n.PP\n" text "${text}")
    string(TOUPPER ${name} title)
    list(TRANSFORM see_also REPLACE "(.+)" ".BR \\1 (1)")
    list(JOIN see_also ",\n" see_also)
    file(WRITE man1/${name}.1 ".TH ${title} 1 \"\" \"Effigy ${VERSION}\"\n.SH NAME\n${name} \\- ${summary}\n${text}"
         ".SH EXIT STATUS\n0 on success, 1 on bad input and 2 on bad usage. A file is written whole or not at all.\n"
         ".SH SEE ALSO\n${see_also}\n")
endfunction()

file(REMOVE_RECURSE man1)
help_of(help effigy-fxc)
write_page(effigy-fxc "compile a Direct3D 9 effect, with the flags of fxc" "${help}" effigy)

help_of(main_help effigy)
string(REPLACE ";" "," rows "${main_help}")
string(REGEX MATCHALL "\n  [a-z]+  +[^\n]*" rows "${rows}")
set(pages effigy-fxc)
foreach(row IN LISTS rows)
    string(REGEX MATCH "([a-z]+)  +(.*)" row "${row}")
    set(command ${CMAKE_MATCH_1})
    string(REGEX REPLACE "^([a-z]+) it " "\\1 an effect " summary "${CMAKE_MATCH_2}")
    string(REGEX REPLACE "^([a-z]+) its " "\\1 an effect's " summary "${summary}")
    help_of(help effigy ${command})
    if(help) # a helper program may have been left out
        write_page(effigy-${command} "${summary}" "${help}" effigy)
        list(APPEND pages effigy-${command})
    endif()
endforeach()
write_page(effigy "compile, run and show Direct3D 9 effects" "${main_help}" "${pages}")
