# Finds LLVM 22 and the other libraries that devk is built on.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(XXHASH REQUIRED libxxhash)

find_program(DEVK_CLANG clang PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)
find_library(DEVK_LIBCLANG clang PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)
find_library(DEVK_SPIRV_TOOLS libSPIRV-Tools.a REQUIRED)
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
  AsmParser BitReader BitWriter Coverage DTLTO FrontendDriver FrontendHLSL FrontendOpenMP Linker
  LTO Option Passes Plugins
)
set(clang_archives
  CodeGen Frontend Options Parse Serialization Sema APINotes Edit AnalysisLifetimeSafety Analysis
  ASTMatchers AST Lex Basic Support
)
list(TRANSFORM clang_archives REPLACE ".+" "${LLVM_LIBRARY_DIR}/libclang\\0.a")
set(lld_archives ${LLVM_LIBRARY_DIR}/liblldELF.a ${LLVM_LIBRARY_DIR}/liblldCommon.a)
add_library(devk_llvm_static INTERFACE)
target_link_libraries(devk_llvm_static INTERFACE ${clang_archives} ${lld_archives} ${llvm_archives})
target_link_options(devk_llvm_static INTERFACE
  -fuse-ld=lld -B${LLVM_TOOLS_BINARY_DIR} LINKER:--as-needed LINKER:--gc-sections
  # The compiler's C++ library may be newer than that of the machine that runs the worker.
  -static-libstdc++ -static-libgcc
)
# Debian ships Polly separately; only link-time optimization, which never runs, refers to it.
set_property(TARGET LLVMExtensions PROPERTY INTERFACE_LINK_LIBRARIES LLVMSupport)

# lld would register every back end, and so link them all in, and would reset LLVM's options.
set(kept_from_lld _ZN4llvm2cl25ResetAllOptionOccurrencesEv _Z18getPollyPluginInfov)
foreach(backend IN LISTS LLVM_TARGETS_TO_BUILD)
  if(NOT LLVM${backend}CodeGen IN_LIST llvm_archives)
    foreach(part Target TargetInfo TargetMC AsmPrinter AsmParser)
      list(APPEND kept_from_lld LLVMInitialize${backend}${part})
    endforeach()
  endif()
endforeach()
foreach(symbol IN LISTS kept_from_lld)
  target_link_options(devk_llvm_static INTERFACE
    LINKER:--wrap=${symbol} LINKER:--defsym=__wrap_${symbol}=bridge_do_nothing
  )
endforeach()
