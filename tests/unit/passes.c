// Each pass alone, on small IR. The cases in tests/cases execute what all of them make together.
#include "codegen/passes/passes.h"
#include "tests/unit/suite.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

#define KERNEL(body) "define ptx_kernel void @k(ptr %p) {\n" body "\nret void }\n"

// `has` and `lacks` are looked for in the module after the pass, followed by the log.
static const struct example {
  void (*pass)(struct build *);
  const char *ir, *has, *lacks;
} examples[] = {
    {read_annotations,
     "@g = global i32 0\n@llvm.used = appending global [1 x ptr] [ptr @g]\n"
     "define ptx_kernel void @k() sspstrong \"target-cpu\"=\"znver4\" { ret void }",
     "@g = global", "llvm.used znver4 sspstrong"},
    {resolve_aliases,
     "@g = global i32 0\n@a = alias i32, ptr @g\n@w = extern_weak global i32\n" KERNEL(
         "store ptr @w, ptr @a"),
     "store ptr null, ptr @g", "alias"},
    {lower_computed_gotos,
     KERNEL("store ptr blockaddress(@k, %b), ptr %p\nindirectbr ptr %p, [label %a, label %b]\n"
            "a: ret void\nb:"),
     "i64 1, label %b", "indirectbr blockaddress"},
    {separate_entries, KERNEL("call void @k(ptr null)"), "define void @devk.kernel.k(", ""},
    {run_constructors,
     "@g = global i32 0\n@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] "
     "[{ i32, ptr, ptr } { i32 1, ptr @set, ptr null }]\n"
     "define void @set() { store i32 1, ptr @g ret void }\n" KERNEL("store ptr @g, ptr %p"),
     "call void @set()", "global_ctors"},
    {prune,
     "@live = weak global ptr @helper\n@dead = global ptr @host\ndefine void @helper() { ret void "
     "}\n"
     "define void @host() { store i8 0, ptr @dead ret void }\n" KERNEL("store ptr @live, ptr %p"),
     "@live = global ptr @helper\n\ndefine internal void @helper", "@dead @host"},
    {place_variables, "@s = global i32 0, section \"devk.shared\"\n" KERNEL("store i32 1, ptr @s"),
     "@s = internal addrspace(3) global i32 undef", "section"},
    {normalize_signatures,
     "declare {} @f(i24, [0 x i8], <3 x i1>)\n" KERNEL(
         "call {} %p(i24 1, [0 x i8] poison, <3 x i1> zeroinitializer)"),
     "declare void @f(i32, [1 x i8])", "{} [0"},
    {set_conventions, "define fastcc void @f() { ret void }\n" KERNEL("call fastcc void @f()"),
     "define ptx_kernel void @k", "fastcc"},
    {simplify,
     KERNEL("%a = alloca i32\nstore i32 7, ptr %a\n%v = load i32, ptr %a\nstore i32 %v, ptr %p"),
     "store i32 7, ptr %p", "alloca"},
    {lock_wide_atomics, KERNEL("atomicrmw add ptr %p, i128 1 seq_cst"),
     "call void @__devk_unlock()", "atomicrmw"},
    {link_library,
     KERNEL("%x = load float, ptr %p\n%r = frem float %x, 3.0\nstore float %r, ptr %p"),
     "call float @fmodf(", "frem @sinf"},
    {lower_varargs,
     "define i32 @f(ptr %list, ...) { %v = va_arg ptr %list, i32 ret i32 %v }\n" KERNEL(
         "call i32 (ptr, ...) @f(ptr %p, i32 1)"),
     "@f(ptr %list, ptr", "va_arg ..."},
    {optimize,
     "define internal i32 @f() { ret i32 7 }\n" KERNEL("%v = call i32 @f()\nstore i32 %v, ptr %p"),
     "store i32 7", "@f"},
    {legalize_initializers, "@g = addrspace(1) global { i12, i8 } { i12 -1, i8 2 }\n" KERNEL(""),
     "<{ i16 4095, i8 2, [1 x i8] zeroinitializer }>", "i12,"},
    {legalize_atomics, KERNEL("%a = alloca i32\natomicrmw add ptr %a, i32 1 seq_cst"), "store i32",
     "atomicrmw fence"},
    {drop_hints, KERNEL("call void @llvm.prefetch.p0(ptr %p, i32 0, i32 3, i32 1)"), "ret void",
     "prefetch"},
    {avoid_backend_bugs, KERNEL("%x = load i32, ptr %p\nshl nsw i32 %x, 31\nshl nsw i32 %x, 30"),
     "shl i32 %x, 31\n  %2 = shl nsw i32 %x, 30", ""},
    {validate, "declare void @f()\n" KERNEL("call void @f()"),
     "t.ll:3:1: error: function 'f' is not defined", ""},
    {legalize_names,
     "@\"a.b\" = global i8 0\n@a_b = global i8 1\n@WARP_SZ = global i8 2\n" KERNEL(""),
     "@a_b = global i8 1", "a.b"},
};

static struct build *load(struct arena *arena, const char *ir) {
  struct job *job = NEW(arena, struct job, 1);
  *job = (struct job){.arena = arena, .data_folder = DATA_FOLDER, .settings.optimization = 3};
  job->outcome.diagnostics.arena = arena;
  PUSH(arena, &job->inputs, (devk_source){"t.ll", ir, strlen(ir)});
  struct build *build = NEW(arena, struct build, 1);
  *build = (struct build){.job = job,
                          .arena = arena,
                          .settings = &job->settings,
                          .diagnostics = &job->outcome.diagnostics,
                          .target = plan_job(job),
                          .attempt.locating = true,
                          .context = LLVMContextCreate()};
  build->builder = LLVMCreateBuilderInContext(build->context);
  machine_select(build, "");
  load_inputs(build);
  ck_assert_msg(build_ok(build), "%s", build->diagnostics->log.data);
  return build;
}

static const char *result_of(struct build *build) {
  LLVMStripModuleDebugInfo(build->module);
  ck_assert(!LLVMVerifyModule(build->module, LLVMPrintMessageAction, NULL));
  struct text result = {0};
  char *printed = LLVMPrintModuleToString(build->module);
  text_printf(build->arena, &result, "%s", printed);
  text_append(build->arena, &result, build->diagnostics->log.data, build->diagnostics->log.size);
  LLVMDisposeMessage(printed);
  return result.data;
}

START_TEST(pass_does_its_job) {
  const struct example *example = &examples[_i];
  struct arena arena = {0};
  struct build *build = load(&arena, example->ir);
  example->pass(build);
  const char *result = result_of(build);
  ck_assert_msg(strstr(result, example->has), "no '%s' in:\n%.1500s", example->has, result);
  string_list unwanted = {0};
  split_words(&arena, example->lacks, &unwanted);
  EACH(word, unwanted) {
    ck_assert_msg(!strstr(result, *word), "'%s' in:\n%.1500s", *word, result);
  }
  LLVMDisposeBuilder(build->builder);
  LLVMContextDispose(build->context);
  arena_free(&arena);
}

void add_tests(TCase *tests) {
  codegen_initialize();
  tcase_add_loop_test(tests, pass_does_its_job, 0, (int)COUNT(examples));
}
