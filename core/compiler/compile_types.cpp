// Annotations and declared types. Both are ordinary values in registers. An annotation is checked by an
// instruction that asks the model, and a declared type is only passed along to the look-ups that want it.

#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {

bool FunctionCompiler::mayBeAnnotated(const Variable& variable) const {
  return variable.globalVersion ? context_.resolution.names[variable.name].isTyped
                                : variable.annotation != nullptr;
}

void FunctionCompiler::checkAgainst(Register annotation, Register value, Question question, Symbol name) {
  emit({.op = Op::Check, .a = value, .c = annotation, .k = unit_.site({question, unit_.name(name), 1})});
}

/// Before the variable is assigned.
void FunctionCompiler::check(const Variable& variable, Register value) {
  if (!mayBeAnnotated(variable)) return;
  const Temporaries temporaries(*this);
  Register annotation = reserve();
  if (variable.globalVersion) {
    emit({.op = Op::PeekGlobal, .a = annotation, .k = globalOf(variable, GlobalPart::Annotation)});
  } else if (variable.annotation->isBoxed()) {
    load(*variable.annotation, annotation);
  } else {
    annotation = fetchCell(*variable.annotation, annotation);
  }
  Label hasNone;
  if (variable.globalVersion || variable.annotation->usedEarly)
    emitJump(hasNone, {.op = Op::IfSame, .a = annotation, .k = UnitBuilder::constant(Unset{})});
  checkAgainst(annotation, value, Question::CheckVariable, variable.name);
  land(hasNone);
}

/// Evaluates what this function gives, and checks that against its annotation.
Register FunctionCompiler::checkResult(const ast::Expr& value, Question question) {
  const Position at = at_;
  const Register result = operand(value);
  at_ = at;
  if (facts_.result != nullptr)
    checkAgainst(fetchCell(*facts_.result, reserve()), result, question, facts_.syntax->name->symbol);
  return result;
}

/// Takes a register for the rest of the scope if this variable for a type has none yet, else returns 0.
Register FunctionCompiler::registerForType(const Variable* type) {
  return type != nullptr && context_.registers[type->id] == 0 ? reserve() : 0;
}

// Any declaration comes here, as one without types must undo those of an earlier one of the same variable.
void FunctionCompiler::defineTypes(const Variable& variable, DeclaredTypes types) {
  const Temporaries temporaries(*this);
  const auto orUnset = [&](Register type) {
    if (type == 0) loadConstant(type = reserve(), Unset{});
    return type;
  };
  const auto inGlobal = [&](GlobalPart part, Register type) {
    emit({.op = Op::DefineGlobal, .a = orUnset(type), .k = globalOf(variable, part)});
  };
  const auto inLocal = [&](const Variable& holder, Register type) {
    context_.registers[holder.id] == 0 ? initialize(holder, type) : store(holder, orUnset(type));
  };
  const Resolution::NameFacts name = context_.resolution.names[variable.name];
  const bool isBound = variable.readByCallees && context_.registers[variable.id] != 0;
  if (name.isTyped && (variable.globalVersion || isBound)) inGlobal(GlobalPart::Annotation, types.annotation);
  if (variable.globalVersion && name.isTypedGlobal && context_.rules.passDeclaredTypes)
    inGlobal(GlobalPart::DeclaredType, types.declared);
  if (variable.annotation != nullptr) inLocal(*variable.annotation, types.annotation);
  if (!variable.globalVersion && types.annotation == 0 && types.declared != 0)
    inLocal(*variable.declaredType, types.declared);
}

/// Under dynamic scope a callee that assigns the variable takes it for a global, and looks there for its
/// type.
void FunctionCompiler::bindAnnotation(const Variable& variable) {
  if (variable.annotation == nullptr) return;
  const Temporaries temporaries(*this);
  const Register type = reserve();
  context_.registers[variable.annotation->id] != 0 ? load(*variable.annotation, type)
                                                   : loadConstant(type, Unset{});
  emit({.op = Op::BindDynamic, .a = type, .k = globalOf(variable, GlobalPart::Annotation)});
  ++dynamicBindings_;
}

void FunctionCompiler::loadType(const Use& use, Register to) {
  const Variable& variable = *use.variable();
  if (!variable.globalVersion) return load(*variable.declaredType, to);
  emit({.op = Op::PeekGlobal, .a = to, .k = globalOf(variable, GlobalPart::DeclaredType)});
}

/// As `operand`. The class of `this` is not loaded, since the model can tell it from where the code stands.
FunctionCompiler::Typed FunctionCompiler::typedOperand(const ast::Expr& expression, bool wantsType,
                                                       ast::Effects later, std::optional<Register> scratch) {
  const auto* name = expression.as<ast::Name>();
  const bool isThis = name != nullptr && name->symbol == ast::kThis;
  const bool hasType = wantsType && context_.resolution.mayHaveType(expression) &&
                       !(isThis && useOf(*name).declaredType()->role == Variable::Role::Home);
  if (!hasType) return {operand(expression, later, scratch), 0, isThis};
  const Register type = reserve();
  if (name != nullptr)
    return loadType(useOf(*name), type), Typed{operand(expression, later, scratch), type, isThis};
  const Register reg = scratch ? *scratch : reserve();
  into(expression, {reg, true, type});
  return {reg, type};
}

}  // namespace paralox
