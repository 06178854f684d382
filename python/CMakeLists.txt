wasserfit_require(Python python3-dev 3.11 COMPONENTS Interpreter Development.Module)
wasserfit_stop_if_missing()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG QUIET)
if(NOT nanobind_FOUND)
  message(FATAL_ERROR "wasserfit needs nanobind: ${Python_EXECUTABLE} -m pip install nanobind")
endif()

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nanobind_add_module(wasserfit_python NB_SUPPRESS_WARNINGS NOMINSIZE NOSTRIP ${sources})
target_compile_options(nanobind-static PRIVATE -w)
target_link_libraries(wasserfit_python PRIVATE wasserfit::wasserfit)

# The build tree holds an importable package: the module, and links to the sources.
set(package ${CMAKE_CURRENT_BINARY_DIR}/wasserfit)
set_target_properties(wasserfit_python PROPERTIES OUTPUT_NAME _core
                                                  LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS wasserfit/*.py wasserfit/py.typed)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

# An older build tree has a link in the stub's place.
if(IS_SYMLINK ${package}/_core.pyi)
  file(REMOVE ${package}/_core.pyi)
endif()
nanobind_add_stub(wasserfit_stub MODULE _core OUTPUT ${package}/_core.pyi PYTHON_PATH ${package}
                  PATTERN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/binding/stub_patterns.txt
                  DEPENDS wasserfit_python)

if(SKBUILD)
  install(TARGETS wasserfit_python LIBRARY DESTINATION wasserfit)
  install(FILES ${package}/_core.pyi DESTINATION wasserfit)
endif()
