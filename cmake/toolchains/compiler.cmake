# Finds the compiler for RASTILE_TARGET, in rastile's cache or on the path, as RASTILE_COMPILER.
# The toolchain files include this. As a script it only checks: -D INSTALL=ON installs a missing
# compiler if it can, and -D ADVICE=FILE writes how to get one.
cmake_policy(VERSION 3.21)
if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    file(TO_CMAKE_PATH "$ENV{XDG_CACHE_HOME}/rastile" rastile_cache)
elseif(CMAKE_HOST_WIN32)
    file(TO_CMAKE_PATH "$ENV{LOCALAPPDATA}/rastile" rastile_cache)
else()
    set(rastile_cache "$ENV{HOME}/.cache/rastile")
endif()

# A kit's libraries hold calls into its compiler's C++ library, so only one series will do.
function(rastile_is_series series program version_flag result)
    execute_process(COMMAND "${program}" ${version_flag} OUTPUT_VARIABLE version ERROR_QUIET)
    string(REGEX MATCH "[0-9]+\\.[0-9]+" version "${version}")
    string(COMPARE EQUAL "${version}" "${series}" same)
    set(${result} ${same} PARENT_SCOPE)
endfunction()

function(rastile_find_compiler program version_flag package release folder makers_way)
    string(REGEX MATCH "^[0-9]+\\.[0-9]+" series ${release})
    set(home "${rastile_cache}/toolchains/${folder}")
    find_program(found NAMES ${program} ${program}.bat HINTS "${home}/bin" "${home}/Library/bin"
        NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    set(problem "there is none")
    if(found)
        rastile_is_series(${series} "${found}" ${version_flag} fits)
        if(fits)
            set(RASTILE_COMPILER "${found}" CACHE FILEPATH "The compiler for ${RASTILE_TARGET}")
            return()
        endif()
        set(problem "${found} is another version")
    endif()

    set(steps "create -c conda-forge ${package}=${release}")
    if(package STREQUAL "emscripten")
        # The package asks for a binaryen that is too old to optimise what it compiles.
        list(APPEND steps "install -c conda-forge --no-deps binaryen=121")
    endif()
    find_program(installer NAMES micromamba mamba conda NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    if(INSTALL AND CMAKE_SCRIPT_MODE_FILE AND installer)
        message("Installing ${package} ${release} into ${home}")
        foreach(step IN LISTS steps)
            separate_arguments(step)
            execute_process(COMMAND "${installer}" ${step} --yes --quiet --override-channels
                --prefix "${home}" COMMAND_ERROR_IS_FATAL ANY)
        endforeach()
        return()
    endif()
    list(TRANSFORM steps PREPEND "micromamba ")
    list(TRANSFORM steps APPEND " --prefix \"${home}\"")
    list(JOIN steps " && " steps)
    set(advice "${RASTILE_TARGET} needs ${package} ${series}, and ${problem}. \
With micromamba or conda, run `${steps}`. Without them, ${makers_way}, and put ${program} on the PATH.")
    if(ADVICE AND CMAKE_SCRIPT_MODE_FILE)
        file(WRITE "${ADVICE}" "${advice}")
    endif()
    # The space keeps CMake from breaking the commands across lines.
    message(FATAL_ERROR " Building for ${advice}")
endfunction()

if(NOT EXISTS "${RASTILE_COMPILER}")
    unset(RASTILE_COMPILER CACHE)
    if(RASTILE_TARGET STREQUAL "web")
        rastile_find_compiler(emcc -dumpversion emscripten 4.0.9 web
            "get emsdk from emscripten.org, run \"emsdk install 4.0.9\" and \"emsdk activate 4.0.9\"")
    else()
        rastile_find_compiler(zig version zig 0.15.2 zig "unpack zig 0.15.2 from ziglang.org")
    endif()
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES RASTILE_COMPILER)
