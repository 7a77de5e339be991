# Resources are compiled in, so the programs run from any folder.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} engines/* icons/* presets/* shaders/*)
list(FILTER files EXCLUDE REGEX __pycache__)
add_custom_command(
    OUTPUT Resources.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} "-DFILES=${files}" -DOUTPUT=Resources.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    VERBATIM)
add_library(tilth_resources STATIC Resources.cpp)
target_include_directories(tilth_resources PRIVATE ${PROJECT_SOURCE_DIR}/enginecore)
