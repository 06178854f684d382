# Each folder includes only those before it: text, table, arguments, io, output, report, commands.

wasserfit_require(CLI11 libcli11-dev CONFIG)
wasserfit_require(nlohmann_json nlohmann-json3-dev CONFIG)
wasserfit_require(fmt libfmt-dev CONFIG)

# The wording of results, which the terminal and the HTML report share.
file(GLOB wording output/text.cpp output/fit_text.cpp output/record.cpp output/aligned.cpp
     io/console.cpp)
add_library(wasserfit_text STATIC ${wording})
target_include_directories(wasserfit_text PUBLIC .)
target_link_libraries(wasserfit_text PUBLIC wasserfit PRIVATE fmt::fmt)

add_subdirectory(table)
add_subdirectory(report)

file(GLOB sources CONFIGURE_DEPENDS arguments/*.cpp commands/*.cpp io/*.cpp output/*.cpp)
list(REMOVE_ITEM sources ${wording})
add_executable(wasserfit_cli main.cpp ${sources})
set_target_properties(wasserfit_cli PROPERTIES OUTPUT_NAME wasserfit)
target_include_directories(wasserfit_cli PRIVATE .)
target_link_libraries(wasserfit_cli PRIVATE wasserfit wasserfit_table wasserfit_report wasserfit_text
                                            CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt)
# It runs once, and builds three times as fast.
set_source_files_properties(arguments/parser.cpp PROPERTIES COMPILE_OPTIONS -O0)
