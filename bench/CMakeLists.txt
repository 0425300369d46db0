add_executable(timer_devk timer.c)
target_compile_definitions(timer_devk PRIVATE DEVK)
target_link_libraries(timer_devk PRIVATE devk devk_support)
set_target_properties(timer_devk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

find_package(CUDAToolkit QUIET)
if(TARGET CUDA::nvrtc)
  # The imported target would also link the driver, which a machine with no GPU lacks.
  add_executable(timer_nvrtc timer.c)
  target_include_directories(timer_nvrtc SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_definitions(timer_nvrtc PRIVATE PEER_LIBC_FLAG="-I${CMAKE_CURRENT_SOURCE_DIR}/peer/libc")
  target_link_libraries(timer_nvrtc PRIVATE ${CUDA_nvrtc_LIBRARY} devk_support)
  set_target_properties(timer_nvrtc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()

add_executable(device_library_bench device_library.c)
target_link_libraries(device_library_bench PRIVATE devk devk_support)

find_library(DEVK_OPENCL_LOADER libOpenCL.so.1)
if(DEVK_OPENCL_LOADER)
  add_executable(cpu_speed cpu_speed.c)
  target_link_libraries(cpu_speed PRIVATE devk devk_runtime devk_support ${DEVK_OPENCL_LOADER} m)
  set_target_properties(cpu_speed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
