# Makes `program`, a command or a test of rastile's own, behave on each system as it does on Linux.
function(rastile_configure_program program)
    if(WIN32)
        rastile_add_windows_resources(${program})
    elseif(EMSCRIPTEN)
        # Under node, with the machine's own files. node optimises it as it runs.
        target_link_options(${program} PRIVATE -sNODERAWFS -sEXIT_RUNTIME -sMAXIMUM_MEMORY=4GB -O1
            -sASSERTIONS=0)
    endif()
endfunction()
