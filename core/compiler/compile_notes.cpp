// What the compiler leaves for observers and error notes: nothing here changes what a program does.

#include <limits>

#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {
namespace {

using Role = Variable::Role;

std::pair<std::string_view, std::string_view> reasonFor(const Variable& variable, bool isCaptured,
                                                        bool isCopy, const BindingRules& rules) {
  const ScopeRule scope = rules.scope;
  if (variable.role == Role::Previous)
    return {"selfref", "in its own body, a function's name means what it meant before"};
  if (variable.role == Role::Itself)
    return {"selfref", "the name meant nothing before, so it means the function itself"};
  if (isCopy) return {"capture", "the closure has its own copy, made when it was"};
  if (isCaptured && variable.controlsLoop) {
    return {"loopvar", variable.isRenewed ? "each turn of the loop has its own variable"
                                          : "all turns of the loop share one variable"};
  }
  switch (scope) {
    case ScopeRule::Late: return {"scope", "a name means the innermost declaration that has run"};
    case ScopeRule::Dynamic:
      return {"scope", "a name means the latest declaration in this call or its callers"};
    case ScopeRule::Hoisted:
      return {"scope",
              "a name means the visible declaration, and functions are visible throughout their scope"};
    case ScopeRule::Block:
      return {"scope", "a declaration holds throughout its block, but can't be used before it runs"};
    case ScopeRule::Function: return {"scope", "a declaration holds throughout its function"};
    case ScopeRule::Assigned:
      return {"scope", "a name is local to all of a function that declares or assigns it"};
    case ScopeRule::Onward:
      return {"scope", "a declaration holds to the end of its function, or assigns a local that is visible"};
    default: break;
  }
  if (scope == ScopeRule::Hybrid && variable.globalVersion)
    return {"scope", "no local of that name is visible where it is written, and a global is found by name"};
  return {"scope", "a name means the declaration that is visible where it is written"};
}

}  // namespace

bool FunctionCompiler::isNoted(const Variable& variable) const {
  return context_.observed && (variable.role == Role::Declared || variable.role == Role::Previous ||
                               variable.role == Role::Itself);
}

/// If any function from this one out to the owner copies the variable, this one has only a copy.
Resolution::Capture FunctionCompiler::captureOf(const Variable& variable) const {
  for (const FunctionFacts* function = &facts_; function != variable.owner; function = function->parent) {
    if (const auto capture = context_.resolution.captureOf(*function, variable); capture.copies)
      return capture;
  }
  return context_.resolution.captureOf(facts_, variable);
}

void FunctionCompiler::note(NoteInfo::Kind kind, const Variable& variable, Register value,
                            const ModelsReason* reason) {
  using enum NoteInfo::Kind;
  if (!isNoted(variable)) return;
  NoteInfo info{kind, nameOf(variable), variable.at};
  if (kind == Read || kind == Assign) {
    const bool isCaptured = variable.owner != &facts_ && !isInGlobal(variable);
    const Resolution::Capture capture = isCaptured ? captureOf(variable) : Resolution::Capture{};
    reason = capture.reason != nullptr ? capture.reason : reason != nullptr ? reason : variable.reason;
    std::tie(info.rule, info.reason) = reasonFor(variable, isCaptured, capture.copies, context_.rules);
    if (reason != nullptr) std::tie(info.rule, info.reason) = *reason;
    if (isInGlobal(variable)) info.global = globalOf(variable);
  } else {
    if (kind != BindsDynamically) info.declaredAt = at_;
    if (kind != Declare) info.global = globalOf(variable);
  }
  emit({.op = Op::Note, .a = value, .k = unit_.note(info)});
}

void FunctionCompiler::noteStatement() {
  if (!context_.observed) return;
  const Temporaries temporaries(*this);
  emit({.op = Op::Note, .a = reserve(), .k = unit_.note({NoteInfo::Kind::Statement})});
}

void FunctionCompiler::openLocal(const Variable& variable, Register reg) {
  if ((variable.role != Role::Declared && variable.role != Role::Receiver) || variable.assignedByCallees)
    return;
  const bool isParameter = reg < kFirstParameter + function_.parameters.size();
  context_.budget.take(price::kLocal);
  openLocals_.push_back(function_.locals.size());
  function_.locals.push_back(
      {nameOf(variable), reg, isParameter ? 0 : here(), std::numeric_limits<std::uint32_t>::max()});
}

void FunctionCompiler::closeLocals(std::size_t first) {
  for (; openLocals_.size() > first; openLocals_.pop_back()) function_.locals[openLocals_.back()].to = here();
}

}  // namespace paralox
