pkg_check_modules(cglm REQUIRED cglm)

effigy_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
target_sources(effigy-scene PRIVATE ${sources})
target_include_directories(effigy-scene PRIVATE ${cglm_INCLUDE_DIRS})
target_compile_definitions(effigy-scene PRIVATE CGLM_ALL_UNALIGNED)
effigy_embed(effigy-scene viewer/scenery.fx SCENERY_SOURCE)
