# `cpack` makes one .tar.gz of everything and, on Debian, a .deb of each component.
set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR rastile)
set(CPACK_PACKAGE_CONTACT "rastile" CACHE STRING "The maintainer that the .deb files name")
string(TOLOWER "rastile-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)

# They are split so that a CI image needs neither SDL nor headers.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(same_cli "rastile (= ${PROJECT_VERSION})")

set(CPACK_DEBIAN_CLI_PACKAGE_NAME rastile)
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS "rastile-window, librastile-dev")
set(CPACK_DEBIAN_CLI_DESCRIPTION "The command that renders, checks and compares maps, and the manual.")

set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME rastile-window)
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS "${same_cli}")
set(CPACK_DEBIAN_WINDOW_DESCRIPTION "The window that \"rastile run\" opens.")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME librastile-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(packages ${rastile_linked_packages})
if(RASTILE_BUILD_CLI)
    list(PREPEND packages "${same_cli}")
endif()
list(JOIN packages ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_RECOMMENDS "g++, cmake, make, libsdl2-dev, libsdl2-mixer-dev")
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "The headers, static libraries and CMake package.")

include(CPack)
