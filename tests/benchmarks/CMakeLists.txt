tilth_sources(sources)
add_executable(tilth-bench ${sources})
target_link_libraries(tilth-bench PRIVATE tilth_documents tilth_test_support benchmark::benchmark PkgConfig::bullet GDAL::GDAL ${TILTH_LIBNOISE})
target_precompile_headers(tilth-bench PRIVATE ${TILTH_COMMON_HEADERS} <benchmark/benchmark.h>)
