// LLVM utilities that its C API lacks.
#include "codegen/bridge/bridge.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/OptBisect.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/IntegerDivision.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

static void locate(const bridge_assembly &request, Value &value,
                   const std::optional<FileLocRange> &range) {
  if (range)
    request.located(request.user, wrap(&value),
                    {request.source.name, range->Start.Line + 1, range->Start.Col + 1});
}

LLVMModuleRef bridge_parse_assembly(const bridge_assembly *request) {
  const devk_source &source = request->source;
  auto layout = [&](StringRef, StringRef given) -> std::optional<std::string> {
    return given.empty() ? request->default_layout : given.str();
  };
  SMDiagnostic error;
  AsmParserContext places;
  auto module = parseAssembly(MemoryBufferRef({source.text, source.size}, source.name), error,
                              *unwrap(request->context), nullptr, layout, &places);
  if (!module) {
    request->failed(
        request->user, error.getMessage().str().c_str(),
        {source.name, unsigned(std::max(error.getLineNo(), 0)), unsigned(error.getColumnNo() + 1)});
    return nullptr;
  }
  for (Function &function : *module) {
    locate(*request, function, places.getFunctionLocation(&function));
    for (BasicBlock &block : function)
      for (Instruction &instruction : block)
        locate(*request, instruction, places.getInstructionLocation(&instruction));
  }
  return wrap(module.release());
}

void bridge_move_function(LLVMValueRef to, LLVMValueRef from) {
  Function *target = unwrap<Function>(to), *source = unwrap<Function>(from);
  target->copyAttributesFrom(source);
  target->setAttributes(
      AttributeList::get(target->getContext(), source->getAttributes().getFnAttrs(), {}, {}));
  target->removeFromParent();
  source->getParent()->getFunctionList().insert(source->getIterator(), target);
  target->setLinkage(source->getLinkage());
  target->copyMetadata(source, 0);
  source->clearMetadata();
  target->takeName(source);
  target->splice(target->begin(), source);
}

LLVMBasicBlockRef bridge_split_block(LLVMValueRef instruction) {
  auto *first = unwrap<Instruction>(instruction);
  BasicBlock *head = first->getParent(), *tail = head->splitBasicBlock(first);
  head->getTerminator()->eraseFromParent();
  return wrap(tail);
}

LLVMValueRef bridge_clone_function(LLVMValueRef function) {
  ValueToValueMapTy copies;
  return wrap(CloneFunction(unwrap<Function>(function), copies));
}

bool bridge_replace_block_address(LLVMBasicBlockRef block, uint64_t number) {
  BlockAddress *address = BlockAddress::lookup(unwrap(block));
  if (!address)
    return false;
  Constant *integer = ConstantInt::get(Type::getInt64Ty(address->getContext()), number);
  address->replaceAllUsesWith(ConstantExpr::getIntToPtr(integer, address->getType()));
  address->destroyConstant();
  return true;
}

void bridge_read_bodies(LLVMModuleRef module) { cantFail(unwrap(module)->materializeAll()); }

void bridge_remap_initializers(LLVMModuleRef module, LLVMValueRef *from, LLVMValueRef *to,
                               size_t count) {
  ValueToValueMapTy successors;
  for (size_t i = 0; i < count; i++)
    successors[unwrap(from[i])] =
        ConstantExpr::getPointerCast(unwrap<Constant>(to[i]), unwrap(from[i])->getType());
  for (GlobalVariable &variable : unwrap(module)->globals())
    if (variable.hasInitializer())
      variable.setInitializer(MapValue(variable.getInitializer(), successors));
  for (size_t i = 0; i < count; i++)
    unwrap<Constant>(from[i])->removeDeadConstantUsers();
}

void bridge_delete_body(LLVMValueRef function) { unwrap<Function>(function)->deleteBody(); }

void bridge_delete_global(LLVMValueRef global) {
  if (bridge_has_live_uses(global))
    unwrap(global)->replaceAllUsesWith(PoisonValue::get(unwrap(global)->getType()));
  unwrap<GlobalValue>(global)->eraseFromParent();
}

bool bridge_has_live_uses(LLVMValueRef global) {
  unwrap<Constant>(global)->removeDeadConstantUsers();
  return !unwrap(global)->use_empty();
}

void bridge_expand_constant_users(LLVMValueRef global) {
  convertUsersOfConstantsToInstructions(unwrap<Constant>(global));
}

LLVMValueRef bridge_build_atomic_update(LLVMBuilderRef builder, LLVMValueRef atomic,
                                        LLVMValueRef old) {
  auto *update = unwrap<AtomicRMWInst>(atomic);
  return wrap(buildAtomicRMWValue(update->getOperation(), *unwrap(builder), unwrap(old),
                                  update->getValOperand()));
}

LLVMValueRef bridge_strip_offset(LLVMModuleRef module, LLVMValueRef pointer, long long *offset) {
  const DataLayout &layout = unwrap(module)->getDataLayout();
  APInt distance(layout.getIndexTypeSizeInBits(unwrap(pointer)->getType()), 0);
  Value *base = unwrap(pointer)->stripAndAccumulateConstantOffsets(layout, distance,
                                                                   /*AllowNonInbounds=*/true);
  *offset = distance.getSExtValue();
  return wrap(base);
}

const char *bridge_scope_function(LLVMMetadataRef scope, size_t *length) {
  StringRef name = unwrap<DILocalScope>(scope)->getSubprogram()->getName();
  *length = name.size();
  return name.data();
}

void bridge_expand_division(LLVMValueRef instruction) {
  auto *division = unwrap<BinaryOperator>(instruction);
  if (division->getOpcode() == Instruction::UDiv || division->getOpcode() == Instruction::SDiv)
    expandDivision(division);
  else
    expandRemainder(division);
}

void bridge_each_post_dominator(LLVMValueRef function,
                                void (*visit)(void *, LLVMBasicBlockRef, LLVMBasicBlockRef),
                                void *user) {
  PostDominatorTree tree(*unwrap<Function>(function));
  for (BasicBlock &block : *unwrap<Function>(function))
    visit(user, wrap(&block), wrap(tree.getNode(&block)->getIDom()->getBlock()));
}

void bridge_repair_dominance(LLVMValueRef function) {
  DominatorTree tree(*unwrap<Function>(function));
  SmallVector<Instruction *> stranded;
  for (Instruction &value : instructions(unwrap<Function>(function)))
    if (any_of(value.uses(), [&](const Use &use) { return !tree.dominates(&value, use); }))
      stranded.push_back(&value);
  for (Instruction *value : stranded)
    DemoteRegToStack(*value);
}

void bridge_skip_passes(LLVMContextRef context, const char *names) {
  static thread_local struct : OptPassGate {
    bool shouldRunPass(StringRef name, StringRef) const override {
      return !is_contained(skipped, name);
    }
    bool isEnabled() const override { return true; }
    SmallVector<StringRef> skipped;
  } gate;
  gate.skipped = to_vector(split(names, ' '));
  unwrap(context)->setOptPassGate(gate);
}

void bridge_on_no_memory(void (*handler)(void *, const char *, bool)) {
  install_bad_alloc_error_handler(handler);
  install_out_of_memory_new_handler();
}

LLVMValueRef bridge_build_unconstrained(LLVMBuilderRef handle, LLVMValueRef value) {
  IRBuilder<> &builder = *unwrap(handle);
  auto *call = unwrap<ConstrainedFPIntrinsic>(value);
  SmallVector<Value *> operands(call->arg_begin(),
                                call->arg_begin() + call->getNonMetadataArgCount());
  if (auto *comparison = dyn_cast<ConstrainedFPCmpIntrinsic>(call))
    return wrap(builder.CreateFCmp(comparison->getPredicate(), operands[0], operands[1]));
  auto plain = [&](unsigned opcode) {
    return Instruction::isCast(opcode)
               ? builder.CreateCast(Instruction::CastOps(opcode), operands[0], call->getType())
               : builder.CreateNAryOp(opcode, operands);
  };
  switch (call->getIntrinsicID()) {
#define INSTRUCTION(name, count, rounds, id)                                                       \
  case Intrinsic::id:                                                                              \
    return wrap(plain(Instruction::name));
#define FUNCTION(name, count, rounds, id)                                                          \
  case Intrinsic::id:                                                                              \
    return wrap(builder.CreateIntrinsic(call->getType(), Intrinsic::name, operands));
#include <llvm/IR/ConstrainedOps.def>
  default:
    llvm_unreachable("not a constrained intrinsic");
  }
}

void bridge_drop_unknown_bundles(LLVMValueRef value) {
  auto *call = unwrap<CallBase>(value);
  SmallVector<OperandBundleDef> known;
  for (unsigned i = 0; i < call->getNumOperandBundles(); i++)
    if (call->getOperandBundleAt(i).getTagID() <= LLVMContext::OB_LastBundleID)
      known.emplace_back(call->getOperandBundleAt(i));
  if (call->getIntrinsicID() || known.size() == call->getNumOperandBundles())
    return;
  call->replaceAllUsesWith(CallBase::Create(call, known, call->getIterator()));
  call->eraseFromParent();
}

char *bridge_valid_utf8(const char *text) {
  return strdup(json::isUTF8(text) ? text : json::fixUTF8(text).c_str());
}
