# What is installed, in three components: cli, window and development. It can be moved as a whole.
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/rastile")

foreach(layer IN LISTS rastile_layers)
    install(TARGETS rastile_${layer} EXPORT rastile COMPONENT development)
    install(DIRECTORY ${layer}/include/ TYPE INCLUDE COMPONENT development)
endforeach()
install(DIRECTORY "${PROJECT_BINARY_DIR}/include/" TYPE INCLUDE COMPONENT development)
install(EXPORT rastile NAMESPACE rastile:: FILE targets.cmake
        DESTINATION "${package_dir}" COMPONENT development)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/rastile-config-version.cmake"
    COMPATIBILITY AnyNewerVersion)
install(FILES cmake/rastile-config.cmake cmake/dependencies.cmake cmake/games.cmake
              cmake/copy-assets.cmake cmake/web-game.cmake
              "${PROJECT_BINARY_DIR}/rastile-config-version.cmake"
        DESTINATION "${package_dir}" COMPONENT development)
install(DIRECTORY cmake/windows DESTINATION "${package_dir}" COMPONENT development
        PATTERN *.py EXCLUDE)
if(EMSCRIPTEN)
    install(DIRECTORY runtime/web DESTINATION "${package_dir}" COMPONENT development)
endif()

if(RASTILE_BUILD_WINDOW)
    install(TARGETS rastile_sdl EXPORT rastile_window COMPONENT development)
    install(EXPORT rastile_window NAMESPACE rastile:: FILE window-targets.cmake
            DESTINATION "${package_dir}" COMPONENT development)
endif()

if(NOT RASTILE_BUILD_CLI)
    return()
endif()
# A kit's package must not name a command that only its target could run.
if(RASTILE_TARGET)
    install(TARGETS rastile_cli COMPONENT cli)
else()
    install(TARGETS rastile_cli EXPORT rastile COMPONENT cli)
endif()
if(TARGET rastile_run)
    install(TARGETS rastile_run COMPONENT window)
endif()

# The manual keeps the checkout's layout, so that its pages find one another.
set(doc_dir "${CMAKE_INSTALL_DATAROOTDIR}/doc/rastile")
install(FILES README.md CONTRIBUTING.md DESTINATION "${doc_dir}" COMPONENT cli)
install(DIRECTORY docs schemas DESTINATION "${doc_dir}" COMPONENT cli)
install(DIRECTORY examples/hero DESTINATION "${doc_dir}/examples" COMPONENT cli PATTERN *.py EXCLUDE)
install(DIRECTORY golden/suite DESTINATION "${doc_dir}/golden" COMPONENT cli
    PATTERN *.py EXCLUDE PATTERN golden-report EXCLUDE)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
    examples/*/README.md tests/formats/README.md)
foreach(page IN LISTS pages)
    get_filename_component(folder "${page}" DIRECTORY)
    install(FILES "${page}" DESTINATION "${doc_dir}/${folder}" COMPONENT cli)
endforeach()
install(DIRECTORY schemas DESTINATION "${CMAKE_INSTALL_DATADIR}/rastile" COMPONENT cli)

if(CMAKE_CROSSCOMPILING)
    return()
endif()
set(generated "${PROJECT_BINARY_DIR}/cli/generated")
install(FILES "${generated}/rastile.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT cli)
install(FILES "${generated}/rastile" COMPONENT cli
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES "${generated}/rastile.fish" COMPONENT cli
        DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
# Under /usr, Debian's zsh looks in a folder of its own. The prefix is known only when installing.
install(CODE [[
    set(zsh_folder site-functions)
    if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
        set(zsh_folder vendor-completions)
    endif()]] COMPONENT cli)
install(FILES "${generated}/_rastile" COMPONENT cli
        DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}")
