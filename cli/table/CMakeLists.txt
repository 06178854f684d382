find_package(Threads REQUIRED)
wasserfit_require(fmt libfmt-dev CONFIG)
wasserfit_require(FastFloat libfast-float-dev CONFIG)

# libcsv has no CMake package. It is under the LGPL, so only the shared library will do.
find_path(LIBCSV_INCLUDE_DIR csv.h)
find_library(LIBCSV_LIBRARY ${CMAKE_SHARED_LIBRARY_PREFIX}csv${CMAKE_SHARED_LIBRARY_SUFFIX})
if(NOT LIBCSV_INCLUDE_DIR OR NOT LIBCSV_LIBRARY)
  wasserfit_missing(libcsv libcsv-dev)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wasserfit_table STATIC ${sources})
target_include_directories(wasserfit_table PUBLIC ${PROJECT_SOURCE_DIR}/cli
                                                  ${PROJECT_SOURCE_DIR}/include)
target_include_directories(wasserfit_table SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR})
target_link_libraries(wasserfit_table PRIVATE Threads::Threads fmt::fmt FastFloat::fast_float ${LIBCSV_LIBRARY})
# GCC 12 takes the copy of an empty std::optional<char> for a read of its value.
target_compile_options(wasserfit_table PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
