wasserfit_require(GTest "libgtest-dev libgmock-dev" CONFIG)
include(GoogleTest)

# One program for each folder: NAME_tests, from NAME/*.cpp, linked with the other arguments.
function(wasserfit_tests name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_tests ${sources})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src .)
  target_compile_definitions(${name}_tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${name}_tests PRIVATE -O0) # They build three times as fast.
  target_link_libraries(${name}_tests PRIVATE wasserfit GTest::gmock_main ${ARGN})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

wasserfit_require(hwy libhwy-dev CONFIG)
wasserfit_require(Eigen3 libeigen3-dev CONFIG)
wasserfit_tests(distribution hwy::hwy Eigen3::Eigen)
foreach(name families geometry estimation classical inference diagnostics summary batch record)
  wasserfit_tests(${name})
endforeach()
wasserfit_tests(extremes)
wasserfit_tests(regression)
if(WASSERFIT_CLI)
  wasserfit_tests(table wasserfit_table)
  wasserfit_tests(report wasserfit_report)
endif()

# The scripts build this against an installed package; here it is for clang-tidy.
add_executable(consumer EXCLUDE_FROM_ALL package/consumer.cpp)
target_link_libraries(consumer PRIVATE wasserfit)
