pkg_check_modules(cglm REQUIRED cglm)

effigy_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
target_sources(effigy-scene PRIVATE ${sources})
target_include_directories(effigy-scene PRIVATE ${cglm_INCLUDE_DIRS})
target_compile_definitions(effigy-scene PRIVATE CGLM_ALL_UNALIGNED)
effigy_embed(effigy-scene viewer/scenery.fx SCENERY_SOURCE)

set(engine ${PROJECT_SOURCE_DIR}/engine)
effigy_embed(effigy-scene ${engine}/Types.h TYPES_SOURCE)
effigy_embed(effigy-scene ${engine}/Standard.fx STANDARD_SOURCE)
effigy_embed(effigy-scene ${engine}/Shadow.fx SHADOW_SOURCE)
effigy_embed(effigy-scene ${engine}/Deferred.fx DEFERRED_SOURCE)
effigy_embed(effigy-scene ${engine}/ToneMap.fx TONE_MAP_SOURCE)
