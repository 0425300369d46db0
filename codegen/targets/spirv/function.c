// Functions: their parameters, blocks, phis and branches.
// Needs: no unreachable block, and no switch on more than 64 bits.
#include "codegen/targets/spirv/writer.h"

#include <llvm-c/DebugInfo.h>

enum { MOST_PARAMETERS = 255 };

// A phi's operands may come from blocks that are written later.
struct open_phi {
  LLVMValueRef phi;
  size_t start; // of the first part's instruction in the body
};
typedef LIST(struct open_phi) phi_list;

static word_list types_of(struct writer *writer, part_list parts) {
  word_list types = {0};
  EACH(part, parts) {
    PUSH(writer->build->arena, &types, type_of(writer, part->type));
  }
  return types;
}

spirv_id result_type(struct writer *writer, LLVMTypeRef type) {
  word_list types = types_of(writer, shape_of(writer, type));
  if (types.count == 1)
    return types.items[0];
  return declare_type(writer, types.count ? SpvOpTypeStruct : SpvOpTypeVoid, types);
}

static void bind(struct writer *writer, LLVMValueRef value, part_list parts) {
  part_list *kept = NEW(writer->build->arena, part_list, 1);
  *kept = parts;
  map_put(writer->build->arena, &writer->values, value, kept);
}

// The result's type comes first.
void begin_function(struct writer *writer, spirv_id id, word_list types, word control) {
  PUT(writer, FUNCTIONS, Function, types.items[0], id, control,
      declare_type(writer, SpvOpTypeFunction, types));
  writer->values = (struct map){0};
  writer->code = PROLOGUE;
}

spirv_id add_parameter(struct writer *writer, spirv_id type) {
  spirv_id id = new_id(writer);
  PUT(writer, FUNCTIONS, FunctionParameter, type, id);
  return id;
}

void end_function(struct writer *writer, spirv_id first_label) {
  PUT(writer, FUNCTIONS, Label, first_label);
  for (enum section section = SLOTS; section <= BODY; section++) {
    append_words(writer, &writer->sections[FUNCTIONS], writer->sections[section]);
    writer->sections[section].count = 0;
  }
  put(writer, FUNCTIONS, SpvOpFunctionEnd, (word_list){0});
}

// A driver takes the size of a kernel's by-value argument from this type, which may hold no array.
static spirv_id record_type(struct writer *writer, struct ir_parameter parameter) {
  size_t known = parameter.size | parameter.align | sizeof(uint64_t), unit = known & -known;
  word_list members = {0};
  for (size_t size = 0; size < parameter.size; size += unit)
    PUSH(writer->build->arena, &members, integer_type(writer, 8 * unit));
  return declare_type(writer, SpvOpTypeStruct, members);
}

static word_list parameter_types(struct writer *writer, LLVMValueRef function, unsigned index) {
  struct ir_parameter parameter = ir_parameter(writer->build, function, index);
  if (!parameter.in_memory || !ir_entry(writer->build, function))
    return types_of(writer, shape_of(writer, LLVMTypeOf(LLVMGetParam(function, index))));
  word_list types = {0};
  PUSH(writer->build->arena, &types, pointer_type(writer, PRIVATE, record_type(writer, parameter)));
  return types;
}

// The copy is the function's own, and is aligned as C requires.
static struct part copy_parameter(struct writer *writer, struct part given,
                                  struct ir_parameter parameter) {
  struct part copy = stack_slot(writer, parameter.size, parameter.align);
  PUT(writer, PROLOGUE, CopyMemorySized, copy.id, given.id, number(writer, 64, parameter.size));
  return cast_space(writer, copy, given.type.space);
}

static void receive(struct writer *writer, LLVMValueRef function, unsigned index) {
  struct ir_parameter parameter = ir_parameter(writer->build, function, index);
  part_list parts = shape_of(writer, LLVMTypeOf(LLVMGetParam(function, index)));
  word_list types = parameter_types(writer, function, index);
  for (size_t i = 0; i < types.count; i++)
    parts.items[i].id = add_parameter(writer, types.items[i]);
  struct part *first = parts.items;
  if (ir_entry(writer->build, function) && parameter.in_memory) {
    PUT(writer, DECORATIONS, Decorate, first->id, SpvDecorationFuncParamAttr,
        SpvFunctionParameterAttributeByVal);
    first->id = OP(writer, Bitcast, type_of(writer, first->type), first->id);
  } else if (ir_entry(writer->build, function) && first->type.kind == POINTER) {
    if (first->type.space == PRIVATE)
      cannot(writer, "a kernel parameter that points to private memory");
    if (ir_attribute(function, index + 1, "noalias"))
      PUT(writer, DECORATIONS, Decorate, first->id, SpvDecorationFuncParamAttr,
          SpvFunctionParameterAttributeNoAlias);
  }
  if (parameter.in_memory)
    *first = copy_parameter(writer, *first, parameter);
  bind(writer, LLVMGetParam(function, index), parts);
}

// A driver aligns local memory for the type that the parameter points to.
static spirv_id dynamic_shared_type(struct writer *writer) {
  return pointer_type(writer, LOCAL,
                      declare_type(writer, SpvOpTypeVector, WORDS(integer_type(writer, 32), 4)));
}

static void write_signature(struct writer *writer, LLVMValueRef function) {
  bool takes_shared = map_get(&writer->wants_dynamic_shared, function);
  word_list types = {0};
  PUSH(writer->build->arena, &types,
       result_type(writer, LLVMGetReturnType(LLVMGlobalGetValueType(function))));
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    append_words(writer, &types, parameter_types(writer, function, i));
  if (takes_shared)
    PUSH(writer->build->arena, &types, dynamic_shared_type(writer));
  if (types.count - 1 > MOST_PARAMETERS)
    cannot(writer, "a function whose parameters have more than 255 parts");
  begin_function(writer, id_of(writer, function), types, SpvFunctionControlMaskNone);
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    receive(writer, function, i);
  if (takes_shared)
    writer->dynamic_shared = add_parameter(writer, dynamic_shared_type(writer));
}

// LLVM lists a predecessor once for each edge, SPIR-V only once.
static word_list distinct_edges(struct writer *writer, LLVMValueRef phi) {
  word_list edges = {0};
  struct map seen = {0};
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    if (!map_get(&seen, LLVMGetIncomingBlock(phi, i)))
      PUSH(writer->build->arena, &edges, i);
    map_put(writer->build->arena, &seen, LLVMGetIncomingBlock(phi, i), phi);
  }
  return edges;
}

static part_list open_phi(struct writer *writer, LLVMValueRef phi, phi_list *open) {
  PUSH(writer->build->arena, open, (struct open_phi){phi, writer->sections[BODY].count});
  size_t count = 1 + 2 * distinct_edges(writer, phi).count;
  word_list blank = {NEW(writer->build->arena, word, count), count, 0};
  part_list parts = shape_of(writer, LLVMTypeOf(phi));
  EACH(part, parts) {
    blank.items[0] = type_of(writer, part->type);
    part->id = operate(writer, SpvOpPhi, blank);
  }
  return parts;
}

static void close_phi(struct writer *writer, struct open_phi open) {
  enum { HEADER = 3 };
  word_list edges = distinct_edges(writer, open.phi);
  for (size_t edge = 0; edge < edges.count; edge++) {
    part_list value = parts_of(writer, LLVMGetIncomingValue(open.phi, edges.items[edge]));
    word *pair = writer->sections[BODY].items + open.start + HEADER + 2 * edge;
    for (size_t i = 0; i < value.count; i++, pair += HEADER + 2 * edges.count) {
      pair[0] = value.items[i].id;
      pair[1] = id_of(writer, LLVMGetIncomingBlock(open.phi, edges.items[edge]));
    }
  }
}

static spirv_id successor(struct writer *writer, LLVMValueRef terminator, unsigned index) {
  return id_of(writer, LLVMGetSuccessor(terminator, index));
}

static void write_switch(struct writer *writer, LLVMValueRef terminator) {
  struct part chosen = scalar_operand(writer, terminator, 0);
  chosen = convert(writer, chosen, integer(chosen.type.bits > 32 ? 64 : 32));
  word_list operands = {0};
  append_words(writer, &operands, WORDS(chosen.id, successor(writer, terminator, 0)));
  for (unsigned i = 1; i < LLVMGetNumSuccessors(terminator); i++) {
    uint64_t value = LLVMConstIntGetZExtValue(LLVMGetSwitchCaseValue(terminator, i));
    append_words(writer, &operands,
                 (word_list){(word[]){value, value >> 32}, chosen.type.bits / 32, 0});
    PUSH(writer->build->arena, &operands, successor(writer, terminator, i));
  }
  put(writer, BODY, SpvOpSwitch, operands);
}

static void write_return(struct writer *writer, LLVMValueRef terminator) {
  part_list value =
      LLVMGetNumOperands(terminator) ? operand(writer, terminator, 0) : (part_list){0};
  if (!value.count) {
    put(writer, BODY, SpvOpReturn, (word_list){0});
    return;
  }
  word_list all = {0};
  PUSH(writer->build->arena, &all, result_type(writer, LLVMTypeOf(LLVMGetOperand(terminator, 0))));
  EACH(part, value) {
    PUSH(writer->build->arena, &all, part->id);
  }
  spirv_id whole = value.count == 1 ? all.items[1] : operate(writer, SpvOpCompositeConstruct, all);
  PUT(writer, BODY, ReturnValue, whole);
}

static void write_terminator(struct writer *writer, LLVMValueRef terminator) {
  if (LLVMIsAReturnInst(terminator))
    write_return(writer, terminator);
  else if (LLVMIsASwitchInst(terminator))
    write_switch(writer, terminator);
  else if (LLVMIsAUnreachableInst(terminator))
    put(writer, BODY, SpvOpUnreachable, (word_list){0});
  else if (!LLVMIsABranchInst(terminator))
    cannot(writer, "this kind of jump");
  else if (LLVMIsConditional(terminator))
    PUT(writer, BODY, BranchConditional, parts_of(writer, LLVMGetCondition(terminator)).items[0].id,
        successor(writer, terminator, 0), successor(writer, terminator, 1));
  else
    PUT(writer, BODY, Branch, successor(writer, terminator, 0));
}

static void write_line(struct writer *writer, LLVMValueRef instruction) {
  LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
  LLVMMetadataRef file = location ? LLVMDIScopeGetFile(LLVMDILocationGetScope(location)) : NULL;
  if (!file || LLVMIsAPHINode(instruction))
    return;
  if (!map_get(&writer->ids, file)) {
    unsigned length;
    const char *name = LLVMDIFileGetFilename(file, &length);
    put(writer, STRINGS, SpvOpString,
        with_string(writer, WORDS(id_of(writer, file)),
                    arena_copy(writer->build->arena, name, length)));
  }
  PUT(writer, BODY, Line, id_of(writer, file), LLVMDILocationGetLine(location),
      LLVMDILocationGetColumn(location));
}

static void write_block(struct writer *writer, LLVMBasicBlockRef block, phi_list *phis) {
  if (LLVMGetPreviousBasicBlock(block))
    PUT(writer, BODY, Label, id_of(writer, block));
  EACH_OF(instruction, LLVMGetFirstInstruction(block), LLVMGetNextInstruction) {
    writer->current = instruction;
    write_line(writer, instruction);
    if (LLVMIsATerminatorInst(instruction))
      write_terminator(writer, instruction);
    else
      bind(writer, instruction,
           LLVMIsAPHINode(instruction) ? open_phi(writer, instruction, phis)
                                       : translate(writer, instruction));
  }
}

static void write_modes(struct writer *writer, spirv_id kernel, const struct entry *entry) {
  const unsigned *block = entry->kernel.block;
  if (!writer->build->settings->fast_math)
    PUT(writer, MODES, ExecutionMode, kernel, SpvExecutionModeContractionOff);
  if (*block)
    PUT(writer, MODES, ExecutionMode, kernel, SpvExecutionModeLocalSize, block[0], block[1],
        block[2]);
}

// Drivers give some names a meaning, so only a kernel goes by its own.
static void publish(struct writer *writer, LLVMValueRef function) {
  struct build *build = writer->build;
  spirv_id id = id_of(writer, function);
  const char *prefix = ir_entry(build, function) ? "" : "devk.";
  put(writer, NAMES, SpvOpName,
      with_string(writer, WORDS(id),
                  arena_format(build->arena, "%s%s", prefix, ir_name(function))));
  if (ir_entry(build, function)) {
    PUSH(build->arena, &writer->entries, (struct entry_point){id, ir_name(function)});
    write_modes(writer, id, ir_entry(build, function));
  } else if (!ir_is_local(function) && build->settings->keep_all) {
    word_list operands =
        with_string(writer, WORDS(id, SpvDecorationLinkageAttributes), ir_name(function));
    PUSH(build->arena, &operands, SpvLinkageTypeExport);
    put(writer, DECORATIONS, SpvOpDecorate, operands);
    require(writer, SpvCapabilityLinkage);
  }
}

void write_function(struct writer *writer, LLVMValueRef function) {
  writer->current = function;
  publish(writer, function);
  write_signature(writer, function);
  writer->code = BODY;
  phi_list phis = {0};
  block_list order = ir_reverse_postorder(writer->build, function);
  EACH(block, order) {
    write_block(writer, *block, &phis);
  }
  EACH(phi, phis) {
    close_phi(writer, *phi);
  }
  end_function(writer, id_of(writer, order.items[0]));
}
