if(WIN32)
    return()
endif()

effigy_sources(program_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(effigy-program ${program_sources})
set_target_properties(effigy-program PROPERTIES OUTPUT_NAME effigy)
target_link_libraries(effigy-program PRIVATE effigy-common)
add_executable(Effigy::effigy-program ALIAS effigy-program)
