// Writes the tables of support/cpu_abi.h, each as an array of pointers.
#include "codegen/targets/cpu/cpu.h"

#include <string.h>

// Appends one struct of zeros and returns its fields, which AT finds by name.
#define ADD_ROW(build, table, type) add_row(build, table, sizeof(struct type))
#define AT(type, member) (offsetof(struct type, member) / sizeof(uint64_t))

static LLVMValueRef *add_row(struct build *build, value_list *table, size_t size) {
  for (size_t i = 0; i < size / sizeof(uint64_t); i++)
    PUSH(build->arena, table, LLVMConstNull(cpu_pointer_type(build)));
  return table->items + table->count - size / sizeof(uint64_t);
}

static LLVMValueRef number(struct build *build, uint64_t value) {
  return LLVMConstIntToPtr(ir_integer(build, 64, value), cpu_pointer_type(build));
}

static LLVMValueRef add_constant(struct build *build, LLVMValueRef value) {
  LLVMValueRef variable = LLVMAddGlobal(build->module, LLVMTypeOf(value), CPU_PREFIX "table");
  LLVMSetInitializer(variable, value);
  LLVMSetLinkage(variable, LLVMPrivateLinkage);
  return variable;
}

static LLVMValueRef string(struct build *build, const char *text) {
  return add_constant(build, LLVMConstStringInContext2(build->context, text, strlen(text), false));
}

static LLVMValueRef add_table(struct build *build, value_list table) {
  return add_constant(build, LLVMConstArray2(cpu_pointer_type(build), table.items, table.count));
}

static void describe_form(struct build *build, LLVMValueRef *row, struct compiled_form form) {
  if (!form.function)
    return;
  row[AT(cpu_code, run)] = form.function;
  row[AT(cpu_code, lanes)] = number(build, form.lanes);
  row[AT(cpu_code, frame_bytes)] = number(build, form.frame_bytes);
  row[AT(cpu_code, needs_fibers)] = number(build, form.needs_fibers);
}

static LLVMValueRef parameter_table(struct build *build, const devk_kernel *signature) {
  value_list table = {0};
  for (size_t i = 0; i < signature->param_count; i++) {
    LLVMValueRef *row = ADD_ROW(build, &table, cpu_parameter);
    row[AT(cpu_parameter, offset)] = number(build, signature->params[i].offset);
    row[AT(cpu_parameter, size)] = number(build, signature->params[i].size);
  }
  return add_table(build, table);
}

static LLVMValueRef kernel_table(const struct lowering *lowering) {
  struct build *build = lowering->build;
  value_list table = {0};
  EACH(kernel, lowering->kernels) {
    LLVMValueRef *row = ADD_ROW(build, &table, cpu_kernel);
    row[AT(cpu_kernel, symbol)] = string(build, kernel->entry->kernel.symbol);
    describe_form(build, row + AT(cpu_kernel, scalar), kernel->scalar);
    describe_form(build, row + AT(cpu_kernel, vector), kernel->vector);
    row[AT(cpu_kernel, max_threads)] = number(build, kernel->entry->max_threads);
    row[AT(cpu_kernel, static_shared_bytes)] = number(build, kernel->habits.shared_bytes);
    row[AT(cpu_kernel, parameter_count)] = number(build, kernel->signature.param_count);
    row[AT(cpu_kernel, parameters)] = parameter_table(build, &kernel->signature);
  }
  return add_table(build, table);
}

static LLVMValueRef *add_variable(struct build *build, value_list *table, const char *name,
                                  LLVMValueRef address, size_t size) {
  LLVMValueRef *row = ADD_ROW(build, table, cpu_variable);
  row[AT(cpu_variable, name)] = string(build, name);
  row[AT(cpu_variable, address)] = LLVMConstPointerCast(address, cpu_pointer_type(build));
  row[AT(cpu_variable, size)] = number(build, size);
  return row;
}

// A check has to know every variable. The host may write any that it can find.
static value_list global_table(struct build *build) {
  value_list listed = {0}, table = {0};
  EACH_VARIABLE(variable, build->module) {
    if (!ir_is_local(variable) || (build->settings->check && !cpu_is_site(variable)))
      PUSH(build->arena, &listed, variable);
  }
  EACH(variable, listed) {
    const char *name =
        ir_is_local(*variable) ? kept_source_name(build, *variable) : ir_name(*variable);
    LLVMValueRef *row = add_variable(build, &table, name, *variable,
                                     ir_size(build, LLVMGlobalGetValueType(*variable)));
    row[AT(cpu_variable, is_exported)] = number(build, !ir_is_local(*variable));
    if (!ir_is_local(*variable))
      LLVMSetGlobalConstant(*variable, false);
  }
  return table;
}

LLVMValueRef add_module_table(const struct lowering *lowering) {
  struct build *build = lowering->build;
  value_list globals = global_table(build), shared = {0}, table = {0};
  EACH(variable, lowering->shared) {
    add_variable(build, &shared, variable->name, number(build, variable->offset), variable->size);
  }
  LLVMValueRef *row = ADD_ROW(build, &table, cpu_module);
  row[AT(cpu_module, version)] = number(build, CPU_ABI_VERSION);
  row[AT(cpu_module, level)] = number(build, lowering->level);
  row[AT(cpu_module, is_checked)] = number(build, build->settings->check);
  row[AT(cpu_module, site_count)] = number(build, lowering->site_count);
  row[AT(cpu_module, dynamic_shared_offset)] = number(build, lowering->dynamic_shared_offset);
  row[AT(cpu_module, kernel_count)] = number(build, lowering->kernels.count);
  row[AT(cpu_module, kernels)] = kernel_table(lowering);
  row[AT(cpu_module, global_count)] =
      number(build, globals.count * sizeof(uint64_t) / sizeof(struct cpu_variable));
  row[AT(cpu_module, globals)] = add_table(build, globals);
  row[AT(cpu_module, shared_count)] = number(build, lowering->shared.count);
  row[AT(cpu_module, shared)] = add_table(build, shared);
  LLVMValueRef module = add_table(build, table);
  ir_set_name(module, CPU_MODULE_SYMBOL);
  LLVMSetLinkage(module, LLVMExternalLinkage);
  return module;
}
