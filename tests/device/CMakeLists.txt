# Debian's gmpy2 belongs to Debian's Python, which need not be the first on the path.
function(imports_gmpy2 result python)
  execute_process(COMMAND ${python} -c "import gmpy2" RESULT_VARIABLE status ERROR_QUIET)
  if(status)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(DEVK_MPFR_PYTHON python3 HINTS /usr/bin VALIDATOR imports_gmpy2 REQUIRED)

foreach(name headers math programs samples)
  add_test(NAME device.${name}
           COMMAND ${DEVK_MPFR_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(device.${name} PROPERTIES ENVIRONMENT
                       "DEVK=$<TARGET_FILE:devk-cli>;CLANG=${DEVK_CLANG}")
endforeach()

add_test(NAME device.constants
         COMMAND ${DEVK_MPFR_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/fit_constants.py
                 ${PROJECT_SOURCE_DIR}/device/math/constants.h)
