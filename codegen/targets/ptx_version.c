// The lower the PTX version, the older the drivers that load it. An intrinsic that is missing from
// the table costs only time: the back end fails, and the build is tried with higher versions.
#include "codegen/targets/ptx_version.h"

#include "codegen/ir.h"

#include <string.h>

const unsigned ptx_versions[] = {63, 64, 65, 70, 71, 72, 73, 74, 75, 76, 77, 78,
                                 80, 81, 82, 83, 84, 85, 86, 87, 88, 90, 0};

enum {
  DYNAMIC_STACK = 73,
  GRID_CONSTANT = 77,
  LARGE_PARAMETERS = 81,
  SMALL_PARAMETER_BYTES = 4096
};

struct need {
  unsigned version;
  const char *words;
};

static const struct need arch_needs[] = {
    {70, "sm_80"},
    {71, "sm_86"},
    {74, "sm_87"},
    {78, "sm_89 sm_90"},
    {80, "sm_90a"},
    {86, "sm_100 sm_100a sm_101 sm_101a"},
    {87, "sm_120 sm_120a"},
    {88, "sm_100f sm_101f sm_103 sm_103a sm_103f sm_120f sm_121 sm_121a sm_121f"},
    {90, "sm_88 sm_110 sm_110a sm_110f"},
};

// Pieces of instructions, as they appear in inline assembly and in the names of intrinsics.
static const struct need instruction_needs[] = {
    {64, "mma.sync"},
    {65, "ldmatrix cvt.pack .m16n8k8 .m8n8k16 .m8n8k32 abs.f16"},
    {70, "tanh.approx ex2.approx.f16 .m8n8k128"},
    {71, ".sp. .parity .and.popc"},
    {72, ".xorsign"},
    {73, "alloca stacksave stackrestore"},
    {74, "createpolicy applypriority discard. L1:: L2::"},
    {76, "bmsk. szext. %reserved_smem"},
    {77, "cvta.param cvta.to.param isspacep.param"},
    {78, "movmatrix stmatrix ::cta"},
    {80, "wgmma setmaxnreg cp.async.bulk elect.sync expect_tx complete_tx .cluster mbarrier_init "
         "proxy.async arrive.relaxed wait.acquire"},
    {81, "multimem st.async red.async .satfinite.e4m3 .satfinite.e5m2 .satfinite.tf32 "
         ".satfinite.f16 .satfinite.bf16 %aggr_smem_size"},
    {82, ".mmio"},
    {83, ".b128 tensormap ::entry ::func"},
    {84, ".e4m3.e4m3 .e4m3.e5m2 .e5m2.e4m3 .e5m2.e5m2"},
    {85, "ordered_metadata"},
    {86, "sync_restrict fence.acquire fence.release"},
};

static unsigned higher(unsigned left, unsigned right) { return left > right ? left : right; }

static bool mentions_any(const char *text, const char *words) {
  for (size_t length; *words; words += length + (words[length] == ' ')) {
    length = strcspn(words, " ");
    if (memmem(text, strlen(text), words, length))
      return true;
  }
  return false;
}

static unsigned text_version(const char *text) {
  for (size_t i = COUNT(instruction_needs); i--;)
    if (mentions_any(text, instruction_needs[i].words))
      return instruction_needs[i].version;
  return 0;
}

static unsigned instruction_version(LLVMValueRef instruction, struct map *seen,
                                    struct arena *arena) {
  if (LLVMIsAAllocaInst(instruction))
    return ir_is_dynamic_alloca(instruction) ? DYNAMIC_STACK : 0;
  LLVMValueRef callee = LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;
  if (!callee || map_get(seen, callee))
    return 0;
  map_put(arena, seen, callee, callee);
  size_t length;
  if (LLVMIsAInlineAsm(callee))
    return text_version(LLVMGetInlineAsmAsmString(callee, &length));
  return ir_is_intrinsic(callee) ? text_version(ir_name(callee)) : 0;
}

static unsigned kernel_version(struct build *build, LLVMValueRef kernel) {
  static const char key[] = "nvvm.grid_constant";
  if (ir_parameter_bytes(build, kernel) > SMALL_PARAMETER_BYTES)
    return LARGE_PARAMETERS;
  for (unsigned i = 0; i < LLVMCountParams(kernel); i++)
    if (LLVMGetStringAttributeAtIndex(kernel, i + 1, key, sizeof key - 1))
      return GRID_CONSTANT;
  return 0;
}

unsigned lowest_ptx_version(const char *arch) {
  for (size_t i = 0; i < COUNT(arch_needs); i++)
    if (has_word(arch_needs[i].words, arch))
      return arch_needs[i].version;
  return ptx_versions[0];
}

unsigned ptx_version(struct build *build) {
  size_t length;
  unsigned version = higher(lowest_ptx_version(build->settings->arch), build->attempt.isa_version);
  version = higher(version, text_version(LLVMGetModuleInlineAsm(build->module, &length)));

  struct map seen = {0};
  EACH_FUNCTION(function, build->module) {
    if (ir_entry(build, function))
      version = higher(version, kernel_version(build, function));
    EACH_INSTRUCTION(instruction, function) {
      version = higher(version, instruction_version(instruction, &seen, build->arena));
    }
  }
  return version;
}
