# zig's tools are subcommands, and CMake's variables for them take only a program.
foreach(language C CXX)
    set(CMAKE_${language}_ARCHIVE_CREATE "\"${RASTILE_COMPILER}\" ar qcs <TARGET> <OBJECTS>")
    set(CMAKE_${language}_ARCHIVE_APPEND "\"${RASTILE_COMPILER}\" ar qs <TARGET> <OBJECTS>")
    set(CMAKE_${language}_ARCHIVE_FINISH "")
    # Its linker takes few of the flags that CMake would add, and nothing is linked as a library.
    set(CMAKE_${language}_LINK_EXECUTABLE
        "<CMAKE_${language}_COMPILER> <FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
    set(CMAKE_${language}_LINKER_DEPFILE_SUPPORTED FALSE)
endforeach()
set(CMAKE_RC_OUTPUT_EXTENSION .res)
set(CMAKE_RC_COMPILE_OBJECT "<CMAKE_RC_COMPILER> rc /:auto-includes none /fo <OBJECT> -- <SOURCE>")
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
