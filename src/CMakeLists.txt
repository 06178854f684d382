find_package(Threads REQUIRED)
wasserfit_require(hwy libhwy-dev CONFIG)
wasserfit_require(FastFloat libfast-float-dev CONFIG)
wasserfit_require(Boost libboost1.81-dev 1.74 CONFIG)
wasserfit_require(Eigen3 libeigen3-dev CONFIG)
wasserfit_require(nlohmann_json nlohmann-json3-dev CONFIG)
wasserfit_require(date libhowardhinnant-date-dev CONFIG)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)
if(NOT RANDOM123_INCLUDE_DIR)
  wasserfit_missing(Random123 librandom123-dev)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(wasserfit STATIC ${sources})
add_library(wasserfit::wasserfit ALIAS wasserfit)
set_target_properties(wasserfit PROPERTIES POSITION_INDEPENDENT_CODE ON
                                           CXX_VISIBILITY_PRESET hidden)
target_compile_features(wasserfit PUBLIC cxx_std_20)
target_compile_options(wasserfit PRIVATE -fno-math-errno)
# On Arm the compiler would fuse a * b + c in all scalar code, and round otherwise than on x86-64.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  target_compile_options(wasserfit PRIVATE -ffp-contract=off)
endif()
set_source_files_properties(numerics/version.cpp PROPERTIES COMPILE_DEFINITIONS
                                                            WASSERFIT_VERSION="${PROJECT_VERSION}")
target_include_directories(
  wasserfit
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(wasserfit SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(wasserfit PRIVATE Threads::Threads hwy::hwy hwy::hwy_contrib
                                        $<BUILD_INTERFACE:FastFloat::fast_float>
                                        $<BUILD_INTERFACE:Boost::headers>
                                        $<BUILD_INTERFACE:Eigen3::Eigen>
                                        $<BUILD_INTERFACE:date::date>
                                        $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# A unity build joins the files of each folder, but for the one that Highway includes again.
set_target_properties(wasserfit PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_source_files_properties(numerics/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT PROJECT_IS_TOP_LEVEL) # It builds once, and as the presets do.
  set_target_properties(wasserfit PROPERTIES UNITY_BUILD ON)
endif()
