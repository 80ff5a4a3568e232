# Makes the folder TO a copy of FROM in which each link is replaced by what it leads to. The file
# STAMP, if one is named, is touched only when the copy differs from the last one.
file(REMOVE_RECURSE "${TO}")
file(MAKE_DIRECTORY "${TO}")
if(NOT FROM STREQUAL "")
    execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_directory "${FROM}" "${TO}"
        COMMAND_ERROR_IS_FATAL ANY)
    file(REMOVE_RECURSE "${TO}/.git")
endif()

if(STAMP)
    execute_process(WORKING_DIRECTORY "${TO}" COMMAND_ERROR_IS_FATAL ANY
        COMMAND "${CMAKE_COMMAND}" -E tar cf "${STAMP}.new" --format=gnutar --mtime=2000-01-01 .)
    file(COPY_FILE "${STAMP}.new" "${STAMP}" ONLY_IF_DIFFERENT)
    file(REMOVE "${STAMP}.new")
endif()
