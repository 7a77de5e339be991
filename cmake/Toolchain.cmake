set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
if(NOT DEFINED CMAKE_AUTOMOC)
    set(TILTH_AUTOMOC ON)
endif()

# Contraction is off because a fused multiply-add rounds differently, and results must not depend on the
# processor. Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -ffp-contract=off -fno-math-errno -fno-semantic-interposition)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict) # GCC 12 raises it inside std::string's own operator+.
endif()
if(TILTH_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()

# Scalable vectors have no operators, so Arm processors with SVE run the NEON kernels.
set(TILTH_HIGHWAY_TARGETS "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

if(TILTH_SANITIZE)
    add_compile_options(-fsanitize=${TILTH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
    add_link_options(-fsanitize=${TILTH_SANITIZE})
    set(CMAKE_CXX_FLAGS_RELWITHDEBINFO "-O1 -DNDEBUG -D_GLIBCXX_ASSERTIONS")
    # GCC 12 crashes on precompiled headers here. Merged sources save as much time, and mislead these warnings.
    set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
    set(CMAKE_UNITY_BUILD ON)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
    add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage;-Wno-maybe-uninitialized>")
endif()

find_program(TILTH_CCACHE ccache)
if(TILTH_CCACHE)
    # These settings let clones in different folders, and precompiled headers, share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${TILTH_CCACHE})
endif()
find_program(TILTH_MOLD mold)
if(TILTH_MOLD AND NOT CMAKE_CROSSCOMPILING)
    add_link_options(-fuse-ld=mold)
endif()

# Every C++ file in the calling folder and below it.
function(tilth_sources variable)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS *.cpp *.h)
    set(${variable} ${found} PARENT_SCOPE)
endfunction()
