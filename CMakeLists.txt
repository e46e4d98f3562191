cmake_minimum_required(VERSION 3.18)
project(Effigy VERSION 0.1.0 LANGUAGES C)

option(EFFIGY_TESTS "Build the tests, benchmarks and example programs" OFF)
option(EFFIGY_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-add would make folded constants, and so the output, depend on the machine.
    add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -ffp-contract=off
                        -fno-math-errno $<$<BOOL:${EFFIGY_WERROR}>:-Werror>)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
include(cmake/Embed.cmake)

# Sets `variable` to the C files in and under the given folders.
function(effigy_sources variable)
    list(TRANSFORM ARGN APPEND /*.c)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Adds each folder in `parent` that has a CMakeLists.txt.
function(effigy_add_folders parent)
    file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(folder ${list} DIRECTORY)
        add_subdirectory(${folder})
    endforeach()
endfunction()

effigy_sources(core_sources src/base src/ir src/effect src/hlsl src/d3d9 src/emit src/fixed src/compile)
add_library(effigy STATIC ${core_sources})
target_include_directories(effigy PUBLIC include PRIVATE src)
target_link_libraries(effigy PUBLIC m Threads::Threads)

effigy_add_folders(src)
effigy_add_folders(apps)
if(EFFIGY_TESTS)
    enable_testing()
    add_subdirectory(tests)
    effigy_add_folders(bench)
    effigy_add_folders(examples)
    add_custom_target(programs)
    add_dependencies(programs effigy-studio bench-studio effigy-program effigy-render-program effigy-preview effigy-fxc replay bench-compile bench-draw bench-load bench-all bench-stream bench-scene)
endif()
