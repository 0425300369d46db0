add_library(devk_attr MODULE describe.c find.c types.c)
target_include_directories(devk_attr SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(devk_attr PRIVATE devk_support ${DEVK_LIBCLANG})
set_target_properties(devk_attr PROPERTIES
  OUTPUT_NAME devk-attr
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${DEVK_DATA_DIR}
)
