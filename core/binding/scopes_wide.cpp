// The rules under which a block is no scope, and a variable belongs to its whole function: JavaScript's
// `var`, Python's and Ruby's. They differ in which names are the function's own:
//
//     scope=function    those that it declares anywhere
//     scope=assigned    those that it declares or assigns anywhere, unless it says `nonlocal`
//     scope=onward      those that it has declared or assigned above, unless it saw such a variable already

#include <set>

#include "paralox/core/binding/scopes.hpp"
#include "paralox/core/binding/tree_walk.hpp"

namespace paralox {
namespace {

using Declarer = Scopes::Declarer;

/// Lists what a function's body declares and assigns, leaving out the functions inside it.
class Survey : TreeWalk<Survey> {
 public:
  Survey(const ast::Block& body, bool entersForIn) : entersForIn_(entersForIn) { visit(body); }

  std::vector<std::pair<const ast::Name*, Declarer>> declared;
  std::vector<const ast::Name*> assigned;
  std::set<Symbol> nonlocal;

 private:
  friend TreeWalk<Survey>;
  using TreeWalk::visit;

  static bool enters(const ast::Expr& node) { return node.effects.assigns; }
  void visit(const ast::Assign& node) { assigned.push_back(node.name), walk(node.value); }
  void visit(const ast::Var& node) { declared.emplace_back(node.name, Declarer::Var), walk(node.value); }
  void visit(const ast::Fun& node) { declared.emplace_back(node.function->name, Declarer::Fun); }
  void visit(const ast::Class& node) { declared.emplace_back(node.name, Declarer::Class); }
  void visit(const ast::Block& node) { walk(node.statements); }
  void visit(const ast::Loop& node) { walkAll(node.start, node.condition, node.increment, node.body); }
  void visit(const ast::ForIn& node) {
    entersForIn_ ? walkAll(node.start, node.sequence, node.body) : walk(node.sequence);
  }
  void visit(const ast::Nonlocal& node) {
    for (const ast::Name& name : node.names) nonlocal.insert(name.symbol);
  }

  bool entersForIn_;
};

}  // namespace

void Scopes::enterBlock(const ast::Block& block, bool mustBeScope) {
  if (!rules_.isFunctionWide() || mustBeScope || (choices_ != nullptr && !choices_->in(block).empty())) {
    open(&block);
    if (!rules_.isFunctionWide()) return anticipate(block);
    if (resolution_.blocks[block.id].hoists) anticipateGenerics(block);
    return anticipateTypes(block);
  }
  scopes_.back().innerBlocks.emplace_back();
  if (resolution_.blocks[block.id].hoistsForModel) anticipateGenerics(block);
  forwards_.open();
  anticipateTypes(block);
}

void Scopes::leaveBlock() {
  std::vector<std::vector<Symbol>>& inner = scopes_.back().innerBlocks;
  if (inner.empty()) return close();
  for (const Symbol name : inner.back()) entries_[name].declared = false;
  inner.pop_back();
  forwards_.close();
}

void Scopes::anticipateWholeFunction(const ast::Block& body) {
  const Survey survey(body, rules_.scope != ScopeRule::Onward);
  const bool assignsDeclare = rules_.scope == ScopeRule::Assigned;
  const auto expect = [&](const ast::Name& name, Declarer declarer) {
    const bool isOwn = atTopLevel() || (assignsDeclare ? !survey.nonlocal.contains(name.symbol)
                                                       : rules_.scope == ScopeRule::Function);
    if (isOwn && chosen(name) == nullptr && entries_.findHere(name.symbol) == nullptr)
      entries_[name.symbol] = {&createInScope(name), declarer};
  };
  for (const auto& [name, declarer] : survey.declared) {
    expect(*name, declarer);
    if (declarer == Declarer::Fun && rules_.genericFunctions && !atTopLevel())
      genericFor(*name).usedEarly = true;
  }
  if (!assignsDeclare && !(rules_.scope == ScopeRule::Onward && atTopLevel())) return;
  for (const ast::Name* name : survey.assigned) expect(*name, Declarer::Var);
}

/// Whether a declaration here only assigns a variable of a scope further out. A method, or a named function
/// of the top level, is Ruby's `def`, which never assigns a variable of the top level so.
bool Scopes::isOuterOnward(Symbol name) {
  if (entries_.findHere(name) != nullptr) return false;
  const ast::Function* outermost = functions_.size() > 1 ? functions_[1].facts->syntax : nullptr;
  const bool isInDef =
      outermost != nullptr &&
      (outermost->isMethod || (outermost->name->symbol != ast::kNoName && functions_[1].scopeDepth == 1));
  return entries_.findOutwards(name, [&](const Entry& entry) {
    return entry.met && !(entry.variable->globalVersion && isInDef);
  }) != nullptr;
}

// The variable exists in its own initializer, as nil.
void Scopes::startOnward(const ast::Name& name) {
  const bool isLoopVariable =
      resolution_.blocks[scopes_.back().block->id].isLoopHead && scopes_.back().innerBlocks.empty();
  if (Entry* entry = entries_.findHere(name.symbol)) {
    entry->met = true;
  } else if (isLoopVariable || !isOuterOnward(name.symbol)) {
    entries_[name.symbol] = {.variable = &createInScope(name), .met = true};
  }
}

/// A function sees a variable of the top level wherever that is declared, but the top level only below it.
/// At a prompt, an earlier entry may have declared it.
bool Scopes::isUnbornOnward(Symbol name) {
  if (rules_.scope != ScopeRule::Onward || functions_.size() > 1 || surroundings_.openEnded) return false;
  const Entry* entry = entries_.findOutwards(name, [](const Entry& /*any*/) { return true; });
  return entry != nullptr && !entry->met && entry->declarer == Declarer::Var;
}

void Scopes::startAssignment(const ast::Name& name) {
  if (rules_.scope != ScopeRule::Onward || surroundings_.openEnded || chosen(name) != nullptr) return;
  const bool isKnown =
      entries_.findOutwards(name.symbol, [](const Entry& /*any*/) { return true; }) != nullptr;
  if (!isKnown || isUnbornOnward(name.symbol)) startOnward(name);
}

void Scopes::checkNonlocal(const ast::Name& name) {
  const Entry* entry = entries_.findHere(name.symbol);
  if (rules_.scope == ScopeRule::Assigned && entry != nullptr && origins_[entry->variable->id].isParameter)
    report(name, "A parameter can't be nonlocal.", "Rename the parameter, which hides the outer variable.");
}

Variable& Scopes::declareFunctionWide(const ast::Name& name, Declarer declarer) {
  if (rules_.scope == ScopeRule::Onward) startOnward(name);
  Entry* entry = entries_.findHere(name.symbol);
  std::vector<std::vector<Symbol>>& inner = scopes_.back().innerBlocks;
  Variable* variable =
      entry != nullptr ? entry->variable : find(name.symbol, Access::Kind::Assign).candidates.back();
  const bool onlyAssigns = entry == nullptr || (!inner.empty() && !entry->declared);
  variable->outlastsBlock |=
      variable->globalVersion ? entry == nullptr || !inner.empty() : entry != nullptr && onlyAssigns;
  variable->isPreset |= variable->globalVersion && variable->outlastsBlock;
  const bool overwrites = onlyAssigns || entry->declared || variable->outlastsBlock || variable->assigned;
  if (overwrites) touch(*variable, Access::Kind::Assign);
  if (entry == nullptr && variable->annotation != nullptr) touch(*variable->annotation, Access::Kind::Assign);
  if (entry != nullptr) {
    if (!entry->declared && !inner.empty()) inner.back().push_back(name.symbol);
    *entry = {variable, declarer, true, true};
  }
  record(name, {.candidates = {&variable, 1}, .declares = true, .overwrites = overwrites});
  return *variable;
}

}  // namespace paralox
