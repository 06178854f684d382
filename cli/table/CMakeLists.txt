find_package(Threads REQUIRED)
wasserfit_require(fmt libfmt-dev CONFIG)
wasserfit_require(FastFloat libfast-float-dev CONFIG)
wasserfit_require(ZLIB zlib1g-dev)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wasserfit_table STATIC ${sources})
target_include_directories(wasserfit_table PUBLIC .. ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(wasserfit_table PRIVATE Threads::Threads fmt::fmt FastFloat::fast_float ZLIB::ZLIB)
# GCC 12 takes the copy of an empty std::optional<char> for a read of its value.
target_compile_options(wasserfit_table PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
