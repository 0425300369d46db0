// LLVM's optimizer, with a pass list for kernels in place of default<O3>.
// Ensures: at every level, calls marked always_inline are inlined and dead globals are gone.
#include "codegen/passes/passes.h"

#define COMBINE "instcombine<no-verify-fixpoint>"

static const char simplification[] = "function(lower-expect,simplifycfg,sroa,early-cse)";

// Runs on each function once its callees have been inlined.
#define CLEAN_UP "sroa,early-cse<memssa>,simplifycfg," COMBINE

// Runs while loops are still small: GVN and dead store elimination are slow on unrolled code.
#define ROLLED                                                                                     \
  "infer-address-spaces,jump-threading,correlated-propagation,tailcallelim,reassociate,"           \
  "loop-mssa(licm<no-allowspeculation>,loop-rotate,licm,simple-loop-unswitch),gvn,"                \
  "simplifycfg,memcpyopt,dse"

// Loops of known length go first, so that the arrays which they index become registers.
#define UNROLLED                                                                                   \
  "loop(indvars,loop-deletion,loop-unroll-full),sroa,early-cse<memssa>," COMBINE ",adce,"          \
  "lower-constant-intrinsics,simplifycfg<hoist-common-insts;sink-common-insts;switch-range-to-"    \
  "icmp>,"                                                                                         \
  "loop-unroll<O3>,sroa,infer-alignment," COMBINE ",loop-mssa(licm),div-rem-pairs,simplifycfg"

static const char inlining[] =
    "always-inline,globalopt,cgscc(inline,function-attrs,function(" CLEAN_UP
    ")),globalopt,globaldce";

static const char optimization[] = "function(" ROLLED "," UNROLLED "),globaldce";

static const char minimum[] =
    "always-inline,function(lower-constant-intrinsics,unreachableblockelim),globaldce";

// --check has to see the accesses that the source makes, and no others.
void simplify(struct build *build) {
  if (build->settings->optimization && !build->settings->check)
    machine_run_passes(build, build->module, simplification);
}

void optimize(struct build *build) {
  const char *early = build->target->early_passes;
  machine_run_passes(build, build->module,
                     arena_format(build->arena, "%s%s%s", early ? early : "", early ? "," : "",
                                  build->settings->optimization ? inlining : minimum));
  if (!build->settings->optimization)
    return;
  freeze_null_origins(build);
  machine_run_passes(build, build->module, optimization);
}
