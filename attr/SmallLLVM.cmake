# libclang needs about a thousand symbols of libLLVM, which takes five times as long to load as
# libclang itself. devk_small_llvm has libLLVM's soname and just those symbols, from LLVM's own
# archives. The module loads it first, so libclang never asks for the whole one.

execute_process(COMMAND ${CMAKE_NM} --dynamic --undefined-only ${DEVK_LIBCLANG}
                OUTPUT_VARIABLE imports COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${DEVK_LIBCLANG})
set(version ${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR})
string(REGEX MATCHALL "[^ ]+@LLVM_${version}" symbols "${imports}")
list(TRANSFORM symbols REPLACE "@.*" "")

# libclang registers every back end, but uses one only for Microsoft's inline assembly.
set(backends ${symbols})
list(FILTER backends INCLUDE REGEX "^LLVMInitialize")
list(TRANSFORM backends APPEND " = skip_backend" OUTPUT_VARIABLE skipped)
set(linked ${symbols})
list(REMOVE_ITEM linked ${backends})
list(JOIN linked " " linked)
set(script ${CMAKE_CURRENT_BINARY_DIR}/small_llvm.ld)
file(CONFIGURE OUTPUT ${script} CONTENT
     "VERSION { LLVM_${version} { global: ${symbols}; local: *; }; }\nEXTERN(${linked})\n${skipped};\n")

llvm_map_components_to_libnames(archives
  FrontendDriver FrontendHLSL FrontendOpenMP MCParser Object Option ProfileData WindowsDriver
)
add_library(devk_small_llvm SHARED skip_backend.c)
target_link_libraries(devk_small_llvm PRIVATE ${script} ${archives})
target_link_options(devk_small_llvm PRIVATE
  -fuse-ld=lld -B${LLVM_TOOLS_BINARY_DIR} LINKER:--as-needed,--gc-sections,--strip-all,-Bsymbolic
)
set_target_properties(devk_small_llvm PROPERTIES
  OUTPUT_NAME LLVM
  SUFFIX .so.${version}
  LINKER_LANGUAGE CXX
  LIBRARY_OUTPUT_DIRECTORY ${DEVK_DATA_DIR}
)
