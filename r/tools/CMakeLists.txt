# Provides the library, and tells R how to link it. In a checkout, wasserfit/ holds links to the
# library's sources, which `R CMD build` replaces by copies.
cmake_minimum_required(VERSION 3.25)
project(wasserfit_for_r LANGUAGES CXX)

if(WASSERFIT_PREFIX)
  find_package(wasserfit REQUIRED PATHS ${WASSERFIT_PREFIX} NO_DEFAULT_PATH)
  set(headers ${WASSERFIT_PREFIX}/include)
else()
  add_subdirectory(wasserfit)
  find_package(hwy CONFIG REQUIRED)
  set(headers ${CMAKE_CURRENT_SOURCE_DIR}/wasserfit/include)
endif()

add_custom_target(archive ALL ${CMAKE_COMMAND} -E copy $<TARGET_FILE:wasserfit::wasserfit> .)
file(GENERATE OUTPUT Makevars CONTENT "CXX_STD = CXX20
PKG_CPPFLAGS = -I'${headers}'
PKG_CXXFLAGS = -pthread $(CXX_VISIBILITY)
PKG_LIBS = -pthread libwasserfit.a '$<TARGET_LINKER_FILE:hwy::hwy_contrib>' \\
  '$<TARGET_LINKER_FILE:hwy::hwy>' -Wl,-rpath,'$<TARGET_FILE_DIR:hwy::hwy>'
")
