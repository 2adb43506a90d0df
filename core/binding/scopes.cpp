// The binding rules for variables: which declaration a name means, and whether a second one is allowed. Most
// rules give each name exactly one variable. Under `scope=late` the answer depends on what has run so far, so
// a name gets a list of candidates, and the running code takes the first that is set.

#include "paralox/core/binding/scopes.hpp"

#include <algorithm>

#include "paralox/core/syntax/lexer.hpp"

namespace paralox {
namespace {

using Role = Variable::Role;

}  // namespace

Scopes::Scopes(const ast::Tree& tree, Resolution& resolution, const BindingRules& rules,
               const Surroundings& surroundings, Budget& budget)
    : tree_(tree),
      resolution_(resolution),
      rules_(rules),
      surroundings_(surroundings),
      budget_(budget),
      entries_(tree.map->symbolCount()),
      hoisted_(tree.map->symbolCount()),
      generics_(tree.map->symbolCount()),
      forwards_(tree.map->symbolCount()),
      names_(tree.map->symbolCount()),
      closures_(budget),
      nextVersion_(surroundings.firstFreeVersion) {
  resolution.copiesByDefault = rules.captureByCopy;
  resolution.mayHaveOperators = resolution.mayReplaceAnyMember = surroundings.openEnded;
  noteTypedNames();
  if (!rules.model) return;
  choices_ = std::make_unique<Choices>(tree, resolution, rules, surroundings, budget);
  chosen_.resize(choices_->variableCount());
}

void Scopes::enterFunction(FunctionFacts& function) {
  function.parent = functions_.empty() ? nullptr : functions_.back().facts;
  functions_.push_back({&function, scopes_.size()});
}

void Scopes::open(const ast::Block* block) {
  scopes_.push_back({block, functions_.back().loopStarts.size()});
  entries_.open();
  hoisted_.open();
  generics_.open();
  forwards_.open();
  if (choices_ != nullptr && block != nullptr) createChosen(*block);
}

void Scopes::close() {
  if (choices_ != nullptr) forgetDeclarations();
  scopes_.pop_back();
  entries_.close();
  hoisted_.close();
  generics_.close();
  forwards_.close();
}

void Scopes::enterLoop() { functions_.back().loopStarts.push_back(++time_); }
void Scopes::leaveLoop() { functions_.back().loopStarts.pop_back(); }

void Scopes::renewEachTurn(const Variable& variable) { ++origins_[variable.id].loopDepth; }

void Scopes::report(Position at, std::string_view text, std::string message, std::string note) {
  if (resolution_.diagnostics.size() == kMaxDiagnostics) return;
  resolution_.diagnostics.push_back(
      {tree_.map->spanAt(at), " at '" + std::string(text) + "'", std::move(message), std::move(note)});
}

void Scopes::report(const ast::Name& name, std::string message, std::string note) {
  report(name.at, tree_.text(name), std::move(message), std::move(note));
}

// Declaring

Variable& Scopes::create(Symbol name, Position at, Role role) {
  budget_.take(price::kVariable);
  // The limit on nesting keeps these small.
  origins_.push_back(
      {static_cast<std::uint16_t>(functions_.size()), static_cast<std::uint16_t>(scopes_.size()),
       static_cast<std::uint16_t>(role == Role::Declared ? scopes_.back().loopDepth
                                                         : functions_.back().loopStarts.size())});
  return resolution_.add({.name = name,
                          .at = at,
                          .role = role,
                          .owner = &function(),
                          .startsAsNil = rules_.startsAsNil(),
                          .mayBeAssignedUnset = rules_.isFunctionWide()});
}

Variable& Scopes::createInScope(const ast::Name& name, Role role) {
  Variable& variable = create(name.symbol, name.at, role);
  if (atTopLevel()) {
    // Under `scope=local` a name that is used above its declaration is a global, and stays one.
    const Variable* outside = names_[name.symbol].outsideGlobal;
    const bool isByName = rules_.scope == ScopeRule::Local &&
                          (surroundings_.openEnded || (outside != nullptr && outside->isPreset));
    variable.globalVersion = rules_.bindsEarly() && !isByName ? nextVersion_++ : 0;
    return variable;
  }
  addToBlock(variable);
  if (rules_.reusesVariables() && role == Role::Declared) anticipateAnnotation(variable);
  return variable;
}

void Scopes::addToBlock(Variable& variable, const ast::Block* block) {
  Resolution::Locals& locals = resolution_.blocks[(block != nullptr ? block : scopes_.back().block)->id];
  (locals.last != nullptr ? locals.last->nextInBlock : locals.first) = &variable;
  locals.last = &variable;
}

Variable& Scopes::global(Symbol name, std::uint32_t version) {
  Variable*& variable = names_[name].outsideGlobal;
  if (variable == nullptr) {
    variable = &create(name, kNowhere, Role::Declared);
    variable->owner = functions_.front().facts;
    variable->globalVersion = version;
    origins_.back() = {1, 1, 0};
  }
  return *variable;
}

Variable& Scopes::hidden(const ast::Name& name, Role role) { return create(name.symbol, name.at, role); }

void Scopes::alias(Symbol name, Variable& first, bool orNext) {
  entries_[name] = {.variable = &first, .isAlias = true, .hasOtherwise = orNext};
}

void Scopes::anticipate(const ast::Block& block) {
  anticipateTypes(block);
  if (resolution_.blocks[block.id].hoistsForModel) anticipateGenerics(block);
  if (rules_.isFunctionWide()) return anticipateWholeFunction(block);
  if (rules_.scope != ScopeRule::Hoisted && !rules_.reusesVariables()) return;
  const auto expect = [&](const ast::Name& name, Declarer declarer) {
    if (chosen(name) != nullptr) return;
    if (rules_.scope == ScopeRule::Hoisted) {
      if (declarer != Declarer::Var) hoist(name, declarer);
    } else if (entries_.findHere(name.symbol) == nullptr) {
      entries_[name.symbol].variable = &createInScope(name);
    }
  };
  for (const ast::Stmt& statement : block.statements) {
    if (const auto* var = statement.as<ast::Var>()) expect(*var->name, Declarer::Var);
    if (const auto* type = statement.as<ast::Class>()) {
      expect(*type->name, Declarer::Class);
      for (const ast::Member& member : type->body->members) {
        if (member.method != nullptr) giveName(member.name->symbol);
      }
    }
    if (const auto* fun = statement.as<ast::Fun>()) {
      expect(*fun->function->name, Declarer::Fun);
      if (rules_.genericFunctions && !atTopLevel()) genericFor(*fun->function->name).usedEarly = true;
    }
  }
}

bool Scopes::overloads(const Entry& earlier, Declarer declarer) const {
  return rules_.genericFunctions && earlier.declarer == Declarer::Fun && declarer == Declarer::Fun;
}

void Scopes::hoist(const ast::Name& name, Declarer declarer) {
  if (const Entry* twin = hoisted_.findHere(name.symbol)) {
    if (overloads(*twin, declarer)) return;
    const char* earlier = twin->declarer == Declarer::Class ? "class" : "function";
    report(name, std::string("Already a ") + earlier + " with this name in this scope.");
    return;
  }
  const Entry entry{&createInScope(name), declarer};
  entry.variable->usedEarly = true;
  hoisted_[name.symbol] = entry;
  // A parameter of this name stays known, so that the declaration can be refused.
  const bool clashes = entries_.findHere(name.symbol) != nullptr;
  entries_[name.symbol] = entry;
  if (clashes) entries_[name.symbol] = {entry.variable, Declarer::Parameter, false, true};
}

void Scopes::checkRedeclaration(const ast::Name& name, Declarer declarer) {
  const Entry* earlier = entries_.findHere(name.symbol);
  if (earlier == nullptr || !earlier->met) return;
  const bool hoistedTwins = rules_.scope == ScopeRule::Hoisted && declarer >= Declarer::Fun &&
                            earlier->declarer >= Declarer::Fun;  // `hoist` has judged these.
  // Under `scope=block` the top level is a block like any other. Only a function can be declared again, and
  // only in the outermost block of its function.
  const bool isOutermost = scopes_.size() == functions_.back().scopeDepth + 1;
  const bool isLenient = rules_.scope == ScopeRule::Block ? declarer == Declarer::Fun && isOutermost &&
                                                                (earlier->declarer == Declarer::Fun ||
                                                                 earlier->declarer == Declarer::Parameter)
                                                          : atTopLevel() || rules_.isFunctionWide();
  const bool allowed = isLenient || rules_.allowShadowing || hoistedTwins || overloads(*earlier, declarer);
  if (declarer == Declarer::Parameter || !allowed) {
    report(name, "Already a variable with this name in this scope.");
  }
}

void Scopes::startInitializer(const ast::Var& declaration) {
  const ast::Name& name = *declaration.name;
  if (const Choices::Choice* choice = chosen(name)) return startChosenInitializer(name, *choice);
  checkRedeclaration(name, Declarer::Var);
  if (rules_.scope == ScopeRule::Onward) return startOnward(name);
  if (!hidesOuterInInitializer()) return;
  Scope& scope = scopes_.back();
  scope.initializing = name.symbol;
  // A closure in the initializer means the new variable, so that it can call itself.
  if (rules_.bindsLate()) return;
  Variable& variable = createInScope(name);
  entries_[name.symbol] = {&variable};
  if (declaration.annotation != nullptr && rules_.annotations == Annotations::Checked) annotate(variable);
}

Variable& Scopes::declare(const ast::Name& name, Declarer declarer) {
  if (const Choices::Choice* choice = chosen(name)) return declareChosen(name, *choice, declarer);
  Scope& scope = scopes_.back();
  if (declarer != Declarer::Var) checkRedeclaration(name, declarer);
  if (rules_.isFunctionWide() && declarer != Declarer::Parameter) return declareFunctionWide(name, declarer);
  Entry& entry = entries_[name.symbol];
  const bool byName = rules_.reusesVariables() || (atTopLevel() && !rules_.bindsEarly());
  if (rules_.scope == ScopeRule::Hoisted && declarer >= Declarer::Fun) {
    Variable* hoisted = hoisted_[name.symbol].variable;
    // It counts as declared at the top of its scope, so a variable above it goes on hiding it.
    if (entry.met && entry.declarer == Declarer::Var)
      return record(name, {.candidates = {&hoisted, 1}, .declares = true}), *hoisted;
    entry.variable = hoisted;
  } else if (entry.variable == nullptr ||
             !(byName || scope.initializing != ast::kNoName || overloads(entry, declarer))) {
    entry = {&createInScope(name, name.symbol == ast::kThis ? Role::Receiver : Role::Declared)};
  }
  scope.initializing = ast::kNoName;
  Variable& variable = *entry.variable;
  origins_[variable.id].isParameter |= declarer == Declarer::Parameter;
  const bool overwrites = entry.met;
  if (overwrites) touch(variable, Access::Kind::Assign);
  entry = {&variable, declarer, true, true};
  record(name, {.candidates = {&entry.variable, 1}, .declares = true, .overwrites = overwrites});
  return variable;
}

// Generic functions

Variable* Scopes::findGeneric(Symbol name) {
  Variable* const* innermost = generics_.findOutwards(name, [](const Variable* /*any*/) { return true; });
  return innermost != nullptr ? *innermost : nullptr;
}

Variable& Scopes::genericFor(const ast::Name& name) {
  if (Variable* const* known = generics_.findHere(name.symbol)) return **known;
  Variable* outer = findGeneric(name.symbol);
  if (outer != nullptr) touch(*outer);
  Variable& generic = createInScope(name, Role::Generic);
  generic.outerGeneric = outer;
  generic.usedEarly = !scopes_.back().innerBlocks.empty();  // It must outlast a block that is no scope.
  generics_[name.symbol] = &generic;
  return generic;
}

/// A function that a model has hoisted may use the generic of one that stays.
void Scopes::anticipateGenerics(const ast::Block& block) {
  if (!rules_.genericFunctions || atTopLevel()) return;
  for (const ast::Stmt& statement : block.statements) {
    if (const auto* fun = statement.as<ast::Fun>()) genericFor(*fun->function->name).usedEarly = true;
  }
}

Variable* Scopes::joinGeneric(FunctionFacts& method) {
  if (atTopLevel() || (rules_.globalMethods && method.isAnnotated)) return nullptr;
  Variable& generic = genericFor(*method.syntax->name);
  const bool isFirst = generic.at == method.syntax->at;
  generic.soleFunction = isFirst ? &method : nullptr;
  return &generic;
}

void Scopes::useGeneric(const ast::Name& name) {
  if (!rules_.genericFunctions) return;
  if (Variable* generic = findGeneric(name.symbol)) useVariable(name, *generic);
}

void Scopes::useOperator(Position at, Operator op) {
  Variable* generic = rules_.genericFunctions ? findGeneric(ast::symbolOf(op)) : nullptr;
  if (generic == nullptr) return;
  budget_.take(price::kTableEntry);
  resolution_.operatorScopes[{at, op}] = generic;
  touch(*generic);
}

// Finding

const Scopes::OpenFunction* Scopes::hoistedCapturer(const Variable& variable) const {
  const std::size_t depth = origins_[variable.id].functionDepth;
  return depth < functions_.size() && functions_[depth].facts->hoisted ? &functions_[depth] : nullptr;
}

/// Adds the entry's variable to the candidates, if it can be meant. True if the search ends here.
bool Scopes::offer(const Entry& entry, Found& use) {
  if (entry.isHidden) return false;
  Variable& variable = *entry.variable;
  if (entry.isAlias) {
    use.candidates.push_back(&variable);
    if (entry.hasOtherwise) use.candidates.push_back(resolution_.variables()[variable.id + 1]);
    use.mayBeUnset = !entry.hasOtherwise;
    return true;
  }
  const bool isOwn = variable.owner == &function();
  const bool isLocal = !variable.globalVersion;
  const bool isLate = rules_.bindsLate() && !variable.isChosen;
  if (isLate && rules_.scope == ScopeRule::Dynamic && isLocal && !isOwn && variable.role == Role::Declared)
    return false;
  if (isLate && isLocal && isOwn && !entry.declared) return false;

  const OpenFunction* capturer = hoistedCapturer(variable);
  const Origin& origin = origins_[variable.id];
  const bool madeFirst =
      capturer != nullptr && !origin.isParameter &&
      (capturer->scopeDepth == origin.scopeDepth || (variable.isChosen && variable.outlastsBlock));
  // Until a dynamic variable is declared, the global that it will stand in for serves.
  const bool early = isLocal && !variable.assignedByCallees && (!entry.declared || madeFirst);
  variable.usedEarly |= early;
  use.candidates.push_back(&variable);
  if (early && isLate) return false;
  use.mayBeUnset = early && !variable.startsAsNil;
  use.isUndeclared = !entry.declared && entry.declarer == Declarer::Var;
  return true;
}

Scopes::Found Scopes::find(Symbol name, Access::Kind kind) {
  Found use;
  if (kind != Access::Kind::Assign && isUnbornOnward(name)) {
    // A version of the global that nothing declares.
    Variable& unborn = create(name, kNowhere, Role::Declared);
    unborn.globalVersion = nextVersion_++;
    return {.candidates = {&unborn}, .mayBeUnset = true};
  }
  if (entries_.findOutwards(name, [&](const Entry& entry) { return offer(entry, use); }) == nullptr) {
    std::optional<std::uint32_t> version =
        rules_.bindsEarly() ? surroundings_.visibleVersion(tree_.map->spelling(name)) : 0;
    if (!version && rules_.genericFunctions && names_[name].isGiven) version = 0;
    use.isUndeclared = rules_.scope == ScopeRule::Local ? !version : kind == Access::Kind::Assign;
    if (!version && rules_.scope == ScopeRule::Local) version = 0;
    if (version) use.candidates.push_back(&global(name, *version));
  }
  if (use.candidates.empty()) return use;
  if (use.candidates.size() > 1) {
    budget_.take(price::kCandidate * (use.candidates.size() + 1));
    addLinks(use.candidates.size() - 1, *use.candidates.front());
  }
  Variable& last = *use.candidates.back();
  const bool needsNoDeclaration =
      last.startsAsNil || (last.mayBeAssignedUnset && kind == Access::Kind::Assign);
  last.isPreset |= last.globalVersion && use.isUndeclared && needsNoDeclaration;
  // A copy of a global is as unset as the global was.
  if (last.globalVersion) use.mayBeUnset = true;
  if (last.globalVersion) noteFreeUse(name, kind);
  return use;
}

void Scopes::noteFreeUse(Symbol name, Access::Kind kind) {
  if (functions_.size() > 1)
    (kind == Access::Kind::Assign ? names_[name].assignedFreely : names_[name].readFreely) = true;
}

void Scopes::record(const ast::Name& name, Use use) {
  if (choices_ != nullptr) use.reason = choices_->of(name).reason;
  name.meaning = resolution_.meaningOf(use);
  if (surroundings_.explained) resolution_.mentions.push_back({&name, &function()});
}

void Scopes::use(const ast::Name& name, Access::Kind kind, std::size_t argumentCount) {
  const auto innermost = std::find_if(scopes_.rbegin(), scopes_.rend(),
                                      [](const Scope& scope) { return scope.block != nullptr; });
  if (innermost->initializing == name.symbol && chosen(name) == nullptr)
    report(name, "Can't read local variable in its own initializer.");
  touchCandidates(name, find(name, kind), kind, argumentCount);
}

void Scopes::touchCandidates(const ast::Name& name, const Found& found, Access::Kind kind,
                             std::size_t argumentCount) {
  record(name, found.use());
  if (found.candidates.empty()) report(name, "Undefined variable '" + std::string(tree_.text(name)) + "'.");
  if (kind == Access::Kind::Call && found.candidates.size() > 1) kind = Access::Kind::Read;
  for (Variable* candidate : found.candidates) {
    touch(*candidate, kind, argumentCount);
    Variable* type = kind == Access::Kind::Assign ? candidate->annotation
                     : rules_.passDeclaredTypes   ? candidate->declaredType
                                                  : nullptr;
    if (type != nullptr) touch(*type);
  }
}

std::uint32_t Scopes::peek(Symbol name) {
  const Found found = find(name, Access::Kind::Read);
  for (Variable* candidate : found.candidates) touch(*candidate);
  return resolution_.meaningOf(found.use());
}

std::uint32_t Scopes::peekHere(Symbol name) {
  const Entry* entry = entries_.findHere(name);
  return atTopLevel() || (entry != nullptr && entry->met) ? peek(name) : resolution_.meaningOf({});
}

void Scopes::useVariable(const ast::Name& name, Variable& variable) {
  record(name, {.candidates = resolution_.variables().subspan(variable.id, 1)});
  touch(variable);
}

void Scopes::touch(Variable& variable, Access::Kind kind, std::size_t argumentCount) {
  variable.used = true;
  if (kind == Access::Kind::Assign) {
    variable.assigned = true;
    variable.assignedByInner |= variable.owner != &function();
  }
  if (!resolution_.isCapturable(variable)) return;
  const Origin& origin = origins_[variable.id];
  const std::vector<std::uint32_t>& loops = functions_[origin.functionDepth - 1].loopStarts;
  std::uint32_t earliest = ++time_;
  if (loops.size() > origin.loopDepth) earliest = loops[origin.loopDepth];
  if (hoistedCapturer(variable) != nullptr) earliest = 0;
  closures_.add({&variable, &function(), kind, static_cast<std::uint32_t>(argumentCount), time_, earliest});
  addLinks(addFreeVariable(variable), variable);
}

/// Makes the variable free in each function from this one out to its owner. Gives how many of those, apart
/// from this one, had not needed it before.
std::size_t Scopes::addFreeVariable(Variable& variable) {
  std::size_t passersOn = 0;
  for (auto open = functions_.rbegin(); open->facts != variable.owner; ++open) {
    if (!open->freeIds.insert(variable.id).second) break;
    budget_.take(price::kFreeVariable);
    open->facts->freeVariables.push_back(&variable);
    if (open != functions_.rbegin()) ++passersOn;
  }
  return passersOn;
}

// One name can mean a variable of each scope around it, and each function around it may have to pass that on.
// So without a limit, a megabyte of source could take gigabytes to compile.
void Scopes::addLinks(std::size_t count, const Variable& variable) {
  constexpr std::size_t kSpareLinks = 1'000'000;
  if ((links_ += count) <= kSpareLinks + tree_.nameCount) return;
  report(
      variable.at, tree_.map->spelling(variable.name),
      "Too many links to variables of outer scopes: the limit is 1000000 more than the program has names.");
  throw TooManyLinks{};
}

void Scopes::finish() {
  if (rules_.scope == ScopeRule::Dynamic) {
    // Only a name that some function leaves free can be seen from a callee.
    for (Variable* variable : resolution_.variables()) {
      if (variable->globalVersion || variable->role != Role::Declared || variable->isChosen) continue;
      variable->assignedByCallees = surroundings_.openEnded || names_[variable->name].assignedFreely;
      variable->readByCallees = variable->assignedByCallees || names_[variable->name].readFreely;
    }
  }
  // A variable's types must be there whenever it is.
  for (const Variable* variable : resolution_.variables()) {
    if (variable->usedEarly && variable->declaredType != nullptr && !origins_[variable->id].isParameter)
      variable->declaredType->usedEarly = true;
  }
  if (choices_ != nullptr) choices_->askAboutCaptures();
  closures_.convert(resolution_, rules_, surroundings_.optimizeClosures);
  sortBySource(resolution_.diagnostics);
}

}  // namespace paralox
