if(NOT effigy_has_scene)
    return()
endif()

add_executable(effigy-preview main.c)
target_link_libraries(effigy-preview PRIVATE effigy-common effigy-scene)
