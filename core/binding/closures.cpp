// Closure conversion: how an inner function reaches the variables around it. The cheapest way that keeps the
// meaning is chosen for each. A variable that never changes once captured is copied into the closure. One
// that can is put in a box on the heap, which all share. A function that is only ever called, while its
// declarer runs, is lifted: it needs no closure, and reads the declarer's frame.

#include "paralox/core/binding/closures.hpp"

#include <algorithm>
#include <limits>

namespace paralox {
namespace {

constexpr std::uint32_t kNever = std::numeric_limits<std::uint32_t>::max();

/// Whether every function from this one out to the variable's owner is lifted.
bool staysOnStack(const FunctionFacts* function, const Variable& variable) {
  for (; function != variable.owner; function = function->parent) {
    if (!function->lifted) return false;
  }
  return true;
}

bool mayBeLifted(const Variable& variable) {
  const FunctionFacts* function = variable.soleFunction;
  // The model has a say in each call of a function that has one of its modifiers.
  if (function != nullptr && !function->syntax->modifierNames.empty()) return false;
  return function != nullptr && variable.role == Variable::Role::Declared && !variable.globalVersion &&
         !variable.usedEarly && !variable.readByCallees && !function->syntax->isMethod &&
         !function->isAnnotated && !variable.outlastsBlock &&
         (function->generic == nullptr || function->isLoneMethod());
}

}  // namespace

void ClosureConverter::add(const Access& access) {
  if (access.variable->id >= summaries_.size()) summaries_.resize(access.variable->id + 1);
  Summary& summary = summaries_[access.variable->id];
  if (access.kind == Access::Kind::Assign) summary.lastAssignment = access.time;
  const auto count = static_cast<std::int32_t>(access.argumentCount);
  const bool callsAlike = access.kind == Access::Kind::Call &&
                          (summary.calledWith == Summary::kUnused || summary.calledWith == count);
  summary.calledWith = callsAlike ? count : Summary::kOtherwise;

  if (access.from == access.variable->owner) return;
  if (summary.lastCapture == 0 || captures_[summary.lastCapture - 1].from != access.from) {
    budget_.take(price::kCapture);
    captures_.push_back({access.from, kNever, summary.lastCapture});
    summary.lastCapture = captures_.size();
  }
  std::uint32_t& earliest = captures_[summary.lastCapture - 1].earliest;
  earliest = std::min(earliest, access.earliestCapture);
}

ClosureConverter::Summary ClosureConverter::summaryOf(const Variable& variable) const {
  return variable.id < summaries_.size() ? summaries_[variable.id] : Summary{};
}

std::uint32_t ClosureConverter::firstCapture(const Variable& variable) const {
  std::uint32_t first = kNever;
  for (std::uint32_t number = summaryOf(variable).lastCapture; number != 0;) {
    const Capture& capture = captures_[number - 1];
    if (!staysOnStack(capture.from, variable)) first = std::min(first, capture.earliest);
    number = capture.before;
  }
  return first;
}

// A function can be named only by itself and by functions declared after it, so going backwards
// settles each one's callers before the function itself.
void ClosureConverter::liftFunctions(Resolution& resolution, const std::vector<bool>& holdsCopies) const {
  std::vector<const Variable*> names(resolution.functions.size());
  for (const Variable* variable : resolution.variables()) {
    if (mayBeLifted(*variable) && !holdsCopies[variable->soleFunction->syntax->id])
      names[variable->soleFunction->syntax->id] = variable;
  }
  for (auto name = names.rbegin(); name != names.rend(); ++name) {
    if (*name == nullptr) continue;
    FunctionFacts& function = *(*name)->soleFunction;
    const std::int32_t count = summaryOf(**name).calledWith;
    function.lifted =
        count == Summary::kUnused || count == static_cast<std::int32_t>(function.syntax->parameters.size());
    // Its calls of itself are judged as if it were lifted.
    function.lifted = function.lifted && firstCapture(**name) == kNever;
  }
}

BoxReason ClosureConverter::reasonToBox(const Variable& variable, bool optimize) const {
  const std::uint32_t captured = firstCapture(variable);
  if (captured == kNever) return BoxReason::None;
  if (variable.usedEarly) return BoxReason::CapturedEarly;
  if (variable.assignedByInner) return BoxReason::AssignedByClosure;
  if (summaryOf(variable).lastAssignment > captured) return BoxReason::AssignedAfterCapture;
  return optimize || variable.role != Variable::Role::Declared ? BoxReason::None : BoxReason::Unoptimized;
}

void ClosureConverter::convert(Resolution& resolution, const BindingRules& rules, bool optimize) const {
  // A private copy must outlast a call, so it needs a closure. A variable that no closure shares needs no
  // box. If some share it and some copy it, a copy is a box of its own.
  std::vector<bool> holdsCopies(resolution.functions.size(), resolution.copiesByDefault);
  if (resolution.copiesByDefault || !resolution.captures.empty()) {
    for (const FunctionFacts& function : resolution.functions) {
      for (Variable* variable : function.freeVariables) variable->isOnlyCopied = true;
    }
    for (const FunctionFacts& function : resolution.functions) {
      for (Variable* variable : function.freeVariables) {
        const bool copies = resolution.captureOf(function, *variable).copies;
        if (copies) holdsCopies[function.syntax->id] = true;
        variable->isOnlyCopied &= copies;
      }
    }
  }
  if (optimize && rules.selfReference == SelfReference::Self) liftFunctions(resolution, holdsCopies);
  for (Variable* variable : resolution.variables()) {
    if (!variable->isOnlyCopied) variable->boxReason = reasonToBox(*variable, optimize);
  }
}

}  // namespace paralox
