add_library(wasserfit_report STATIC axis.cpp chart.cpp figures.cpp html.cpp report.cpp
                                    phrases.cpp compare_report.cpp)
target_include_directories(wasserfit_report PUBLIC ${PROJECT_SOURCE_DIR}/cli)
target_link_libraries(wasserfit_report PUBLIC wasserfit PRIVATE wasserfit_text fmt::fmt)
