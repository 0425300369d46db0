if(NOT TARGET devk_bridge)
  file(GLOB bridge_sources CONFIGURE_DEPENDS bridge/*.cpp)
  add_library(devk_bridge STATIC ${bridge_sources})
  target_include_directories(devk_bridge PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(devk_bridge PRIVATE -fno-exceptions)
  target_link_libraries(devk_bridge PRIVATE devk_llvm_headers devk_llvm_static)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c passes/*.c targets/*.c targets/*/*.c)
add_library(devk_codegen STATIC ${sources})
target_compile_definitions(devk_codegen PRIVATE DEVK_CLANG_RESOURCES="${DEVK_CLANG_RESOURCES}")
target_link_libraries(devk_codegen PUBLIC devk_support PRIVATE devk_bridge devk_llvm_headers)
target_link_libraries(devk_codegen PRIVATE ${DEVK_SPIRV_TOOLS})

# What a shared object of the cpu target is linked with.
find_library(DEVK_CPU_BUILTINS clang_rt.builtins-x86_64 PATHS ${DEVK_CLANG_RESOURCES}/lib/linux REQUIRED)
find_library(DEVK_LIBC libc.so.6 REQUIRED)
find_library(DEVK_LIBM libm.so.6 REQUIRED)
set_property(SOURCE targets/cpu/target.c PROPERTY COMPILE_DEFINITIONS
             DEVK_CPU_LIBRARIES="${DEVK_CPU_BUILTINS} ${DEVK_LIBM} ${DEVK_LIBC}")
