add_executable(tilth cli/Main.cpp cli/ProgressBar.cpp)
target_link_libraries(tilth PRIVATE tilth_commands)

if(TILTH_EDITOR)
    add_executable(tilth-editor editor/Main.cpp)
    target_link_libraries(tilth-editor PRIVATE tilth_widgets)
    add_dependencies(tilth-editor tilth-importer)
endif()

file(GLOB importer_sources CONFIGURE_DEPENDS importer/*.cpp)
add_executable(tilth-importer ${importer_sources})
target_link_libraries(tilth-importer PRIVATE tilth_io assimp::assimp nlohmann_json::nlohmann_json ${TILTH_DRACO} PkgConfig::stb
                                             PkgConfig::webp)
# The importer finds and decodes pictures itself.
target_compile_definitions(tilth-importer PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE TINYGLTF_NO_EXTERNAL_IMAGE)
target_link_options(tilth-importer PRIVATE -Wl,--as-needed) # It starts once for each model, and has no use for GDAL.
target_precompile_headers(tilth-importer PRIVATE ${TILTH_COMMON_HEADERS})
add_dependencies(tilth tilth-importer)

add_library(tilth-physics SHARED library/PhysicsApi.cpp)
target_link_libraries(tilth-physics PRIVATE tilth_physics)
target_link_options(tilth-physics PRIVATE -Wl,--exclude-libs,ALL -Wl,--as-needed)
set_target_properties(tilth-physics PROPERTIES CXX_VISIBILITY_PRESET hidden SOVERSION 1
                                               LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_library(tilth-scene SHARED library/OpenScene.cpp library/PythonBridge.cpp library/PythonRequests.cpp library/SceneApi.cpp)
target_link_libraries(tilth-scene PRIVATE tilth_commands)
add_dependencies(tilth-scene tilth-importer)
target_link_options(tilth-scene PRIVATE -Wl,--exclude-libs,ALL)
set_target_properties(tilth-scene PROPERTIES CXX_VISIBILITY_PRESET hidden SOVERSION 1 OUTPUT_NAME tilth
                                             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
