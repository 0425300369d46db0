include(SmallLLVM.cmake)

add_library(devk_attr MODULE describe.c find.c types.c)
target_include_directories(devk_attr SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(devk_attr PRIVATE devk_support devk_small_llvm ${DEVK_LIBCLANG})
target_link_options(devk_attr PRIVATE LINKER:--no-as-needed)
set_target_properties(devk_attr PROPERTIES
  OUTPUT_NAME devk-attr
  PREFIX ""
  INSTALL_RPATH $ORIGIN
  LIBRARY_OUTPUT_DIRECTORY ${DEVK_DATA_DIR}
)
