# The package lands in python/tilth of the build folder. The system's interpreter comes first, since it has the
# packages that the installer names.
find_program(TILTH_PYTHON python3 HINTS /usr/bin REQUIRED)
set(TILTH_PYTHON_FOLDER lib/python3/dist-packages CACHE STRING "Where under the prefix the Python package is installed")

set(package ${CMAKE_CURRENT_BINARY_DIR}/tilth)
file(GLOB written CONFIGURE_DEPENDS tilth/*.py tilth/py.typed)
add_custom_command(OUTPUT ${package}/kinds.py
                   DEPENDS tilth generate.py ${written}
                   COMMAND ${CMAKE_COMMAND} -E rm -rf ${package}
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${package}
                   COMMAND ${CMAKE_COMMAND} -E copy ${written} ${package}
                   COMMAND tilth describe tables > tables.json
                   COMMAND ${TILTH_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/generate.py tables.json ${package})
add_custom_target(tilth_python ALL DEPENDS ${package}/kinds.py)
add_dependencies(tilth_python tilth-scene)

install(DIRECTORY ${package} DESTINATION ${TILTH_PYTHON_FOLDER} PATTERN __pycache__ EXCLUDE)
install(DIRECTORY examples/ DESTINATION share/tilth/python PATTERN __pycache__ EXCLUDE)
