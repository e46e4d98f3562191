effigy_sources(sources .)
add_executable(effigy-fxc ${sources})
target_link_libraries(effigy-fxc PRIVATE effigy-common)
add_executable(Effigy::effigy-fxc ALIAS effigy-fxc)

# Loading shared libraries takes longer than compiling a typical effect, so link statically where the toolchain can.
include(CheckCSourceRuns)
set(CMAKE_TRY_COMPILE_CONFIGURATION ${CMAKE_BUILD_TYPE}) # its flags may name a sanitizer, which rules it out
set(CMAKE_REQUIRED_LINK_OPTIONS -static)
set(CMAKE_REQUIRED_LIBRARIES m Threads::Threads)
if(NOT CMAKE_CROSSCOMPILING)
    check_c_source_runs("int main(void) { return 0; }" EFFIGY_CAN_LINK_STATICALLY)
endif()
if(EFFIGY_CAN_LINK_STATICALLY)
    target_link_options(effigy-fxc PRIVATE -static)
endif()

# Linux maps a stripped file that was written in large pieces with a third fewer page faults than the linker's own.
if(CMAKE_STRIP AND CMAKE_BUILD_TYPE STREQUAL "Release")
    add_custom_command(TARGET effigy-fxc POST_BUILD
        COMMAND ${CMAKE_STRIP} -o stripped $<TARGET_FILE:effigy-fxc>
        COMMAND ${CMAKE_COMMAND} -E rename stripped $<TARGET_FILE:effigy-fxc>)
endif()
