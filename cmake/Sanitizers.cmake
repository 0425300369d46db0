# Builds devk's own C under the sanitizers that DEVK_SANITIZE names. Needs Clang.

set(DEVK_SANITIZE "" CACHE STRING "Sanitizers for -fsanitize=, such as address,undefined")
if(NOT DEVK_SANITIZE)
  return()
endif()

set(flags -fsanitize=${DEVK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1 -O1
          -DDEVK_SANITIZED)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${flags}>")
add_link_options(-fsanitize=${DEVK_SANITIZE})
# A shared runtime lets the tests' plain host programs load the libraries.
if(DEVK_SANITIZE MATCHES address)
  add_link_options(-shared-libsan LINKER:-rpath,${DEVK_CLANG_RESOURCES}/lib/linux)
endif()
# A sanitizer brings its own malloc.
set(DEVK_MIMALLOC "")

# The bridge and the device library take most of a build's time, and neither can be instrumented:
# LLVM's headers change under a sanitizer, and its archives do not. So they come from a plain build.
set(DEVK_PLAIN_BUILD ${PROJECT_SOURCE_DIR}/build CACHE PATH "A finished build without sanitizers")
add_library(devk_bridge STATIC IMPORTED)
set_target_properties(devk_bridge PROPERTIES
  IMPORTED_LOCATION ${DEVK_PLAIN_BUILD}/codegen/libdevk_bridge.a
  IMPORTED_LINK_INTERFACE_LANGUAGES CXX
  INTERFACE_LINK_LIBRARIES devk_llvm_static
)
add_library(devk_folding STATIC IMPORTED)
set_target_properties(devk_folding PROPERTIES
                      IMPORTED_LOCATION ${DEVK_PLAIN_BUILD}/device/libdevk_folding.a)
file(MAKE_DIRECTORY ${DEVK_DATA_DIR})
file(GLOB plain_data ${DEVK_PLAIN_BUILD}/lib/devk/*)
foreach(path IN LISTS plain_data)
  cmake_path(GET path FILENAME name)
  if(IS_DIRECTORY ${path})
    file(CREATE_LINK ${path} ${DEVK_DATA_DIR}/${name} SYMBOLIC)
  endif()
endforeach()
add_custom_target(devk_device)

# A sanitizer cannot follow the cpu device's fibers, or a signal handler that never returns.
function(devk_spare_stacks)
  target_compile_options(devk_runtime PRIVATE "SHELL:-mllvm -asan-stack=0"
                         "SHELL:-mllvm -tsan-instrument-func-entry-exit=0")
  set_property(SOURCE driver/worker/last_words.c DIRECTORY driver
               PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
endfunction()
cmake_language(DEFER CALL devk_spare_stacks)
