# The language level, warnings and arithmetic rules of all our own code.
function(rastile_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj
            $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        return()
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL)
        # The enclosing project's flags reach us too. They must not move pixels, or fail our build.
        target_compile_options(${target} PRIVATE -fno-fast-math -w)
        if(NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
            target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
        endif()
    endif()
    # A fused multiply-add rounds differently, which would move pixels between machines.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
    if(NOT PROJECT_IS_TOP_LEVEL)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    # g++ 12 reports overlaps that cannot happen inside std::string's operator+.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
    if(RASTILE_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

# Makes `target` the library `rastile::NAME`. It is static, and can be part of a shared one.
function(rastile_configure_library target name)
    add_library(rastile::${name} ALIAS ${target})
    rastile_configure(${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON DEBUG_POSTFIX _debug)
    target_link_libraries(${target} PRIVATE fmt::fmt)
endfunction()

# Lets `target` use a layer: its public headers, and the `internal/` ones that are not installed.
function(rastile_use_layer target visibility layer)
    target_link_libraries(${target} ${visibility} rastile_${layer})
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:rastile_${layer}_internal>)
endfunction()

# Declares the library `rastile::NAME` from the current folder, on top of the layer BELOW.
# It takes every source under src/ whose path does not match the pattern EXCEPT.
function(rastile_add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "BELOW;EXCEPT" "")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" src/*.cpp)
    if(layer_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "${layer_EXCEPT}")
    endif()

    set(target rastile_${name})
    add_library(${target} STATIC ${sources})
    rastile_configure_library(${target} ${name})
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    set(public_headers $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    target_include_directories(${target}
        PUBLIC ${public_headers} $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE src internal)
    if(NOT PROJECT_IS_TOP_LEVEL)
        # As with the installed package, the enclosing project's warnings leave our headers alone.
        target_include_directories(${target} SYSTEM INTERFACE ${public_headers})
    endif()

    add_library(${target}_internal INTERFACE)
    target_include_directories(${target}_internal INTERFACE internal)
    target_link_libraries(${target}_internal INTERFACE fmt::fmt)
    if(layer_BELOW)
        rastile_use_layer(${target} PUBLIC ${layer_BELOW})
        target_link_libraries(${target}_internal INTERFACE rastile_${layer_BELOW}_internal)
    endif()
endfunction()
