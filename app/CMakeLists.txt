add_executable(tilth cli/Main.cpp cli/ProgressBar.cpp)
target_link_libraries(tilth PRIVATE tilth_commands)

add_executable(tilth-editor editor/Main.cpp)
target_link_libraries(tilth-editor PRIVATE tilth_widgets)
