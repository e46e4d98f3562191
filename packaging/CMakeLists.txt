# What `cmake --install` installs. Nothing in it holds its own place, so the whole can be moved.
include(CMakePackageConfigHelpers)

# ---- Libraries ----

function(install_library name below)
    foreach(form static shared)
        if(TARGET ${name}-${form})
            install(TARGETS ${name}-${form} EXPORT effigy INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        endif()
    endforeach()

    set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
    file(RELATIVE_PATH to_prefix ${folder} ${CMAKE_INSTALL_PREFIX})
    string(REGEX REPLACE "/$" "" to_prefix ${to_prefix})
    foreach(kind LIBDIR INCLUDEDIR DATADIR)
        file(RELATIVE_PATH ${kind} ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_${kind}})
    endforeach()
    get_property(private TARGET ${name} PROPERTY EFFIGY_STATIC_LDFLAGS)
    if(below)
        set(requires "${below} = ${PROJECT_VERSION}")
    elseif(UNIX)
        list(APPEND private -lm -pthread)
    endif()
    list(JOIN private " " private)
    configure_file(effigy.pc.in ${name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

get_property(libraries GLOBAL PROPERTY EFFIGY_LIBRARIES)
set(below "")
foreach(name IN LISTS libraries)
    install_library(${name} "${below}")
    set(below ${name})
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/effigy TYPE INCLUDE)

# ---- Programs ----

set(programs effigy-program effigy-fxc effigy-render-program effigy-preview effigy-studio)
foreach(program IN LISTS programs)
    if(NOT TARGET ${program})
        list(REMOVE_ITEM programs ${program})
    elseif(program MATCHES "^effigy-(program|fxc)$")
        install(TARGETS ${program} EXPORT effigy)
    else()
        install(TARGETS ${program})
    endif()
endforeach()

if(TARGET effigy-program)
    install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME effigy)
    install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME effigy-fxc)
endif()

if(CMAKE_CROSSCOMPILING)
    message(STATUS "Effigy: leaving out the man pages: they are made by running the programs")
elseif(TARGET effigy-program)
    add_custom_command(OUTPUT man1/effigy.1 DEPENDS ${programs} ManPages.cmake VERBATIM
        COMMAND ${CMAKE_COMMAND} -DPROGRAMS=$<TARGET_FILE_DIR:effigy-program> -DVERSION=${PROJECT_VERSION}
                -P ${CMAKE_CURRENT_SOURCE_DIR}/ManPages.cmake)
    add_custom_target(effigy-man-pages ALL DEPENDS man1/effigy.1)
    install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/man1 TYPE MAN)
endif()

if(TARGET effigy-studio)
    install(FILES effigy-studio.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES effigy-studio.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    install(FILES mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME effigy.xml)
endif()

# ---- Data and documents ----

set(documents ${CMAKE_INSTALL_DATADIR}/doc/effigy)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR}/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/effigy
        PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${documents})
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${documents})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${documents} RENAME copyright)

# ---- The CMake package ----

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/effigy)
install(EXPORT effigy NAMESPACE Effigy:: FILE effigy-targets.cmake DESTINATION ${package})
configure_package_config_file(effigy-config.cmake.in effigy-config.cmake INSTALL_DESTINATION ${package}
                              PATH_VARS CMAKE_INSTALL_DATADIR)
write_basic_package_version_file(effigy-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/effigy-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/effigy-config-version.cmake
              ${PROJECT_SOURCE_DIR}/cmake/AddEffect.cmake DESTINATION ${package})

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    include(Debian.cmake)
endif()

# All that is installed, and no more.
list(TRANSFORM libraries APPEND -static OUTPUT_VARIABLE forms)
list(TRANSFORM libraries APPEND -shared)
add_custom_target(effigy-installed)
foreach(target IN LISTS forms libraries programs ITEMS effigy-man-pages)
    if(TARGET ${target})
        add_dependencies(effigy-installed ${target})
    endif()
endforeach()
