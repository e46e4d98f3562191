add_executable(bubble-art make_art.c)
target_include_directories(bubble-art PRIVATE ${effigy_cglm_INCLUDE_DIRS})
target_link_libraries(bubble-art PRIVATE PkgConfig::stb m)
