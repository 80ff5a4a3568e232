# How a game is linked for a browser. The page calls createGame() to start it.
function(rastile_link_for_browser game)
    target_link_options(${game} PRIVATE
        -sMODULARIZE -sEXPORT_NAME=createGame -sENVIRONMENT=web
        # The page uses the first two. SDL's JavaScript uses the others, unseen by the linker.
        -sEXPORTED_RUNTIME_METHODS=FS,callMain,dynCall,autoResumeAudioContext)
endfunction()
