# Defines devk_add_kernels, the libraries devk::runtime and devk::devk, and the command devk::cli.
include("${CMAKE_CURRENT_LIST_DIR}/devk-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/DevkKernels.cmake")
