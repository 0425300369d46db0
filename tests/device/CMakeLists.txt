# Debian's gmpy2 belongs to Debian's Python, which need not be the first on the path.
function(imports_gmpy2 result python)
  execute_process(COMMAND ${python} -c "import gmpy2" RESULT_VARIABLE status ERROR_QUIET)
  if(status)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(DEVK_MPFR_PYTHON python3 HINTS /usr/bin VALIDATOR imports_gmpy2 REQUIRED)

# Runs test_FILE.py for one target. The other arguments choose among its tests.
function(devk_device_test name file target)
  add_test(NAME device.${name}
           COMMAND ${DEVK_MPFR_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${file}.py ${ARGN})
  set_tests_properties(device.${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                       "DEVK=$<TARGET_FILE:devk-cli>;CLANG=${DEVK_CLANG};DEVK_TARGET=${target}")
endfunction()

foreach(file headers math programs samples)
  devk_device_test(${file} ${file} nvptx)
endforeach()
foreach(target amdgpu cpu spirv)
  devk_device_test(math.${target} math ${target} Bounds)
  devk_device_test(programs.${target} programs ${target})
  devk_device_test(samples.${target} samples ${target})
endforeach()

add_test(NAME device.constants
         COMMAND ${DEVK_MPFR_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/fit_constants.py
                 ${PROJECT_SOURCE_DIR}/device/math/constants.h)
