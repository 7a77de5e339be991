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

add_test(NAME JavaApi COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/app/java.sh $<TARGET_FILE:tilth-physics>)
add_test(NAME PythonPackage COMMAND ${TILTH_PYTHON} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
set_tests_properties(PythonPackage PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)

set(scripts ${CMAKE_CURRENT_SOURCE_DIR}/app)
add_library(faulty-disk MODULE app/FaultyDisk.cpp)
target_compile_options(faulty-disk PRIVATE -fno-builtin)
add_test(NAME Faults COMMAND ${scripts}/faults.sh $<TARGET_FILE:tilth> $<TARGET_FILE:faulty-disk>)
add_test(NAME Manual COMMAND ${scripts}/manual.sh $<TARGET_FILE_DIR:tilth> ${PROJECT_SOURCE_DIR})
add_test(NAME Installation COMMAND ${PROJECT_SOURCE_DIR}/packaging/check-installation.sh ${PROJECT_BINARY_DIR})
add_test(NAME Released COMMAND python3 ${scripts}/released.py ${PROJECT_BINARY_DIR})
add_test(NAME ReleasedHeaders COMMAND ${scripts}/released-headers.sh ${PROJECT_BINARY_DIR})
add_test(NAME Limits COMMAND ${scripts}/limits.sh $<TARGET_FILE:tilth>)
set(on_a_laptop xvfb-run --auto-servernum "--server-args=-screen 0 1366x768x24")
add_test(NAME Recovery COMMAND ${on_a_laptop} ${scripts}/recovery.sh $<TARGET_FILE:tilth-editor>)
add_test(NAME OldOpenGl COMMAND ${on_a_laptop} ${scripts}/old-opengl.sh $<TARGET_FILE_DIR:tilth>)
set_tests_properties(Recovery OldOpenGl PROPERTIES RESOURCE_LOCK display TIMEOUT 600 ENVIRONMENT QT_QPA_PLATFORM=xcb)
set_tests_properties(Installation OutsideLaw PythonPackage PROPERTIES RESOURCE_LOCK installer)

add_executable(tilth-digests platforms/Digests.cpp)
target_link_libraries(tilth-digests PRIVATE tilth_terrain hwy::hwy)

# These two are built for real elsewhere. Here they are only compiled, so that they are linted and cannot rot.
add_library(tilth_apart OBJECT outside/Main.cpp)
target_include_directories(tilth_apart PRIVATE ${PROJECT_SOURCE_DIR}/include)
if(TILTH_SANITIZE MATCHES fuzzer)
    add_executable(tilth-fuzz fuzz/Main.cpp)
    target_link_options(tilth-fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(tilth-fuzz OBJECT fuzz/Main.cpp)
endif()
target_link_libraries(tilth-fuzz PRIVATE tilth_commands tilth_test_support)
