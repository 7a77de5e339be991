set(CMAKE_AUTOMOC ${TILTH_AUTOMOC})
tilth_sources(sources)
add_executable(tilth-editor-tests ${sources})
target_link_libraries(tilth-editor-tests PRIVATE tilth_widgets tilth_test_support Qt6::Test)
target_precompile_headers(tilth-editor-tests PRIVATE ${TILTH_COMMON_HEADERS} <QtWidgets> <QTest>)
target_compile_options(tilth-editor-tests PRIVATE -O0)
if(TILTH_SANITIZE)
    set_source_files_properties(Sanitizers.cpp PROPERTIES COMPILE_DEFINITIONS TILTH_SANITIZED)
endif()

# QOpenGLWidget needs a real X server; it crashes on Qt's offscreen platform.
set(under_xvfb xvfb-run --auto-servernum "--server-args=-screen 0 2800x1700x24" $<TARGET_FILE:tilth-editor-tests>)
add_test(NAME Editor COMMAND ${under_xvfb})
add_test(NAME EditorScaled COMMAND ${under_xvfb} ViewportTest)
set_tests_properties(Editor EditorScaled PROPERTIES RESOURCE_LOCK display TIMEOUT 900 ENVIRONMENT QT_QPA_PLATFORM=xcb)
set_tests_properties(Editor PROPERTIES COST 100) # It starts first, since all that need a display wait for it.
set_property(TEST EditorScaled APPEND PROPERTY ENVIRONMENT QT_SCALE_FACTOR=1.5)
foreach(scale 1.25 2)
    add_test(NAME EditorAtScale-${scale} COMMAND ${under_xvfb} ViewportTest aClickPicksWhatIsDrawnThere)
    set_tests_properties(EditorAtScale-${scale} PROPERTIES RESOURCE_LOCK display
                         ENVIRONMENT "QT_QPA_PLATFORM=xcb;QT_SCALE_FACTOR=${scale}")
endforeach()
