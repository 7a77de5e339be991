set(CMAKE_AUTOMOC ${TILTH_AUTOMOC})
tilth_sources(sources)
add_library(tilth_widgets STATIC ${sources})
target_include_directories(tilth_widgets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tilth_widgets PUBLIC tilth_commands Qt6::Widgets Qt6::OpenGLWidgets PRIVATE Qt6::Svg Qt6::Charts)
target_compile_definitions(tilth_widgets PUBLIC TILTH_VERSION="${PROJECT_VERSION}")
target_precompile_headers(tilth_widgets PRIVATE ${TILTH_COMMON_HEADERS} <QtWidgets>)
# Widgets wait for the user and never loop over samples, so they need not pay for a long optimisation.
target_compile_options(tilth_widgets PRIVATE $<$<CONFIG:Release>:-O1>)
