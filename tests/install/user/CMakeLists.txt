# A stranger's project, which scripts/check-install.sh copies out of the checkout, together with the samples of
# docs/installing.md. WAY is the sample that brings Effigy in: find or fetch.
cmake_minimum_required(VERSION 3.21)
project(User C CXX)

function(describe_project variable)
    get_directory_property(options COMPILE_OPTIONS)
    get_directory_property(definitions COMPILE_DEFINITIONS)
    get_directory_property(targets BUILDSYSTEM_TARGETS)
    set(${variable} "${options} ${definitions} ${targets} ${CMAKE_BUILD_TYPE} ${CMAKE_C_FLAGS} ${CMAKE_C_STANDARD}
        ${CMAKE_EXPORT_COMPILE_COMMANDS} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${CMAKE_INSTALL_LIBDIR}" PARENT_SCOPE)
endfunction()

describe_project(before)
include(${WAY}.cmake)
describe_project(after)
if(NOT before STREQUAL after)
    message(FATAL_ERROR "Effigy changed its parent from\n${before}\nto\n${after}")
endif()
foreach(name studio programs replay common)
    add_custom_target(${name}) # such names stay free
endforeach()

include(use.cmake)
effigy_add_effect(content glow.fx OUTPUT "my content/glow.xnb" INCLUDE_DIRECTORIES include OPTIONS --row-major)

add_executable(draw draw.c)
target_link_libraries(draw PRIVATE Effigy::effigy-scene)

configure_file(draw.c draw.cpp COPYONLY)
add_executable(draw-static ${CMAKE_CURRENT_BINARY_DIR}/draw.cpp)
target_link_libraries(draw-static PRIVATE Effigy::effigy-scene-static)
