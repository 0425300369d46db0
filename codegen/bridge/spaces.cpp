// Gives a module's pointers other address spaces, in place, so that each value keeps its identity.
#include "codegen/bridge/bridge.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

using namespace llvm;

namespace {

struct Types : ValueMapTypeRemapper {
  Type *remapType(Type *type) override {
    if (!known.contains(type)) {
      Type *mapped = rebuild(type);
      known[type] = mapped;
    }
    return known[type];
  }

  Type *rebuild(Type *type) {
    auto parts = map_to_vector(type->subtypes(), [&](Type *part) { return remapType(part); });
    if (ArrayRef(parts) == type->subtypes())
      return type;
    if (auto *record = dyn_cast<StructType>(type))
      return StructType::get(type->getContext(), parts, record->isPacked());
    if (auto *function = dyn_cast<FunctionType>(type))
      return FunctionType::get(parts[0], ArrayRef(parts).drop_front(), function->isVarArg());
    if (type->isArrayTy())
      return ArrayType::get(parts[0], type->getArrayNumElements());
    return type->isVectorTy() ? type->getWithNewType(parts[0]) : type;
  }

  DenseMap<Type *, Type *> known;
};

struct Retyped : GlobalValue {
  static void apply(GlobalValue &global, Types &types) {
    global.*&Retyped::ValueType = types.remapType(global.getValueType());
  }
};

void retypeAttributes(Function &function, Types &types) {
  for (Argument &param : function.args())
    for (Attribute attribute : param.getAttributes())
      if (attribute.isTypeAttribute())
        function.setAttributes(function.getAttributes().replaceAttributeTypeAtIndex(
            function.getContext(), param.getArgNo() + 1, attribute.getKindAsEnum(),
            types.remapType(attribute.getValueAsType())));
}

// Each symbol stays in its space, and is seen through a cast.
void seeThroughCasts(Module &module, Types &types, ValueToValueMapTy &values) {
  auto see = [&](Constant *address) {
    values[address] = ConstantExpr::getPointerCast(address, types.remapType(address->getType()));
  };
  for (GlobalValue &global : module.global_values())
    see(&global);
  for (Function &function : module)
    for (BasicBlock &block : function)
      if (block.hasAddressTaken())
        see(BlockAddress::get(&block));
}

void callDirectly(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallBase>(&instruction))
      if (auto *callee = dyn_cast<GlobalValue>(call->getCalledOperand()->stripPointerCasts()))
        call->setCalledOperand(callee);
}

void renameIntrinsics(Module &module) {
  for (Function &function : make_early_inc_range(module))
    if (auto renamed = Intrinsic::remangleIntrinsicFunction(&function)) {
      function.replaceAllUsesWith(*renamed);
      function.eraseFromParent();
    }
}

} // namespace

void bridge_renumber_spaces(LLVMModuleRef handle, const unsigned (*changes)[2], size_t count) {
  Module &module = *unwrap(handle);
  Types types;
  for (const auto &[from, to] : ArrayRef(changes, count))
    types.known[PointerType::get(module.getContext(), from)] =
        PointerType::get(module.getContext(), to);
  ValueToValueMapTy values;
  seeThroughCasts(module, types, values);
  ValueMapper mapper(values, RF_IgnoreMissingLocals | RF_NoModuleLevelChanges, &types);
  for (GlobalVariable &variable : module.globals())
    if (variable.hasInitializer())
      variable.replaceInitializer(mapper.mapConstant(*variable.getInitializer()));
  for (GlobalAlias &alias : module.aliases())
    Retyped::apply(alias, types);
  for (Function &function : module) {
    mapper.remapFunction(function);
    Retyped::apply(function, types);
    retypeAttributes(function, types);
    callDirectly(function);
  }
  renameIntrinsics(module);
  for (GlobalValue &global : module.global_values())
    global.removeDeadConstantUsers();
}
