# A program that knows Tilth only as an installation. packaging/check-installation.sh builds it.
cmake_minimum_required(VERSION 3.25)
project(Outside LANGUAGES CXX)
find_package(Tilth 0.1 REQUIRED)
add_executable(outside Main.cpp)
target_link_libraries(outside PRIVATE Tilth::scene Tilth::physics)
