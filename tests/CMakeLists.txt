# Debian's modules belong to Debian's Python, which need not be the first on the path.
function(devk_has_modules result python)
  execute_process(COMMAND ${python} -c "import gmpy2, numpy" RESULT_VARIABLE status ERROR_QUIET)
  if(status)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin VALIDATOR devk_has_modules REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

# Runs every file in cases/ for one target. The other arguments go to run_cases.py.
function(devk_case_tests target)
  foreach(level 0 3)
    add_test(NAME cases.${target}.O${level}
             COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run_cases.py
                     --devk $<TARGET_FILE:devk-cli> --target ${target} -O ${level} ${ARGN})
    set_tests_properties(cases.${target}.O${level} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

add_executable(opencl_runner opencl_runner.c)
target_link_libraries(opencl_runner PRIVATE devk_runtime)
set_target_properties(opencl_runner PROPERTIES BUILD_RPATH_USE_ORIGIN ON)

devk_case_tests(cpu)
devk_case_tests(nvptx --again)
devk_case_tests(amdgpu)
devk_case_tests(spirv)

foreach(kind csmith layouts)
  add_test(NAME generated.${kind}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generated/programs.py ${kind}
                   --count 12 --devk $<TARGET_FILE:devk-cli> --keep .)
endforeach()

add_test(NAME cpu.forms COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/cpu/forms.py
                                --count 15 --devk $<TARGET_FILE:devk-cli> --keep .)

# Each unit/NAME.c is a Check suite, linked with the libraries that follow.
function(devk_unit_test name)
  add_executable(test_${name} unit/${name}.c unit/main.c)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(test_${name} PRIVATE PkgConfig::CHECK ${ARGN})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME unit.${name} COMMAND test_${name})
  set_tests_properties(unit.${name} PROPERTIES ENVIRONMENT CK_DEFAULT_TIMEOUT=120)
endfunction()

devk_unit_test(library devk ${CMAKE_DL_LIBS})
target_compile_definitions(test_library PRIVATE SHARED_LLVM="$<TARGET_FILE:LLVM>")
devk_unit_test(cache devk)
devk_unit_test(runtime devk devk_runtime)
devk_unit_test(passes devk_codegen devk_llvm_headers)
target_compile_definitions(test_passes PRIVATE DATA_FOLDER="${DEVK_DATA_DIR}")

# Each cli/test_NAME.py is a unittest module that drives the built command.
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" name ${script})
  add_test(NAME cli.${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT
                       "DEVK=$<TARGET_FILE:devk-cli>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()

add_test(NAME opencl_c.builtins
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/opencl_c/test_builtins.py)
set_tests_properties(opencl_c.builtins PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                     "DEVK=$<TARGET_FILE:devk-cli>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}")

add_subdirectory(device)
if(DEVK_SANITIZE MATCHES address)
  add_subdirectory(fuzz)
endif()

# The rest applies to tests in any folder.
set(threaded "^(unit\\.(library|cache|runtime)|cli\\.(parts|toolkit))$")
# These package devk, repeat another test, or run mostly in Python or PoCL.
string(JOIN "|" unsanitized "^cli\\.(cuda|install|packages)$" "^cases\\..*\\.O0$"
       "^device\\.(constants|math|samples|programs\\.)" "^opencl_c\\.")
foreach(folder . device)
  get_directory_property(tests DIRECTORY ${folder} TESTS)
  # No test may touch the user's own cache, or another test's.
  foreach(test IN LISTS tests)
    set_property(TEST ${test} DIRECTORY ${folder} APPEND PROPERTY ENVIRONMENT_MODIFICATION
                 "DEVK_CACHE_DIR=set:${CMAKE_CURRENT_BINARY_DIR}/cache/${test}")
    foreach(label threaded unsanitized) # what scripts/sanitize picks by
      if(test MATCHES "${${label}}")
        set_property(TEST ${test} DIRECTORY ${folder} APPEND PROPERTY LABELS ${label})
      endif()
    endforeach()
  endforeach()
endforeach()
# The longest start first.
set_tests_properties(cli.packages opencl_c.builtins PROPERTIES COST 1000)
