# Finds LLVM 22 and the other libraries that devk is built on.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

find_program(DEVK_CLANG clang PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)
find_library(DEVK_LIBCLANG clang PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)
find_library(DEVK_MIMALLOC mimalloc REQUIRED)
set(DEVK_CLANG_RESOURCES ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR})

add_library(devk_llvm_headers INTERFACE)
target_include_directories(devk_llvm_headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

# Shared LLVM links quickly, which suits build tools.
add_library(devk_llvm INTERFACE)
target_link_libraries(devk_llvm INTERFACE devk_llvm_headers LLVM)

# The worker links Clang and LLVM statically: it then starts with nothing to relocate.
llvm_map_components_to_libnames(llvm_archives
  AMDGPUAsmParser AMDGPUCodeGen NVPTXCodeGen SPIRVCodeGen native
  AsmParser BitReader BitWriter Coverage FrontendDriver FrontendHLSL FrontendOpenMP Linker LTO
  Option Passes Plugins
)
set(clang_archives
  CodeGen Frontend Options Parse Serialization Sema APINotes Edit AnalysisLifetimeSafety Analysis
  ASTMatchers AST Lex Basic Support
)
list(TRANSFORM clang_archives REPLACE ".+" "${LLVM_LIBRARY_DIR}/libclang\\0.a")
add_library(devk_llvm_static INTERFACE)
target_link_libraries(devk_llvm_static INTERFACE ${clang_archives} ${llvm_archives})
target_link_options(devk_llvm_static INTERFACE
  -fuse-ld=lld -B${LLVM_TOOLS_BINARY_DIR} LINKER:--as-needed LINKER:--gc-sections
)
# Debian ships Polly separately; only code that the linker discards refers to it.
set_property(TARGET LLVMExtensions PROPERTY INTERFACE_LINK_LIBRARIES LLVMSupport)
