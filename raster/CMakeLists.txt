rastile_add_layer(raster BELOW core EXCEPT "vector_kernels")
target_link_libraries(rastile_raster PRIVATE
    rastile_imported::lodepng rastile_imported::deflate JPEG::JPEG GIF::GIF pugixml::pugixml
    rastile_imported::webp rastile_imported::unibreak $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# stb_image's macros must stay in one file, and a writer must be linked only by what calls it.
set_source_files_properties(src/codecs/tga_decoder.cpp src/codecs/gif_writer.cpp
    src/codecs/jpeg_writer.cpp src/codecs/webp_writer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(rastile_raster SYSTEM PRIVATE "${RASTILE_stb_INCLUDE_DIR}")

# Builds the vector kernels for one SIMD level, with the intrinsics of src/kernels/arch/LEVEL.hpp.
# Further arguments are compiler flags.
function(rastile_add_kernels level xsimd_arch)
    set(target rastile_kernels_${level})
    add_library(${target} OBJECT src/kernels/vector_kernels.cpp)
    rastile_configure(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
    target_include_directories(${target} PRIVATE include internal src)
    rastile_use_layer(${target} PRIVATE core)
    target_link_libraries(${target} PRIVATE xsimd)
    target_compile_definitions(${target} PRIVATE RASTILE_LEVEL=${level}
        RASTILE_XSIMD_ARCH=${xsimd_arch} RASTILE_INTRINSICS="kernels/arch/${level}.hpp")
    # Always optimised: inline functions that were left as calls would be shared between levels.
    # g++ 12 warns about the undefined vectors in its own AVX-512 intrinsics.
    target_compile_options(${target} PRIVATE -O2 ${ARGN}
        "$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized;-Wno-maybe-uninitialized>")
    if(MSVC)
        # clang-cl. AVX-512 brings fused multiply-add, which would change pixels.
        target_compile_options(${target} PRIVATE /Ob2 /clang:-ffp-contract=off)
    elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # There g++ spills wide vectors with aligned moves, to a stack that it does not align.
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    target_sources(rastile_raster PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

set(processor "${CMAKE_SYSTEM_PROCESSOR}")
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
    set(processor "${CMAKE_OSX_ARCHITECTURES}")
endif()
# Any other compiler or processor gets the scalar kernels alone. MSVC cannot be made to inline in a
# debug build, so it could share AVX-512 code with the other levels.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
    message(STATUS "rastile: drawing without SIMD, which needs g++, clang or clang-cl")
elseif(EMSCRIPTEN)
    rastile_add_kernels(wasm sse4_1 -msimd128 -msse4.1)
    target_compile_definitions(rastile_raster PRIVATE RASTILE_HAS_WASM_KERNELS)
elseif(processor MATCHES "^(x86_64|AMD64|amd64)$")
    rastile_add_kernels(sse2 sse2 -msse2)
    rastile_add_kernels(avx2 avx2 -mavx2)
    rastile_add_kernels(avx512 avx512bw -mavx512f -mavx512cd -mavx512dq -mavx512bw)
    target_compile_definitions(rastile_raster PRIVATE RASTILE_HAS_X86_KERNELS)
elseif(processor MATCHES "^(aarch64|arm64|ARM64)$")
    rastile_add_kernels(neon neon64)
    target_compile_definitions(rastile_raster PRIVATE RASTILE_HAS_ARM_KERNELS)
endif()
set_source_files_properties(src/kernels/scalar_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
