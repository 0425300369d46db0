add_library(devk_bridge STATIC bridge/abi.cpp bridge/clang.cpp bridge/llvm.cpp bridge/marks.cpp)
target_include_directories(devk_bridge PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_options(devk_bridge PRIVATE -fno-exceptions)
target_link_libraries(devk_bridge PRIVATE devk_llvm_headers devk_llvm_static)

file(GLOB sources CONFIGURE_DEPENDS *.c passes/*.c targets/*.c targets/*/*.c)
add_library(devk_codegen STATIC ${sources})
target_compile_definitions(devk_codegen PRIVATE DEVK_CLANG_RESOURCES="${DEVK_CLANG_RESOURCES}")
target_link_libraries(devk_codegen PUBLIC devk_support PRIVATE devk_bridge devk_llvm_headers)
