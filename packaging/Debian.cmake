# `cpack` in the build folder makes one .deb of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME effigy)
set(CPACK_PACKAGE_CONTACT "The Effigy authors")
set(CPACK_PACKAGE_DESCRIPTION "Libraries and programs for the HLSL effects of Direct3D 9 and XNA, in place of fxc,
ID3DXEffect and FX Composer.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# dpkg-shlibdeps finds what is linked. These are opened at run time, Mesa's so that drawing needs no GPU.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(depends "")
if(effigy_has_render)
    list(APPEND depends libegl1 libopengl0 libgl1 libgles2 libegl-mesa0 libgl1-mesa-dri)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS libepoxy-dev) # to link the static libraries
endif()
if(effigy_has_scene)
    string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", libstb-dev, libpng-dev, liblua5.4-dev, libexpat1-dev")
endif()
if(effigy_has_assimp)
    string(REPLACE .so. "" assimp_package ${effigy_assimp_library})
    list(APPEND depends ${assimp_package})
endif()
if(effigy_has_studio)
    list(APPEND depends adwaita-icon-theme librsvg2-common)
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
