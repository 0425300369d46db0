# A libFuzzer program for each parser that devk has of its own.

file(GLOB fuzzed_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/support/*.c
     ${PROJECT_SOURCE_DIR}/driver/*.c ${PROJECT_SOURCE_DIR}/driver/cli/*.c)
list(FILTER fuzzed_sources EXCLUDE REGEX "/(main|complete)\\.c$")
add_library(devk_fuzzed STATIC ${fuzzed_sources})
target_include_directories(devk_fuzzed PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(devk_fuzzed PRIVATE calloc=limited_calloc)
target_compile_options(devk_fuzzed PUBLIC -fsanitize=fuzzer-no-link)
target_link_libraries(devk_fuzzed PUBLIC devk_runtime m)

foreach(name options values npy messages cache)
  add_executable(fuzz_${name} ${name}.c fuzz.c)
  target_link_libraries(fuzz_${name} PRIVATE devk_fuzzed)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME fuzz.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:fuzz_${name}> ${name})
  set_tests_properties(fuzz.${name} PROPERTIES TIMEOUT 1000000)
endforeach()
