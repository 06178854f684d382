find_package(Threads REQUIRED)
wasserfit_require(fmt libfmt-dev CONFIG)
wasserfit_require(FastFloat libfast-float-dev CONFIG)
wasserfit_require(ZLIB zlib1g-dev)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wasserfit_table STATIC ${sources})
# As one unit, so that the loop over plain rows can take in what it calls.
set_target_properties(wasserfit_table PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(wasserfit_table PUBLIC .. ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(wasserfit_table PUBLIC fmt::fmt PRIVATE Threads::Threads FastFloat::fast_float ZLIB::ZLIB)
# GCC 12 takes the copy of an empty std::optional<char> for a read of its value.
target_compile_options(wasserfit_table PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
