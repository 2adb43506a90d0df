// Scopes, and the declarations of functions, classes and object literals. The code only creates a class and
// offers its members one by one. What a class or a member is, the model decides when that code runs.

#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {

void FunctionCompiler::enterScope(const ast::Block& block) {
  for (const Variable* variable = context_.resolution.blocks[block.id].first; variable != nullptr;
       variable = variable->nextInBlock) {
    if (!variable->usedEarly) continue;
    if (variable->role != Variable::Role::Generic) {
      startUnset(*variable, reserve());
    } else if (variable->soleFunction == nullptr || !variable->soleFunction->isLoneMethod()) {
      newGeneric(*variable);
    }
  }
  if (context_.rules.scope != ScopeRule::Hoisted) return;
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
  std::size_t i = 0;
  for (const ast::Parameter& parameter : facts.syntax->parameters) {
    if (const ast::Name* annotation = parameter.annotation) {
      at_ = annotation->at;
      loadUse(useOf(*annotation), {place(*facts.annotations[i], reserve())});
    }
    ++i;
  }
  return first;
}

// The instruction sets `to` before it copies the captures, which is how a function can capture itself.
void FunctionCompiler::closure(const FunctionFacts& facts, Register to, Register annotationWindow,
                               const Variable* ownName) {
  FunctionCompiler(context_, facts, this).compile();
  const Temporaries temporaries(*this);
  at_ = facts.syntax->at;
  Buffer<CaptureSource> sources;
  for (const Variable* variable : facts.freeVariables) {
    if ((variable == facts.itself || variable == ownName) && !variable->isBoxed()) {
      sources.push_back({false, to});
    } else if (const Location at = isInGlobal(*variable) ? Location{1, false, 0} : locate(*variable);
               at.hops == 0) {
      sources.push_back({at.isCapture, at.index});
    } else {
      sources.push_back({false, fetchCell(*variable, reserve())});
    }
  }
  unit_.function(facts.syntax->id).captures = std::move(sources);
  if (facts.syntax->isAnnotated) {
    emit({.op = Op::TypedClosure, .a = to, .b = annotationWindow, .k = facts.syntax->id});
  } else {
    emit({.op = Op::Closure, .a = to, .k = facts.syntax->id});
  }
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
  const Register method = reserve();
  closure(facts, method, annotationWindow);
  emit({Op::AddMethod, generic, method});
}

void FunctionCompiler::create(const ast::Body& body, Question question, Symbol name, Register to) {
  const Temporaries temporaries(*this);
  const Register window = arguments(body.parents);
  at_ = body.at;
  const SiteInfo site{.question = question,
                      .name = unit_.name(name),
                      .argumentCount = static_cast<std::uint16_t>(body.parents.size()),
                      .memberCount = static_cast<std::uint32_t>(body.members.size())};
  emit({.op = Op::Create, .a = to, .b = window, .k = unit_.site(site)});
}

// The holder exists before its members do, so an annotation can name the class that it is in.
void FunctionCompiler::members(const ast::Body& body, Register holder) {
  place(*useOf(*body.home).variable(), holder);
  for (const ast::Member& member : body.members) {
    const Temporaries temporaries(*this);
    const Register value = member.method != nullptr ? reserve() : operand(*member.value);
    if (member.method != nullptr) anonymousClosure(*member.method, value, false);
    at_ = member.at;
    const Question question = member.method != nullptr ? Question::DefineMethod : Question::DefineField;
    emit({.op = Op::SetField,
          .a = value,
          .c = holder,
          .k = unit_.site({question, unit_.name(member.name->symbol)})});
  }
}

void FunctionCompiler::visit(const ast::Class& node) {
  const Use name = useOf(*node.name);
  const Register reg = registerToDefine(name);
  const Temporaries temporaries(*this);
  const Register holder = reserve();
  create(*node.body, Question::NewClass, node.name->symbol, holder);
  if (reg != 0) move(reg, holder);
  define(name, reg != 0 ? reg : holder);
  members(*node.body, holder);
}

void FunctionCompiler::visit(const ast::Object& node, Target to) {
  const Register holder = scratchFor(to);
  create(*node.body, Question::NewLiteral, ast::kNoName, holder);
  members(*node.body, holder);
  move(to.reg, holder);
}

void FunctionCompiler::visit(const ast::Var& node) {
  const Use name = useOf(*node.name);
  Register reg = registerToDefine(name);
  const Temporaries temporaries(*this);
  if (reg == 0) reg = reserve();
  if (node.value != nullptr) {
    into(*node.value, {reg});
  } else {
    loadConstant(reg, std::monostate{});
  }
  at_ = node.at;
  note(NoteInfo::Kind::Declare, *name.variable(), reg);
  define(name, reg);
}

}  // namespace paralox
