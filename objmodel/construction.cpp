#include "paralox/objmodel/construction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "paralox/objmodel/half_made.hpp"

namespace paralox {

using Initializers = MemberRules::Initializers;

namespace {

/// Each diamond on top of another doubles them.
constexpr std::size_t kMostCopies = 256;

[[noreturn]] void tooManyCopies() {
  throw RuntimeError(
      fmt::format("An object can't have more than {} extra copies of its ancestors.", kMostCopies));
}

}  // namespace

std::vector<Plan::Step> Construction::variablesOf(const Holder& type) const {
  std::vector<Plan::Step> steps;
  if (!query_.hasVariables() || !Members::isClass(type)) return steps;
  for (const Slot& variable : type.variables()) {
    // An object that copies its parent's slots has that one's declarations too.
    if (variable.is(Modifier::Static) || variable.function()->className != type.type()->name->text) continue;
    query_.because("fields", rules_.sharesFields ? "a class's variable is one for all of its instances"
                                                 : "each instance gets the variables of its classes");
    if (rules_.sharesFields) break;
    if (rules_.redeclared == MemberRules::Redeclared::Merge && isRedeclared(variable)) {
      query_.because("redeclare", "only the nearest declaration of a variable gives it a value");
      continue;
    }
    query_.because("initializers", rules_.initializers == Initializers::First
                                       ? "all variables are set before init runs, the parents' first"
                                   : rules_.initializers == Initializers::InTurn
                                       ? "a class's variables are set after its parent's init has run"
                                       : "all variables are set before init runs, the parents' last");
    steps.push_back({variable});
  }
  return steps;
}

bool Construction::isRedeclared(const Slot& variable) const {
  for (const Holder& type : query_.ancestors(query_.receiver())) {
    for (const Slot& other : type.variables(variable.name())) {
      if (!other.is(Modifier::Static)) return other.function() != variable.function();
    }
  }
  return false;
}

std::vector<Plan::Step> Construction::allVariables() {
  std::vector<Holder> types;
  for (const Holder& type : query_.hasVariables() ? query_.ancestors(query_.receiver()) : Order())
    types.push_back(type);
  if (rules_.initializers != Initializers::ChildFirst) std::reverse(types.begin(), types.end());
  std::vector<Plan::Step> steps;
  for (const Holder& type : types) {
    const std::vector<Plan::Step> own = variablesOf(type);
    steps.insert(steps.end(), own.begin(), own.end());
  }
  return steps;
}

Plan Construction::aroundFirstInit(Plan plan, const std::optional<Slot>& init) {
  // An `init` that is in no class has no place among them, so the variables all come first.
  if (init && !isObject(init->holder.kind())) return plan;
  plan_ = std::move(plan);
  init_ = init;
  if (rules_.initializers == Initializers::InTurn || setsVariablesOnTheWayUp()) plan_.before.clear();
  planFor(query_.parentsOf(query_.receiver()), query_.ancestors(query_.receiver()));
  return std::move(plan_);
}

Plan Construction::aroundSuperInit(Plan plan, const std::optional<Slot>& init) {
  plan_ = std::move(plan);
  init_ = init && isObject(init->holder.kind()) ? init : std::nullopt;
  const Holder home = query_.home();
  if (const Name* label = query_.receiver().shape().name) path_ = label->text;
  if (init_.has_value() == init.has_value()) planFor(query_.parentsOf(home), Members(query_, rules_).order());
  hasCalledInit_ = true;
  addOwnPart(home, path_);
  return std::move(plan_);
}

void Construction::planFor(const std::vector<Holder>& types, const Order& order) {
  hasLabels_ = rules_.repeatsAncestors && needsLabels();
  hasStages_ = hasLabels_ || (rules_.buildsInStages && canTellStages());
  setsOnTheWayUp_ = setsVariablesOnTheWayUp();
  hasBrands_ = !hasStages_ && rules_.initializers == Initializers::InTurn && hasPrivateMethods() &&
               query_.receiver().type() == nullptr && isSeenHalfMade(query_);
  if (rules_.chainsInits) return followParents(types);
  if (rules_.initializers == Initializers::InTurn) followOrder(order);
}

bool Construction::callsSuper(const Slot& init) const {
  const Function* function =
      init.signature() != nullptr ? init.function() : query_.valueIn(init).shape().function;
  // An `init` that hands over to another of its class, by `this.init(...)`, leaves the parents to that one.
  // The overload is not chosen yet, so the count of arguments stands in for that. A circle ends with the
  // loop.
  const auto others = init.holder.methods(query_.initName());
  for (std::size_t turn = 0; turn < others.size() && function != nullptr; ++turn) {
    if (function->callsSuperInit || !function->ownInitArguments) break;
    const auto* next = std::find_if(others.data(), others.data() + others.size(), [&](const Slot& other) {
      return other.function() != function &&
             other.function()->parameters.size() == *function->ownInitArguments + 1U;
    });
    function = next != others.data() + others.size() ? next->function() : nullptr;
  }
  return function != nullptr && function->callsSuperInit;
}

bool Construction::holdsInit(const Holder& type) const {
  return init_ && init_->holder.type() == type.type();
}

void Construction::addStage(const Holder& type, const std::string& path) {
  if (!hasStages_ || !Members::isClass(type)) return;
  query_.because("building", "while a class's init runs, the object is an instance of that class");
  const Slot itself = query_.holderOf(*type.type()).itself();
  add({itself, Plan::Step::Does::Become});
  if (hasLabels_) add({itself, Plan::Step::Does::Label, &query_.nameFor(path)});
}

void Construction::addOwnPart(const Holder& type, const std::string& path) {
  addStage(type, path);
  if (hasBrands_ && Members::isClass(type)) add({type.itself(), Plan::Step::Does::Label, type.type()->name});
  if (rules_.initializers != Initializers::InTurn) return;
  for (const Plan::Step& step : variablesOf(type)) add(step);
}

/// Each class's `init` is taken to set its variables. One that has none passes the call on first.
void Construction::followOrder(const Order& order) {
  std::vector<Holder> passed;
  for (const Holder& type : order) {
    if (holdsInit(type)) {
      if (!callsSuper(*init_)) addOwnPart(type);
      break;
    }
    passed.push_back(type);
  }
  hasCalledInit_ = true;
  for (auto type = passed.rbegin(); type != passed.rend(); ++type) addOwnPart(*type);
}

/// Each class is built after its parents, in their order, unless its `init` says when with `super.init`.
void Construction::followParents(const std::vector<Holder>& types) {
  struct Task {
    Holder type;
    std::string path;
    std::optional<Slot> init = {};
    bool isMain = false;  ///< Its `init` is the one that the plan calls.
    bool hasParentsBuilt = false;
  };
  std::vector<Task> tasks;
  const auto pushAll = [&](const std::vector<Holder>& all, const std::string& from) {
    for (auto type = all.rbegin(); type != all.rend(); ++type) {
      const bool isNamed = hasLabels_ && Members::isClass(*type);
      tasks.push_back({*type, !isNamed ? from : from + (from.empty() ? "" : ".") + type->type()->name->text});
    }
  };
  std::unordered_set<const Type*> seen;
  std::size_t copies = 0;
  for (pushAll(types, path_); !tasks.empty();) {
    Task task = std::move(tasks.back());
    tasks.pop_back();
    if (!task.hasParentsBuilt) {
      const bool isFirst = seen.insert(task.type.type()).second;
      if (!isFirst && !rules_.repeatsAncestors) continue;
      if (!isFirst && ++copies > kMostCopies) tooManyCopies();
      for (const Plan::Step& step : setsOnTheWayUp_ ? variablesOf(task.type) : std::vector<Plan::Step>())
        add(step);
      task.isMain = isFirst && holdsInit(task.type);
      task.init = task.isMain ? init_ : defaultInitOf(task.type);
      if (!task.init || !callsSuper(*task.init)) {
        tasks.push_back({task.type, task.path, task.init, task.isMain, true});
        pushAll(query_.parentsOf(task.type), task.path);
        continue;
      }
      // Its `super.init` will read the path from the label.
      if (hasLabels_) addStage(task.type, task.path);
    } else {
      addOwnPart(task.type, task.path);
    }
    if (task.isMain) {
      hasCalledInit_ = true;
    } else if (task.init) {
      query_.because("chain", "a parent's init runs first, even if nothing calls it");
      add({*task.init});
    }
  }
}

std::optional<Slot> Construction::defaultInitOf(const Holder& type) const {
  std::vector<Slot> inits;
  for (const Slot& method : type.methods(query_.initName())) {
    if (!Members::isStatic(method)) inits.push_back(method);
  }
  if (const auto field = type.field(query_.initName());
      field && query_.valueIn(*field).kind() == Kind::Method)
    inits.push_back(query_.valueIn(*field).itself());
  for (const Slot& init : inits) {
    if (init.function()->parameters.size() != 1 && !rules_.fitsArguments) continue;
    if (!Members::isPrivate(init, rules_) || rules_.privacy == MemberRules::Privacy::Dynamic) return init;
    throw RuntimeError(
        fmt::format("Only the class {} can call its private 'init'.", init.function()->className));
  }
  if (inits.empty()) return std::nullopt;
  query_.because("chain", "a parent's init runs first, even if nothing calls it");
  throw RuntimeError(fmt::format("The 'init' of {} needs arguments.",
                                 Members::isClass(type) ? type.type()->name->text : "a parent"),
                     {"Call 'super.init(...)' first in the child's 'init'."});
}

/// In C# the arguments of `super.init` come between a class's variables and its parent's. Unless they compute
/// something, it is the same, and quicker, to set all variables at once.
bool Construction::setsVariablesOnTheWayUp() const {
  if (rules_.initializers != Initializers::ChildFirst || !rules_.chainsInits) return false;
  for (const Holder& type : query_.ancestors(query_.receiver())) {
    for (const Slot& init : type.methods(query_.initName())) {
      if (init.function()->computesSuperArguments) return true;
    }
  }
  return false;
}

// In JavaScript an object gets a class's private methods along with its variables. The label names the last
// class that has given it those. To label is slow, so an object that no code can see too early goes without.

bool Construction::hasPrivateMethods() const {
  const bool isBranded = rules_.privacy == MemberRules::Privacy::Branded && !rules_.repeatsAncestors;
  for (const Holder& type : isBranded ? query_.ancestors(query_.receiver()) : Order()) {
    for (const Slot& member : Members::isClass(type) ? type.slots() : std::vector<Slot>()) {
      if (member.is(Modifier::Private) && !member.function()->isVariable && !member.is(Modifier::Static))
        return true;
    }
  }
  return false;
}

std::vector<Plan::Step> Construction::withoutBrands() const {
  if (rules_.sharesFields || !hasPrivateMethods()) return {};
  return {{query_.receiver().itself(), Plan::Step::Does::Label, &query_.nameFor("")}};
}

/// Whether two parts of the object could be mistaken for one another.
bool Construction::needsLabels() const {
  if (query_.isSuper()) return !path_.empty();
  // Counts the parts, each once for every path to it.
  std::unordered_set<const Type*> seen;
  std::size_t parts = 0;
  bool hasSiblings = false;
  for (std::vector<Holder> pending = query_.parentsOf(query_.receiver()); !pending.empty();) {
    seen.insert(pending.back().type());
    if (++parts > seen.size() + kMostCopies) tooManyCopies();
    const std::vector<Holder> parents = query_.parentsOf(pending.back());
    pending.pop_back();
    pending.insert(pending.end(), parents.begin(), parents.end());
    hasSiblings |= parents.size() > 1;
  }
  if (parts == seen.size()) return hasSiblings && canTellStages();
  query_.because("diamond", "each parent has its own copy of an ancestor that they have in common");
  return true;
}

/// To change an object's class is slow, so it is done only if a parent's `init` can reach an override, or
/// code that could look at the object's class.
bool Construction::canTellStages() const {
  const Holder object = query_.receiver();
  // An earlier stage, for another parent, has changed it already.
  if (query_.isSuper() && query_.home().type() != nullptr && !query_.isa(object, *query_.home().type()))
    return true;
  return isSeenHalfMade(query_);
}

}  // namespace paralox
