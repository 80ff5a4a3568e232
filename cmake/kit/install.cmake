# A kit is the component `development` of a build for RASTILE_TARGET, with that target's libraries
# and toolchain file added. Any other build installs the kits that stand beside its folder.
if(NOT RASTILE_TARGET)
    if(RASTILE_BUILD_CLI AND (RASTILE_PACKAGE_KITS OR NOT DEFINED RASTILE_PACKAGE_KITS))
        install(DIRECTORY "${PROJECT_BINARY_DIR}/../kits" OPTIONAL
            DESTINATION share/rastile COMPONENT kits)
    endif()
    return()
endif()

install(DIRECTORY "${RASTILE_LIBRARIES}/" DESTINATION . COMPONENT development
    REGEX "/(include|cmake)/(catch2|Catch2|CLI|CLI11|xsimd|rapidjson|RapidJSON)$" EXCLUDE)
install(FILES cmake/toolchains/${RASTILE_TARGET}.cmake RENAME toolchain.cmake
    DESTINATION . COMPONENT development)
install(FILES cmake/toolchains/compiler.cmake cmake/toolchains/libraries.cmake
              cmake/toolchains/zig.cmake cmake/toolchains/zig-rules.cmake
    DESTINATION . COMPONENT development)
