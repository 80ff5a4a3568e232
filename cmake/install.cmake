include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/rastile")
install(EXPORT rastile NAMESPACE rastile:: FILE targets.cmake DESTINATION "${package_dir}")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/rastile-config-version.cmake"
    COMPATIBILITY AnyNewerVersion)
install(FILES cmake/rastile-config.cmake cmake/dependencies.cmake
              "${PROJECT_BINARY_DIR}/rastile-config-version.cmake"
        DESTINATION "${package_dir}")
if(RASTILE_BUILD_WINDOW)
    install(EXPORT rastile_window NAMESPACE rastile:: FILE window-targets.cmake
            DESTINATION "${package_dir}")
    install(FILES cmake/games.cmake DESTINATION "${package_dir}")
endif()
