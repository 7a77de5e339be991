# One library per folder. USES names other modules, as in docs/architecture.md; LIBRARIES stay private.
function(tilth_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "USES;LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
    list(TRANSFORM module_USES PREPEND tilth_)
    add_library(tilth_${name} STATIC ${sources})
    target_link_libraries(tilth_${name} PUBLIC ${module_USES} PRIVATE ${module_LIBRARIES})
    if(NOT name STREQUAL base)
        target_precompile_headers(tilth_${name} REUSE_FROM tilth_base)
    endif()
endfunction()

tilth_module(base LIBRARIES ICU::uc TBB::tbb PkgConfig::xxhash tilth_resources)
target_include_directories(tilth_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tilth_base PUBLIC fmt::fmt glm::glm Threads::Threads)
set(common_headers <algorithm> <filesystem> <functional> <map> <memory> <optional> <span> <stop_token>
                   <variant> <vector> <fmt/format.h> <glm/glm.hpp>)
target_precompile_headers(tilth_base PRIVATE ${common_headers})
set(TILTH_COMMON_HEADERS ${common_headers} PARENT_SCOPE)

tilth_module(spatial USES base)
tilth_module(geo USES base LIBRARIES CGAL::CGAL GEOS::geos_c PkgConfig::proj)
tilth_module(io USES geo LIBRARIES GDAL::GDAL ICU::uc OpenEXR::OpenEXR PkgConfig::stb ZLIB::ZLIB pugixml::pugixml nlohmann_json::nlohmann_json
             PkgConfig::pangocairo PkgConfig::qrencode)
tilth_module(terrain USES spatial LIBRARIES hwy::hwy ${TILTH_LIBNOISE})
tilth_module(nature USES terrain)
tilth_module(scene USES nature LIBRARIES PkgConfig::muparser)
tilth_module(physics USES terrain)
target_include_directories(tilth_physics PUBLIC ${PROJECT_SOURCE_DIR}/include)
add_subdirectory(laws)
add_dependencies(tilth_physics tilth_laws)
tilth_module(hazards USES physics)
tilth_module(sensors USES terrain geo LIBRARIES PkgConfig::lbfgs)
tilth_module(readings USES sensors LIBRARIES Eigen3::Eigen)
tilth_module(render USES nature LIBRARIES PkgConfig::epoxy meshoptimizer::meshoptimizer)
tilth_module(project USES io scene hazards readings render)
tilth_module(evaluation USES project)
tilth_module(simulation USES evaluation)
tilth_module(operations USES simulation)
tilth_module(drawing USES evaluation)
tilth_module(tools USES operations drawing)
tilth_module(scenefile USES project LIBRARIES pugixml::pugixml)
tilth_module(importers USES evaluation scenefile LIBRARIES nlohmann_json::nlohmann_json)
tilth_module(exporters USES drawing scenefile simulation LIBRARIES pugixml::pugixml)
target_link_libraries(tilth_exporters PUBLIC nlohmann_json::nlohmann_json)
tilth_module(commands USES tools importers exporters LIBRARIES CLI11::CLI11)
target_link_libraries(tilth_commands PUBLIC nlohmann_json::nlohmann_json)
target_compile_definitions(tilth_commands PRIVATE TILTH_VERSION="${PROJECT_VERSION}")

# CGAL's rounding flag rules out the shared precompiled header.
set_target_properties(tilth_geo PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
# These loops over samples are worth the vectoriser's full effort.
target_compile_options(tilth_terrain PRIVATE $<$<CONFIG:Release>:-O3> -fno-trapping-math)
target_compile_options(tilth_hazards PRIVATE $<$<CONFIG:Release>:-O3> -fno-trapping-math)
target_compile_options(tilth_sensors PRIVATE $<$<CONFIG:Release>:-O3> -fno-trapping-math)
target_compile_options(tilth_nature PRIVATE $<$<CONFIG:Release>:-O3>)
target_compile_options(tilth_spatial PRIVATE $<$<CONFIG:Release>:-O3>)
target_compile_options(tilth_render PRIVATE $<$<CONFIG:Release>:-O3>)
set_source_files_properties(io/PngWriter.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>
                            SKIP_PRECOMPILE_HEADERS ON)
# Highway includes a kernel's source once per instruction set, so it cannot be merged with others.
set_source_files_properties(terrain/ErosionKernel.cpp terrain/PerlinKernel.cpp terrain/PointKernel.cpp
                            terrain/rivers/GrooveKernel.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
