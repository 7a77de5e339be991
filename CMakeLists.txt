cmake_minimum_required(VERSION 3.25)
project(Tilth VERSION 0.1.0 LANGUAGES C CXX)

option(TILTH_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)
set(TILTH_SANITIZE "" CACHE STRING "What to pass to -fsanitize")
option(TILTH_TESTS "Build the tests and tilth-bench" ON)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(resources)
add_subdirectory(enginecore)
add_subdirectory(widgets)
add_subdirectory(app)
add_subdirectory(packaging)

if(TILTH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
