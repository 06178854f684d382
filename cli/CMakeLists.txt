# Each folder includes only those before it: text, table, arguments, io, output, report, commands.

wasserfit_require(CLI11 libcli11-dev CONFIG)
wasserfit_require(fmt libfmt-dev CONFIG)
wasserfit_require(FastFloat libfast-float-dev CONFIG)

add_subdirectory(table)

# How results are shown, which the tests link too.
file(GLOB views CONFIGURE_DEPENDS text/*.cpp arguments/arguments.cpp output/*.cpp report/*.cpp)
add_library(wasserfit_report STATIC ${views})
target_include_directories(wasserfit_report PUBLIC .)
target_link_libraries(wasserfit_report PUBLIC wasserfit PRIVATE fmt::fmt FastFloat::fast_float)

file(GLOB sources CONFIGURE_DEPENDS arguments/*.cpp io/*.cpp commands/*.cpp)
list(REMOVE_ITEM sources ${views})
add_executable(wasserfit_cli main.cpp ${sources})
set_target_properties(wasserfit_cli PROPERTIES OUTPUT_NAME wasserfit)
target_link_libraries(wasserfit_cli PRIVATE wasserfit_table wasserfit_report CLI11::CLI11 fmt::fmt
                                            FastFloat::fast_float)
# It runs once, and builds three times as fast.
set_source_files_properties(arguments/parser.cpp PROPERTIES COMPILE_OPTIONS -O0)
