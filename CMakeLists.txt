cmake_minimum_required(VERSION 3.25)
project(Tilth VERSION 0.1.0 LANGUAGES C CXX)

option(TILTH_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)
set(TILTH_SANITIZE "" CACHE STRING "What to pass to -fsanitize")
option(TILTH_EDITOR "Build the editor, which alone needs Qt" ON)
option(TILTH_TESTS "Build the tests and tilth-bench, which need the editor" ${TILTH_EDITOR})

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(resources)
add_subdirectory(enginecore)
if(TILTH_EDITOR)
    add_subdirectory(widgets)
endif()
add_subdirectory(app)
add_subdirectory(python)
add_subdirectory(packaging)

if(TILTH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

# These spend most of their compile time on the same headers, so their sources are merged by the handful.
foreach(target tilth_commands tilth_evaluation tilth_exporters tilth_importers tilth_project tilth_widgets
               tilth-bench tilth-editor-tests tilth-engine-tests)
    if(TARGET ${target} AND NOT CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()
endforeach()
