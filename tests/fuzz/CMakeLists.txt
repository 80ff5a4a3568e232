# Every build compiles the targets, so that they keep up with the API. Only `./dev fuzz` links them.
add_library(rastile_fuzz_targets OBJECT targets.cpp)
rastile_configure(rastile_fuzz_targets)
rastile_use_layer(rastile_fuzz_targets PUBLIC golden)
target_include_directories(rastile_fuzz_targets PRIVATE "${PROJECT_SOURCE_DIR}/golden/src")
target_link_libraries(rastile_fuzz_targets PUBLIC rastile_imported::deflate)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(rastile_fuzzer mutator.cpp)
    rastile_configure(rastile_fuzzer)
    target_link_libraries(rastile_fuzzer PRIVATE rastile_fuzz_targets)
    target_link_options(rastile_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
