// Scopes, and the declarations of variables and functions.

#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {

/// Makes the globals that code may use without a declaration. One that has a value keeps it.
void FunctionCompiler::presetGlobals() {
  for (const Variable* variable : context_.resolution.variables()) {
    if (!variable->isPreset) continue;
    const Temporaries temporaries(*this);
    const Register value = fetchCell(*variable, reserve());
    Label hasValue;
    emitJump(hasValue, {Op::IfSet, value});
    if (variable->startsAsNil) loadConstant(value, std::monostate{});
    land(hasValue);
    emit({.op = Op::DefineGlobal, .a = value, .k = globalOf(*variable)});
  }
}

void FunctionCompiler::enterScope(const ast::Block& block) {
  for (const Variable* variable = context_.resolution.blocks[block.id].first; variable != nullptr;
       variable = variable->nextInBlock) {
    if (variable->role == Variable::Role::Forward && variable->used) {
      emit({.op = Op::ForwardType, .a = place(*variable, reserve()), .k = unit_.name(variable->name)});
    }
    // A parameter has its register already, even if it is declared again.
    if ((!variable->usedEarly && !variable->outlastsBlock) || context_.registers[variable->id] != 0) continue;
    if (variable->role == Variable::Role::Declared && variable->startsAsNil) {
      const Register reg = reserve();
      loadConstant(reg, std::monostate{});
      initialize(*variable, reg);
    } else if (variable->role != Variable::Role::Generic) {
      startUnset(*variable, reserve());
    } else if (variable->soleFunction == nullptr || !variable->soleFunction->isLoneMethod()) {
      newGeneric(*variable);
    }
  }
  if (!context_.resolution.blocks[block.id].hoists) return;
  const auto& classes = context_.resolution.hoistedClasses;
  if (const auto here = classes.find(block.id); here != classes.end()) {
    for (const ast::Class* type : here->second) declareClass(*type);
  }
  for (const ast::Stmt& each : block.statements) {
    const auto* fun = each.as<ast::Fun>();
    if (fun != nullptr && context_.resolution.functions[fun->function->id].hoisted)
      declareFunction(*fun->function);
  }
}

void FunctionCompiler::newGeneric(const Variable& generic) {
  const Register reg = reserve();
  if (generic.outerGeneric != nullptr) {
    load(*generic.outerGeneric, reg);
  } else {
    loadConstant(reg, std::monostate{});
  }
  emit({.op = Op::NewGeneric, .a = reg, .b = reg, .k = unit_.name(generic.name)});
  initialize(generic, reg);
}

/// Evaluates a function's annotations into new registers, and returns the first.
Register FunctionCompiler::annotations(const FunctionFacts& facts) {
  const Register first = reserve(0);
  if (!facts.isAnnotated) return first;
  const auto evaluate = [&](const ast::Name& annotation, const Variable& holder) {
    at_ = annotation.at;
    loadUse(useOf(annotation), {place(holder, reserve())});
  };
  std::size_t i = 0;
  for (const ast::Parameter& parameter : facts.syntax->parameters) {
    if (parameter.annotation != nullptr) evaluate(*parameter.annotation, *facts.annotations[i]);
    ++i;
  }
  if (facts.result != nullptr) evaluate(*facts.syntax->result, *facts.result);
  return first;
}

// The instruction sets `to` before it copies the captures, which is how a function can capture itself.
void FunctionCompiler::closure(const FunctionFacts& facts, Register to, Register annotationWindow,
                               const Variable* ownName) {
  FunctionCompiler(context_, facts, this).compile();
  const Temporaries temporaries(*this);
  at_ = facts.syntax->at;
  Buffer<CaptureSource> sources;
  Register ownBox = 0;
  for (const Variable* variable : facts.freeVariables) {
    const bool isItself = variable == facts.itself || variable == ownName;
    if (isItself && !variable->isBoxed()) {
      sources.push_back({false, to});
    } else if (variable->isBoxed() && context_.resolution.captureOf(facts, *variable).copies) {
      sources.push_back({false, copyBox(*variable)});
      if (isItself) ownBox = sources.back().index;
    } else if (const Location at = isInGlobal(*variable) ? Location{1, false, 0} : locate(*variable);
               at.hops == 0) {
      sources.push_back({at.isCapture, at.index});
    } else {
      sources.push_back({false, fetchCell(*variable, reserve())});
    }
  }
  unit_.function(facts.syntax->id).captures = std::move(sources);
  if (facts.isAnnotated) {
    emit({.op = Op::TypedClosure, .a = to, .b = annotationWindow, .k = facts.syntax->id});
  } else {
    emit({.op = Op::Closure, .a = to, .k = facts.syntax->id});
  }
  if (ownBox != 0) emit({Op::SetBox, ownBox, to});
}

/// A new box with the variable's value, for a closure that copies what others share.
Register FunctionCompiler::copyBox(const Variable& variable) {
  const Register box = reserve();
  load(variable, box);
  emit({Op::NewBox, box, box});
  return box;
}

void FunctionCompiler::anonymousClosure(const ast::Function& syntax, Register to, bool isLoose) {
  const Temporaries temporaries(*this);
  const FunctionFacts& facts = context_.resolution.functions[syntax.id];
  closure(facts, to, annotations(facts));
  unit_.function(syntax.id).isLooseMethod = isLoose && syntax.isMethod;
}

void FunctionCompiler::visit(const ast::Lambda& node, Target to) {
  const Register reg = scratchFor(to);
  anonymousClosure(*node.function, reg, true);
  move(to.reg, reg);
}

void FunctionCompiler::visit(const ast::Fun& node) {
  if (!context_.resolution.functions[node.function->id].hoisted) declareFunction(*node.function);
}

void FunctionCompiler::declareFunction(const ast::Function& syntax) {
  const FunctionFacts& facts = context_.resolution.functions[syntax.id];
  if (facts.lifted) return FunctionCompiler(context_, facts, this).compile();
  const Use name = useOf(*syntax.name);
  at_ = syntax.at;
  if (context_.rules.genericFunctions && !facts.isLoneMethod()) return declareMethod(facts, name);

  const Variable& variable = *name.variable();
  Register reg = registerToDefine(name);
  const Temporaries temporaries(*this);
  const Register annotationWindow = annotations(facts);
  if (facts.previous != nullptr) {
    const Register previous = reserve();
    loadUse(context_.resolution.useOf(facts.previousValue), {previous}, false);
    initialize(*facts.previous, previous);
  }
  // A box must exist before the closure that captures it.
  const bool itselfIsBoxed = facts.itself != nullptr && facts.itself->isBoxed();
  if (itselfIsBoxed) startUnset(*facts.itself, reserve());
  if (reg != 0 && variable.isBoxed()) startUnset(variable, std::exchange(reg, 0));
  if (reg == 0) reg = reserve();
  closure(facts, reg, annotationWindow, &variable);
  unit_.function(syntax.id).isLooseMethod = syntax.isMethod;
  if (itselfIsBoxed) store(*facts.itself, reg);
  define(name, reg);
}

/// A `fun` that adds a method to its scope's generic function.
void FunctionCompiler::declareMethod(const FunctionFacts& facts, const Use& name) {
  if (facts.generic != nullptr && context_.registers[facts.generic->id] == 0) newGeneric(*facts.generic);
  const Register reg = registerToDefine(name);
  const Temporaries temporaries(*this);
  const Register annotationWindow = annotations(facts);
  const Register generic = reserve();
  at_ = facts.syntax->at;
  if (facts.generic != nullptr) {
    load(*facts.generic, generic);
  } else {
    emit({.op = Op::TopGeneric, .a = generic, .k = unit_.name(facts.syntax->name->symbol)});
  }
  if (reg != 0) move(reg, generic);
  define(name, reg != 0 ? reg : generic);
  if (facts.generic == nullptr && !name.variable()->globalVersion)
    emit({.op = Op::DefineGlobal,
          .a = generic,
          .k = unit_.global(facts.syntax->name->symbol, 0, GlobalPart::Value)});
  const Register method = reserve();
  closure(facts, method, annotationWindow);
  emit({Op::AddMethod, generic, method});
}

void FunctionCompiler::declareVariable(const ast::Var& node, bool isNoted) {
  const Use name = useOf(*node.name);
  const Variable& variable = *name.variable();
  const ast::Name* annotation =
      context_.rules.annotations == Annotations::Checked ? node.annotation.get() : nullptr;
  const bool infers = context_.rules.passDeclaredTypes && annotation == nullptr && node.value != nullptr &&
                      context_.resolution.mayHaveType(*node.value) &&
                      (variable.globalVersion || variable.declaredType != variable.annotation) &&
                      (variable.globalVersion || !name.overwrites);
  Register reg = registerToDefine(name);
  Register type = annotation != nullptr ? registerForType(variable.annotation)
                  : infers              ? registerForType(variable.declaredType)
                                        : 0;
  const Temporaries temporaries(*this);
  if (reg == 0) reg = reserve();
  if (type == 0 && (annotation != nullptr || infers)) type = reserve();
  if (annotation != nullptr) into(*annotation, {type});
  if (node.value != nullptr) {
    into(*node.value, {reg, true, infers ? type : Register{0}});
  } else {
    loadConstant(reg, std::monostate{});
  }
  at_ = node.at;
  if (annotation != nullptr) checkAgainst(type, reg, Question::CheckVariable, variable.name);
  if (isNoted) note(NoteInfo::Kind::Declare, variable, reg);
  define(name, reg, {infers ? Register{0} : type, type});
}

}  // namespace paralox
