# Each folder is one plug-in. None links anything of Tilth.
function(tilth_law name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(law_${name} MODULE ${sources})
    target_include_directories(law_${name} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/enginecore)
    target_link_libraries(law_${name} PRIVATE glm::glm ${ARGN})
    set_target_properties(law_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name} CXX_VISIBILITY_PRESET hidden
                                                 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tilth/laws)
    add_dependencies(tilth_laws law_${name})
    install(TARGETS law_${name} LIBRARY DESTINATION lib/tilth/laws)
endfunction()

add_custom_target(tilth_laws)
foreach(name motion gravity electric magnetic coulomb drag springs contact)
    tilth_law(${name})
endforeach()
tilth_law(rigid PkgConfig::bullet64)
tilth_law(nbody hwy::hwy)
set_source_files_properties(nbody/Pull.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

find_package(OpenCL QUIET)
find_path(TILTH_OPENCL_HPP CL/opencl.hpp)
if(OpenCL_FOUND AND TILTH_OPENCL_HPP)
    tilth_law(nbody-opencl OpenCL::OpenCL)
    target_compile_definitions(law_nbody-opencl PRIVATE CL_HPP_ENABLE_EXCEPTIONS CL_HPP_TARGET_OPENCL_VERSION=120
                                                        CL_HPP_MINIMUM_OPENCL_VERSION=120)
endif()
