find_package(hwy CONFIG REQUIRED)

# One program for each file: bench_NAME, from NAME.cpp.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(bench_${name} PRIVATE wasserfit hwy::hwy hwy::hwy_contrib)
endforeach()
