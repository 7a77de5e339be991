find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

include(GoogleTest)

add_library(tilth_test_support INTERFACE)
target_include_directories(tilth_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tilth_test_support INTERFACE TILTH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_subdirectory(enginecore)
add_subdirectory(widgets)
add_subdirectory(benchmarks)

add_test(NAME Program COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/app/program.sh $<TARGET_FILE:tilth>)

foreach(program tilth-engine-tests tilth-editor-tests tilth-bench)
    add_dependencies(${program} tilth-importer)
endforeach()

add_test(NAME OutsideLaw COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/app/outside-law.sh ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
add_test(NAME PythonApi COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/app/physics_api.py $<TARGET_FILE:tilth-physics>)
