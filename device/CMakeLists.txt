# The headers that kernels include, and for each target one bitcode file per library symbol.

add_custom_target(devk_device ALL)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*.h)
list(TRANSFORM headers PREPEND ${DEVK_DATA_DIR}/ OUTPUT_VARIABLE copied_headers)
add_custom_command(
  OUTPUT ${copied_headers}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${DEVK_DATA_DIR}/include
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/include
          ${DEVK_DATA_DIR}/include
  DEPENDS ${headers}
  COMMENT "Copying the device headers")
add_custom_target(devk_device_headers DEPENDS ${copied_headers})
add_dependencies(devk_device devk_device_headers)

add_executable(split_library tools/split_library.c)
target_link_libraries(split_library PRIVATE devk_llvm)
set_target_properties(split_library PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB portable_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     cuda/*.c libc/*.c opencl/rounding.c opencl/spaces.c runtime/*.c)
# Each of these is compiled twice: for float and for double.
file(GLOB math_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} math/*.c
     opencl/math.c)

# -fno-builtin keeps puts from becoming a call of itself; the math needs each rounding as written.
set(library_flags
    -std=gnu23 -O2 -fno-builtin -fno-math-errno
    -ffp-contract=off -fconvergent-functions -fno-ident -Wall -Wextra
    -D_GNU_SOURCE -nostdlibinc -isystem ${CMAKE_CURRENT_SOURCE_DIR}/include)

# Compiles `source` to `output` with the flags that follow.
function(devk_compile_device source output)
  get_filename_component(folder ${output} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
  # This flag makes SPIR-V's pointers generic, which that file can do without, and forbids __int128.
  if(source STREQUAL runtime/int128.c)
    list(REMOVE_ITEM ARGN -Xclang=-fcuda-is-device)
  endif()
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${DEVK_CLANG} ${library_flags} ${ARGN} -MD -MF ${output}.d
            -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${output}
    DEPENDS ${source}
    DEPFILE ${output}.d
    VERBATIM)
endfunction()

# Builds the library of one target from targets/NAME.c; the other arguments are Clang's flags.
function(devk_device_library name)
  set(work ${CMAKE_CURRENT_BINARY_DIR}/${name})
  # Nothing is optimized before linking, so that a target's version of a function is the one inlined.
  list(APPEND library_flags -Xclang -disable-llvm-passes -emit-llvm)
  foreach(source IN LISTS portable_sources)
    devk_compile_device(${source} ${work}/${source}.bc ${ARGN})
    list(APPEND parts ${work}/${source}.bc)
  endforeach()
  foreach(bits 32 64)
    foreach(source IN LISTS math_sources)
      devk_compile_device(${source} ${work}/${source}.${bits}.bc -DREAL_BITS=${bits} ${ARGN})
      list(APPEND parts ${work}/${source}.${bits}.bc)
    endforeach()
  endforeach()
  devk_compile_device(targets/${name}.c ${work}/target.bc ${ARGN})
  add_custom_command(
    OUTPUT ${work}/library.stamp
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link ${parts} --override ${work}/target.bc
            -o ${work}/linked.bc
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/opt -passes=default<O2> -vectorize-loops=false
            -vectorize-slp=false -unroll-runtime=false ${work}/linked.bc -o ${work}/library.bc
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${DEVK_DATA_DIR}/${name}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${DEVK_DATA_DIR}/${name}
    COMMAND split_library ${work}/library.bc ${DEVK_DATA_DIR}/${name}
    COMMAND ${CMAKE_COMMAND} -E touch ${work}/library.stamp
    DEPENDS ${parts} ${work}/target.bc split_library
    COMMENT "Building the ${name} device library"
    VERBATIM)
  add_custom_target(devk_device_${name} DEPENDS ${work}/library.stamp)
  add_dependencies(devk_device devk_device_${name})
endfunction()

# LLVM computes a call on constants with the functions of these names. With the library's own in the
# worker in place of libm's, no output depends on the host.
foreach(name erf exp inverse_trig log trig)
  foreach(bits 32 64)
    list(APPEND folding_objects ${CMAKE_CURRENT_BINARY_DIR}/folding/${name}.${bits}.o)
    devk_compile_device(math/${name}.c ${CMAKE_CURRENT_BINARY_DIR}/folding/${name}.${bits}.o
                        -DREAL_BITS=${bits} -fvisibility=hidden)
  endforeach()
endforeach()
add_library(devk_folding STATIC ${folding_objects})
set_target_properties(devk_folding PROPERTIES LINKER_LANGUAGE C)

devk_device_library(cpu --target=x86_64-unknown-none-elf -mlong-double-64 -D__DEVK_CPU__
                    -Xclang -ffloat16-excess-precision=none
                    -Xclang -fbfloat16-excess-precision=none)
devk_device_library(nvptx --target=nvptx64-nvidia-cuda -march=sm_75 --cuda-feature=+ptx63
                    --cuda-path=${CMAKE_CURRENT_BINARY_DIR}/no-toolkit)
devk_device_library(amdgpu --target=amdgcn-amd-amdhsa -nogpulib -mwavefrontsize64)
devk_device_library(spirv --target=spirv64-unknown-unknown -Xclang=-fcuda-is-device)
