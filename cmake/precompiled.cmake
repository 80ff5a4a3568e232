# Has the programs share one precompiled copy of the standard headers, which are most of what a
# test or an example costs to compile or lint. Only presets for clang ask for this, so the others
# still notice a missing #include.

function(rastile_use_precompiled_headers folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    list(REMOVE_ITEM targets rastile_precompiled)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        # Position-independent code, which the libraries are, would need a copy of its own.
        get_target_property(independent ${target} POSITION_INDEPENDENT_CODE)
        if(type MATCHES "^(EXECUTABLE|STATIC_LIBRARY|OBJECT_LIBRARY)$" AND NOT independent)
            target_precompile_headers(${target} REUSE_FROM rastile_precompiled)
        endif()
    endforeach()
    get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(child IN LISTS children)
        rastile_use_precompiled_headers("${child}")
    endforeach()
endfunction()

function(rastile_precompile_headers)
    file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
    add_library(rastile_precompiled OBJECT "${PROJECT_BINARY_DIR}/precompiled.cpp")
    rastile_configure(rastile_precompiled)
    target_precompile_headers(rastile_precompiled PRIVATE
        <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional>
        <span> <string> <unordered_map> <variant> <vector>)
    # It holds absolute paths, so ccache must not hand it to another checkout.
    set_target_properties(rastile_precompiled PROPERTIES CXX_COMPILER_LAUNCHER "" UNITY_BUILD OFF)
    rastile_use_precompiled_headers("${PROJECT_SOURCE_DIR}")
endfunction()

cmake_language(DEFER CALL rastile_precompile_headers)
