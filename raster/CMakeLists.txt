rastile_add_layer(raster BELOW core EXCEPT "vector_kernels")
target_link_libraries(rastile_raster PRIVATE
    rastile_imported::lodepng rastile_imported::deflate JPEG::JPEG GIF::GIF pugixml::pugixml
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# One kernel source, built for each instruction set that this processor family may have.
function(rastile_add_kernels level)
    set(target rastile_kernels_${level})
    add_library(${target} OBJECT src/kernels/vector_kernels.cpp)
    rastile_configure(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
    target_include_directories(${target} PRIVATE include internal src)
    rastile_use_layer(${target} PRIVATE core)
    target_link_libraries(${target} PRIVATE xsimd)
    target_compile_definitions(${target} PRIVATE RASTILE_LEVEL=${level})
    # Always optimised: inline functions that were left as calls would be shared between levels.
    # g++ 12 warns about the undefined vectors in its own AVX-512 intrinsics.
    target_compile_options(${target} PRIVATE -O2 ${ARGN}
        "$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized;-Wno-maybe-uninitialized>")
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # There g++ spills wide vectors with aligned moves, to a stack that it does not align.
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    target_sources(rastile_raster PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

if(NOT MSVC AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    rastile_add_kernels(sse2)
    rastile_add_kernels(avx2 -mavx2)
    rastile_add_kernels(avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw)
    target_compile_definitions(rastile_raster PRIVATE RASTILE_HAS_X86_KERNELS)
elseif(NOT MSVC AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    rastile_add_kernels(neon)
    target_compile_definitions(rastile_raster PRIVATE RASTILE_HAS_ARM_KERNELS)
endif()
set_source_files_properties(src/kernels/scalar_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
