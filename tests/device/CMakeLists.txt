# Runs test_FILE.py for one target. The other arguments choose among its tests.
function(devk_device_test name file target)
  add_test(NAME device.${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${file}.py ${ARGN})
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
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/fit_constants.py
                 ${PROJECT_SOURCE_DIR}/device/math/constants.h)
