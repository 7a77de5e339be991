# What an installation holds. The programs find the rest of it from where they lie, so it can be moved.
set_target_properties(tilth-scene PROPERTIES EXPORT_NAME scene)
set_target_properties(tilth-physics PROPERTIES EXPORT_NAME physics)
set(programs tilth tilth-importer)
if(TILTH_EDITOR)
    list(APPEND programs tilth-editor)
    install(FILES tilth-editor.desktop DESTINATION share/applications)
    install(FILES org.tilth.Tilth.metainfo.xml DESTINATION share/metainfo)
    install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/tilth.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()
install(TARGETS ${programs} RUNTIME DESTINATION bin)
install(TARGETS tilth-scene tilth-physics EXPORT Tilth LIBRARY DESTINATION lib INCLUDES DESTINATION include)
install(EXPORT Tilth NAMESPACE Tilth:: FILE TilthConfig.cmake DESTINATION lib/cmake/Tilth)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(TilthConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/TilthConfigVersion.cmake DESTINATION lib/cmake/Tilth)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/tilth DESTINATION include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/projects/ DESTINATION share/tilth/examples)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/tilth)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE copyright DESTINATION share/doc/tilth)

# The build folder has the same shape.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tilth)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/projects ${PROJECT_BINARY_DIR}/share/tilth/examples SYMBOLIC)

add_custom_command(OUTPUT tilth.1.gz tilth.bash DEPENDS tilth
                   COMMAND tilth describe man > tilth.1 COMMAND gzip -9nf tilth.1
                   COMMAND tilth describe bash > tilth.bash)
add_custom_target(tilth_manual ALL DEPENDS tilth.1.gz tilth.bash)
foreach(program tilth tilth-editor)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tilth.1.gz DESTINATION share/man/man1 RENAME ${program}.1.gz)
endforeach()
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tilth.bash DESTINATION share/bash-completion/completions RENAME tilth)

# All that is installed, and no test.
add_custom_target(tilth_installed)
add_dependencies(tilth_installed ${programs} tilth-scene tilth-physics tilth_manual tilth_python)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tilth)
set(CPACK_PACKAGE_CONTACT "The Tilth project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor for terrains and scenes that also plans sensor networks")
set(CPACK_PACKAGE_DESCRIPTION "Shape and erode land, arrange a scene, run live physics, and export for game
engines. Or open a real field, get the fewest sensors that cover it and a
gateway that hears them, simulate a season, and print the plan.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3, python3-numpy, qt6-qpa-plugins, qt6-wayland, libgl1, libegl1, libegl-mesa0, libglx-mesa0, libgl1-mesa-dri, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "opencl-icd, ffmpeg, python3-pandas, python3-geopandas")
include(CPack)
