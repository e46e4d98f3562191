if(NOT effigy_has_scene)
    return()
endif()

effigy_sources(program_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(effigy-render-program ${program_sources})
set_target_properties(effigy-render-program PROPERTIES OUTPUT_NAME effigy-render)
target_link_libraries(effigy-render-program PRIVATE effigy-common effigy-scene)
