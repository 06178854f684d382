add_executable(validate main.cpp)
target_link_libraries(validate PRIVATE wasserfit)
