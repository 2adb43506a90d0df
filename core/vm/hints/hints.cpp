// Guesses at the cause of an error, such as a misspelt name, from the instruction that failed and its
// operands. The search is slow, so it is made only for an error that nothing caught.

#include "paralox/core/vm/hints/hints.hpp"

#include <fmt/format.h>

#include "paralox/core/support/suggestion.hpp"
#include "paralox/core/vm/hints/finders.hpp"
#include "paralox/core/vm/hints/foreign_names.hpp"

namespace paralox {
namespace hints {

Hint nearMiss(const std::string& typed, NameList known) {
  std::erase(known, typed);
  // Any one letter is a slip away from any other.
  const auto closest = typed.size() > 1 ? closestName(typed, known) : std::nullopt;
  return closest ? std::optional(fmt::format("Did you mean '{}'?", *closest)) : std::nullopt;
}

namespace {

Hint hintForVariable(Machine& machine, const Frame& frame, const std::string& typed) {
  const Function& function = *frame.code->function;
  if (function.isMethod) {
    const MemberList members(machine, frame.registers[kFirstParameter]);
    const Function* member = members.declaration(typed);
    const bool isStatic =
        member != nullptr && member->modifiers.has(Modifier::Static) && !member->className.empty();
    if (members.find(typed) != nullptr)
      return fmt::format("Did you mean '{}.{}'?", isStatic ? member->className : "this", typed);
  }
  NameList known(function.captureNames.begin(), function.captureNames.end());
  for (const LocalInfo* local : frame.variables()) known.emplace_back(local->name);
  const auto addGlobals = [&](bool declared) {
    for (const Global& global : machine.globals.all()) {
      if (global.declared == declared && !global.value.isUnset()) known.push_back(global.name->text);
    }
  };
  addGlobals(true);
  if (frame.pc->op() == Op::SetGlobal) {
    const Hint slip = nearMiss(typed, std::move(known));
    return fmt::format("{}A new variable needs 'var': 'var {} = ...;'.", slip ? *slip + " " : "", typed);
  }
  if (Hint foreign = noteOnForeignVariable(typed)) return foreign;
  addGlobals(false);
  return nearMiss(typed, std::move(known));
}

}  // namespace
}  // namespace hints

std::optional<std::string> hintFor(Machine& machine, const RuntimeError& error) {
  const std::vector<Frame> frames = visibleFrames(machine, 1);
  if (frames.empty() || frames.front().pc != machine.pc) return std::nullopt;
  const Frame& frame = frames.front();
  if (error.unknown == RuntimeError::Unknown::Variable)
    return hints::hintForVariable(machine, frame, error.unknownName);
  switch (frame.pc->op()) {
    case Op::GetField:
    case Op::SetField:
    case Op::GetMember:
    case Op::SetMember:
    case Op::Send: return hints::hintForMember(machine, frame, error);
    case Op::Call: return hints::hintForCall(machine, frame.registers[frame.pc->c], error);
    default: return hints::hintForOperator(machine, frame, error);
  }
}

}  // namespace paralox
