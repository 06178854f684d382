# Each is run as: fuzz_NAME FOLDER fuzz/corpus/NAME, where FOLDER takes the new inputs.
function(wasserfit_fuzzer name library)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

wasserfit_fuzzer(table wasserfit_table)
wasserfit_fuzzer(model wasserfit)
wasserfit_fuzzer(summary wasserfit)
wasserfit_fuzzer(saved_fit wasserfit)
