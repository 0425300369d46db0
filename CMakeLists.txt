cmake_minimum_required(VERSION 4.4)
project(devk VERSION 0.1.0 LANGUAGES C CXX)

set(oldest_GNU 16)
set(oldest_Clang 22)
foreach(language C CXX)
  set(compiler ${CMAKE_${language}_COMPILER_ID})
  if(NOT CMAKE_${language}_COMPILER_VERSION VERSION_GREATER_EQUAL "${oldest_${compiler}}")
    message(FATAL_ERROR "devk needs GCC ${oldest_GNU} or Clang ${oldest_Clang}, and the ${language} "
                        "compiler is ${compiler} ${CMAKE_${language}_COMPILER_VERSION}.")
  endif()
endforeach()

option(DEVK_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(DEVK_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(DEVK_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${DEVK_WERROR})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# The library finds the worker, the device headers and the device library here, beside itself.
set(DEVK_DATA_DIR ${PROJECT_BINARY_DIR}/lib/devk)

add_compile_definitions(_GNU_SOURCE DEVK_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra)

include(cmake/Dependencies.cmake)
include(cmake/Sanitizers.cmake)

add_subdirectory(support)
add_subdirectory(attr)
add_subdirectory(codegen)
add_subdirectory(device)
add_subdirectory(runtime)
add_subdirectory(driver)

include(cmake/Install.cmake)

if(DEVK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
