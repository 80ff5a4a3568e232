# <rastile/rastile.hpp> is made from the public headers, so that it cannot miss one.
list(TRANSFORM rastile_layers APPEND "/include/*.hpp" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS ${patterns})
list(TRANSFORM public_headers REPLACE "^.*/include/(rastile/.*)$" "#include <\\1>")
list(JOIN public_headers "\n" includes)
file(CONFIGURE OUTPUT include/rastile/rastile.hpp
    CONTENT "#pragma once\n// The whole public API.\n@includes@\n" @ONLY)
target_include_directories(rastile_golden INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
