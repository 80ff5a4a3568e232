if(WIN32)
    rastile_add_layer(core EXCEPT "system/(posix|encodings_web)")
    # windows.h defines macros that other sources must not see.
    set_source_files_properties(src/system/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_DEFINITIONS "NOMINMAX;WIN32_LEAN_AND_MEAN;_CRT_SECURE_NO_WARNINGS")
    target_link_libraries(rastile_core PRIVATE shell32)
elseif(EMSCRIPTEN)
    rastile_add_layer(core EXCEPT "system/(windows|encodings_iconv)")
else()
    rastile_add_layer(core EXCEPT "system/(windows|encodings_web)")
endif()
target_include_directories(rastile_core SYSTEM PRIVATE "${RASTILE_rapidjson_INCLUDE_DIR}")
target_link_libraries(rastile_core PRIVATE Threads::Threads Iconv::Iconv rastile_imported::utf8proc)
