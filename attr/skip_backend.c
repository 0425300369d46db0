// What libclang calls in place of each LLVMInitialize function. See SmallLLVM.cmake.
[[gnu::visibility("default")]] void skip_backend(void) {}
