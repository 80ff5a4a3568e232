# Libraries that are headers alone, so that Debian's installed package is their source.
function(add_headers package target folder debian_package)
    install(DIRECTORY /usr/include/${folder} DESTINATION include)
    add_package(${package} ${target})
    execute_process(COMMAND dpkg-query --show "--showformat=\${Version}" ${debian_package}
        OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
    foreach(for IN LISTS ARGN)
        add_notice(${for} "${package}, from Debian's ${debian_package} ${version}"
            /usr/share/doc/${debian_package}/copyright)
    endforeach()
endfunction()

add_headers(nlohmann_json nlohmann_json::nlohmann_json nlohmann nlohmann-json3-dev game)
add_headers(RapidJSON rapidjson rapidjson rapidjson-dev game)
add_headers(stb stb stb libstb-dev game)
add_headers(xsimd xsimd xsimd libxsimd-dev game)
add_headers(CLI11 CLI11::CLI11 CLI libcli11-dev cli)
install(FILES /usr/include/xxhash.h DESTINATION include)
add_notice(cli "xxHash, from Debian's libxxhash-dev" /usr/include/xxhash.h)
add_headers(Catch2 Catch2::Catch2 catch2 catch2)
