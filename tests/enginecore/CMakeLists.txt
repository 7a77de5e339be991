tilth_sources(sources)
add_executable(tilth-engine-tests ${sources})
target_link_libraries(tilth-engine-tests PRIVATE tilth_commands tilth_test_support GTest::gmock_main rapidcheck
                      GDAL::GDAL hwy::hwy ${TILTH_LIBNOISE})
target_precompile_headers(tilth-engine-tests PRIVATE ${TILTH_COMMON_HEADERS} <gmock/gmock.h> <nlohmann/json.hpp>)
# The code under test is optimised in its libraries; the tests themselves only need to compile quickly.
target_compile_options(tilth-engine-tests PRIVATE -O0)
# The slow ones start first, so that no core idles at the end.
set(slow "*RealFieldPlans.*:Evaluator.AWarmOne*:KeepingWork.NoCommand*:ParameterEffect.*")
set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 600)
gtest_discover_tests(tilth-engine-tests TEST_FILTER ${slow} ${discovery} COST 100)
gtest_discover_tests(tilth-engine-tests TEST_FILTER -${slow} ${discovery})
