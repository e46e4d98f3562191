if(WIN32)
    set(common_sources disk.c heap.c windows.c) # all that effigy-fxc needs
else()
    effigy_sources(common_sources ${CMAKE_CURRENT_SOURCE_DIR})
endif()
add_library(effigy-common STATIC ${common_sources})
target_include_directories(effigy-common PUBLIC ..)
target_link_libraries(effigy-common PUBLIC effigy)
if(MINGW)
    # The program starts at wmain, needs no DLL of MinGW's, and has as much stack as on Linux.
    target_link_options(effigy-common INTERFACE -municode -static LINKER:--stack,8388608)
elseif(UNIX)
    target_compile_definitions(effigy-common PUBLIC _XOPEN_SOURCE=700)
endif()
