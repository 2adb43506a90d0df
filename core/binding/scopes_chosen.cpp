// The variables that a model has chosen. One may be declared in a block that it outlasts, several times, or
// never, so it is made when its scope opens. From there on it is like those of the built-in rules: it exists
// from the start of its scope only if something can reach it before its declaration has run.

#include <algorithm>

#include "paralox/core/binding/hoisting.hpp"
#include "paralox/core/binding/scopes.hpp"

namespace paralox {

using Start = scoping::Lifetime::Start;

void Scopes::createChosen(const ast::Block& block) {
  for (const Choices::Chosen* each : choices_->in(block)) {
    const ScopeOutline::Mention& first = *each->first;
    const scoping::Lifetime& lifetime = each->lifetime;
    Variable& variable =
        create(first.symbol, first.node != nullptr ? first.node->at : kNowhere, Variable::Role::Declared);
    variable.reason = each->reason;
    variable.isChosen = true;
    variable.startsAsNil = lifetime.start ? lifetime.start == Start::Nil : rules_.startsAsNil();
    variable.mayBeAssignedUnset = lifetime.start != Start::Dead;
    if (!atTopLevel()) {
      addToBlock(variable);
      anticipateAnnotation(variable);
      variable.readByCallees = variable.assignedByCallees = lifetime.isDynamic;
    } else if (each->isApart && (rules_.bindsEarly() || !surroundings_.openEnded)) {
      variable.globalVersion = nextVersion_++;
    } else {
      variable.globalVersion = rules_.bindsEarly() ? surroundings_.visibleVersion(first.name).value_or(0) : 0;
      if (!first.declares()) variable.at = kNowhere;
    }

    // Unless the model has said that it spans its scope, the rules say from where they can see it.
    const bool looksAhead = (rules_.scope >= ScopeRule::Block && rules_.scope != ScopeRule::Onward) ||
                            (rules_.scope == ScopeRule::Hoisted && first.kind >= scoping::Mention::Kind::Fun);
    Entry& entry = chosen_[each->id] = {.variable = &variable};
    entry.isHidden = !lifetime.start && !lifetime.isHoisted && !looksAhead;
    if (!each->isApart) entries_[variable.name] = entry;
  }
}

/// The entry in the table, which the names that are left to the rules find, is a copy.
void Scopes::publish(const Entry& entry) {
  Entry* copy = entries_.findOutwards(entry.variable->name,
                                      [&](const Entry& each) { return each.variable == entry.variable; });
  if (copy != nullptr) *copy = entry;
}

/// Lets the names that are left to the rules see the variable from here on.
void Scopes::reveal(const Choices::Chosen& variable) {
  Entry& entry = chosen_[variable.id];
  if (!std::exchange(entry.isHidden, false) && !variable.isApart) return;
  if (variable.isApart && variable.scope->block == scopes_.back().block)
    entries_[entry.variable->name] = entry;
  publish(entry);
}

Scopes::Found Scopes::findChosen(const ast::Name& name, const Choices::Choice& choice, Access::Kind kind) {
  Entry entry = chosen_[choice.variable->id];
  entry.isHidden = false;
  // What is hoisted is judged by the names that it uses, so under another name a variable may be early.
  entry.declared &= name.symbol == entry.variable->name;
  Found found;
  offer(entry, found);
  Variable& variable = *entry.variable;
  if (variable.globalVersion) {
    found.mayBeUnset = true;
    variable.isPreset |=
        variable.startsAsNil || (variable.mayBeAssignedUnset && kind == Access::Kind::Assign);
    noteFreeUse(variable.name, kind);
  }
  if (kind == Access::Kind::Assign && !choice.variable->isApart) reveal(*choice.variable);
  return found;
}

void Scopes::startChosenInitializer(const ast::Name& name, const Choices::Choice& choice) {
  if (choice.isAnswered) return;
  checkRedeclaration(name, Declarer::Var);
  if (!hidesOuterInInitializer() || choice.variable->lifetime.start) return;
  scopes_.back().initializing = name.symbol;
  reveal(*choice.variable);
}

Variable& Scopes::declareChosen(const ast::Name& name, const Choices::Choice& choice, Declarer declarer) {
  if (declarer == Declarer::Parameter || (declarer != Declarer::Var && !choice.isAnswered))
    checkRedeclaration(name, declarer);
  Scope& scope = scopes_.back();
  scope.initializing = ast::kNoName;
  Entry& entry = chosen_[choice.variable->id];
  Variable& variable = *entry.variable;
  const bool isInItsBlock = choice.variable->scope->block == scope.block && scope.innerBlocks.empty();
  const bool isOwn = variable.owner == &function();

  variable.outlastsBlock |= !isInItsBlock;
  variable.isPreset |= variable.globalVersion && variable.outlastsBlock;
  // What is hoisted is not declared in the order of the source.
  const bool isReordered = resolution_.blocks[scope.block->id].hoists || !scope.innerBlocks.empty();
  variable.usedEarly |= !variable.globalVersion && (!isOwn || (isReordered && declarer >= Declarer::Fun));
  origins_[variable.id].isParameter |= declarer == Declarer::Parameter;
  const bool overwrites = entry.met || variable.outlastsBlock || variable.assigned;
  if (overwrites) touch(variable, Access::Kind::Assign);
  if (!isOwn && variable.annotation != nullptr) touch(*variable.annotation, Access::Kind::Assign);

  // Only until its block ends is it certain that this declaration has run.
  const bool isCertain = isOwn && (isInItsBlock || scope.innerBlocks.empty());
  if (isCertain && !isInItsBlock && !entry.declared) scope.declaredForNow.push_back(&entry);
  entry.declared |= isCertain;
  entry.met = true;
  entry.declarer = declarer;
  reveal(*choice.variable);
  publish(entry);
  record(name, {.candidates = {&entry.variable, 1}, .declares = true, .overwrites = overwrites});
  return variable;
}

void Scopes::forgetDeclarations() {
  for (Entry* entry : scopes_.back().declaredForNow) {
    entry->declared = false;
    publish(*entry);
  }
}

Variable* Scopes::loopVariable(const ast::Block& head, bool& isFresh) const {
  Variable* first = resolution_.blocks[head.id].first;
  if (choices_ == nullptr || first == nullptr) return first;
  const auto* declaration = head.statements.empty() ? nullptr : head.statements.front().as<ast::Var>();
  Variable* declared = declaration != nullptr ? resolution_.useOf(*declaration->name).variable() : nullptr;
  for (Variable* each = first; each != nullptr; each = each->nextInBlock) {
    if (each == declared) first = each;
  }
  for (const Choices::Chosen* each : choices_->in(head)) {
    if (chosen_[each->id].variable == first) isFresh = each->lifetime.isFresh.value_or(isFresh);
  }
  return first;
}

void Scopes::hoist(const ast::Block& block, bool isTopLevel) {
  paralox::hoist(block, isTopLevel, rules_, resolution_, choices_.get());
}

}  // namespace paralox
