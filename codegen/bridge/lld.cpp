// lld's ELF linker, run inside the process.
#include "codegen/bridge/bridge.h"

#include <lld/Common/Driver.h>

LLD_HAS_DRIVER(elf)

// Stands in for the functions that cmake/Dependencies.cmake keeps lld from calling.
extern "C" void bridge_do_nothing() {}

bridge_linked bridge_run_lld(const char *const *arguments, size_t count) {
  std::string log;
  llvm::raw_string_ostream stream(log);
  lld::Result result =
      lld::lldMain({arguments, count}, stream, stream, {{lld::Gnu, &lld::elf::link}});
  return {result.retCode ? strdup(log.c_str()) : nullptr, result.canRunAgain};
}
