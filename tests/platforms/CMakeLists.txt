# For arm64.sh: only the modules that hold vector kernels, against the packages that it unpacked in LIBRARIES.
cmake_minimum_required(VERSION 3.25)
project(Kernels LANGUAGES CXX)
get_filename_component(source ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
include(${source}/cmake/Toolchain.cmake)

include_directories(${source}/enginecore ${source}/include ${source}/tests)
include_directories(SYSTEM ${LIBRARIES}/include)
link_directories(${LIBRARIES}/lib ${LIBRARIES}/lib/aarch64-linux-gnu)
add_compile_options(-Wno-psabi)
# With all targets, NEON has a plain one to be compared with.
add_compile_definitions(HWY_COMPILE_ALL_ATTAINABLE FMT_HEADER_ONLY ${TILTH_HIGHWAY_TARGETS} TILTH_SOURCE_DIR="${source}")

file(GLOB_RECURSE sources ${source}/enginecore/base/*.cpp ${source}/enginecore/spatial/*.cpp ${source}/enginecore/terrain/*.cpp)
file(GLOB_RECURSE kernels ${source}/enginecore/*Kernel.cpp ${source}/enginecore/laws/nbody/Pull.cpp)
add_library(terrain STATIC ${sources} ${kernels})
set_target_properties(terrain PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 40)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(terrain PRIVATE -fno-trapping-math)
target_link_libraries(terrain PUBLIC hwy noise tbb xxhash icuuc icudata)

add_executable(digests Digests.cpp)
target_link_libraries(digests PRIVATE terrain)
add_executable(kernel-tests ${source}/tests/enginecore/terrain/PerlinTest.cpp)
target_link_libraries(kernel-tests PRIVATE terrain gmock_main gmock gtest)
