// The variables that hold types. An annotation is evaluated once, where it is declared, and kept in a
// variable without a name. Closures capture that like any other, so checks need no rules of scope of their
// own.

#include "paralox/core/binding/scopes.hpp"

namespace paralox {

void Scopes::noteTypedNames() {
  std::vector<Resolution::NameFacts>& names = resolution_.names;
  names.resize(tree_.map->symbolCount());
  for (Resolution::NameFacts& name : names) name.isGetter = surroundings_.openEnded;
  if (rules_.annotations != Annotations::Checked) return;
  const auto noteTyped = [&](Symbol name) { names[name].isTyped = names[name].isTypedGlobal = true; };
  for (const Symbol name : tree_.typedNames) noteTyped(name);
  for (Symbol name = 0; name < names.size(); ++name) {
    const auto& elsewhere = surroundings_.isTypedElsewhere;
    if (surroundings_.openEnded || (elsewhere && elsewhere(tree_.map->spelling(name)))) noteTyped(name);
  }
  // A function may use a global above its declaration, so this can't wait for the walk.
  if (!names[ast::kNoName].isTyped) return;
  for (const ast::Stmt& statement : tree_.script().body->statements) {
    const auto* var = statement.as<ast::Var>();
    if (var == nullptr || var->value == nullptr) continue;
    const auto* other = var->value->as<ast::Name>();
    if (other != nullptr ? names[other->symbol].isTypedGlobal : resolution_.mayHaveType(*var->value))
      names[var->name->symbol].isTypedGlobal = true;
  }
}

// Two classes often name each other, so an annotation can't always wait for its class.
void Scopes::anticipateTypes(const ast::Block& block) {
  for (const ast::Stmt& statement : block.statements) {
    const auto* type = statement.as<ast::Class>();
    if (type == nullptr || forwards_.findHere(type->name->symbol) != nullptr) continue;
    Variable& forward = hidden(*type->name, Variable::Role::Forward);
    addToBlock(forward, &block);
    forwards_[forward.name] = &forward;
  }
}

void Scopes::completeType(const ast::Class& declaration) {
  Resolution::ClassFacts& facts = resolution_.classes[&declaration];
  Variable*& forward = forwards_[declaration.name->symbol];
  facts.forward = forward;
  // Hoisted classes are not made in the order of the source, so any annotation may come before its class.
  if (!facts.hoisted) forward = nullptr;
}

void Scopes::useType(const ast::Name& name) {
  Found found = find(name, Access::Kind::Read);
  Variable* const* forward =
      forwards_.findOutwards(name.symbol, [](const Variable* /*any*/) { return true; });
  const bool isCertain = !found.candidates.empty() && !found.mayBeUnset && rules_.scope != ScopeRule::Hoisted;
  if (forward != nullptr && *forward != nullptr && !isCertain) {
    for (Variable* candidate : found.candidates) candidate->isPreset = false;
    found.candidates.push_back(*forward);
    found.mayBeUnset = false;
  }
  touchCandidates(name, found, Access::Kind::Read, 0);
}

Variable& Scopes::typeVariableFor(const Variable& variable) {
  Variable& type = create(variable.name, variable.at, Variable::Role::Type);
  addToBlock(type);
  return type;
}

void Scopes::annotate(Variable& variable) {
  if (variable.annotation == nullptr)
    variable.declaredType = variable.annotation = &typeVariableFor(variable);
}

/// For a variable that serves several declarations, any of which may be annotated.
void Scopes::anticipateAnnotation(Variable& variable) {
  if (!resolution_.names[variable.name].isTyped) return;
  annotate(variable);
  variable.annotation->usedEarly = true;
}

void Scopes::giveTypes(Variable& variable, const ast::Var& declaration) {
  if (variable.globalVersion) return;
  if (rules_.annotations != Annotations::Checked && declaration.annotation != nullptr) return;
  if (declaration.annotation != nullptr) return annotate(variable);
  // A closure that names the variable above this point has been resolved without a type to capture.
  const bool infers = rules_.passDeclaredTypes && declaration.value != nullptr && !variable.used &&
                      !resolution_.useOf(*declaration.name).overwrites &&
                      resolution_.mayHaveType(*declaration.value);
  if (!infers) return;
  variable.declaredType = &typeVariableFor(variable);
}

}  // namespace paralox
