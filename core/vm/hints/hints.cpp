// Guesses at the cause of an error, such as a misspelt name, from the instruction that failed and its
// operands. The search is slow, so it is made only for an error that nothing caught.

#include "paralox/core/vm/hints/hints.hpp"

#include <fmt/format.h>

#include <array>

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
  if (frame.pc->op() == Op::CheckDefined) return hintForUnsetLocal(machine, frame, typed);
  const Function& function = *frame.code->function;
  if (function.isMethod) {
    const MemberList members(machine, frame.registers[kFirstParameter]);
    const Function* member = members.declaration(typed);
    const bool isStatic =
        member != nullptr && member->modifiers.has(Modifier::Static) && !member->className.empty();
    if (members.find(typed) != nullptr)
      return fmt::format("Did you mean '{}.{}'? No member is found by its name alone.",
                         isStatic ? member->className : "this", typed);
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
    if (assignsInArgument(frame))
      return fmt::format("Arguments have no names. Leave out '{} =', and pass them in order.", typed);
    const Hint slip = nearMiss(typed, std::move(known));
    return fmt::format("{}A new variable needs 'var': 'var {} = ...;'.", slip ? *slip + " " : "", typed);
  }
  if (Hint later = hintForLaterDeclaration(machine, typed)) return later;
  if (Hint local = hintForLocalOutOfScope(machine, frame, typed)) return local;
  if (Hint foreign = noteOnForeignVariable(typed)) return foreign;
  addGlobals(false);
  return nearMiss(typed, std::move(known));
}

/// For the errors whose message alone shows the cause.
Hint hintForMessage(std::string_view message) {
  struct Cause {
    std::string_view ending;
    std::string_view note;
  };
  constexpr std::array kCauses = std::to_array<Cause>({
      {"Can't call the built-in type String.", "Write 'str(x)' to make a string."},
      {"Can't call the built-in type Number.", "Write 'num(s)' to read a number."},
      {"Can't call the built-in type List.", "A list is written '[]'."},
      {"'join' expects a list as argument 1 but got String.", R"(The list comes first: 'xs.join(", ")'.)"},
      {"Can only loop over lists, strings and maps.",
       "To count, write 'for (var i = 0; i < n; i += 1)'. For an object, loop over a list that it gives."},
      {"Strings can't be changed.", "Make a new one: 's.slice(0, i) + c + s.slice(i + 1, len(s))'."},
      {"'remove' expects a number as argument 2 but got String.",
       "A list's 'remove' takes an index: 'xs.remove(xs.indexOf(item))'."},
      {"' is not a type.",
       "A type is a class, or a built-in one such as 'String', 'Number', 'Bool', 'List' or 'Map'."},
  });
  for (const auto& [ending, note] : kCauses) {
    if (message.ends_with(ending)) return std::string(note);
  }
  return std::nullopt;
}

/// For a message such as "'pop' expects 1 argument but got 2."
Hint hintForBuiltInCount(std::string_view message) {
  const std::size_t end = message.find("' expects ");
  const bool isCount = message.find(" argument but got ") != std::string_view::npos ||
                       message.find(" arguments but got ") != std::string_view::npos;
  if (!isCount || !message.starts_with('\'') || end == std::string_view::npos) return std::nullopt;
  return noteOnForeignArguments(message.substr(1, end - 1));
}

/// For a stack overflow, given its two innermost frames.
Hint hintForRecursion(const Frame& inner, const Frame& outer) {
  const Function& function = *inner.code->function;
  const bool sets = function.modifiers.has(Modifier::Set);
  if (inner.code != outer.code || !(sets || function.modifiers.has(Modifier::Get)) ||
      !inner.registers[kFirstParameter].is(outer.registers[kFirstParameter]))
    return std::nullopt;
  return fmt::format("'this.{0}' in the {1} of '{0}' runs that {1} again. Keep the data under another name.",
                     function.name, sets ? "setter" : "getter");
}

Hint hintForCallback(const Machine& machine, const RuntimeError& error) {
  if (!isWrongCount(error) || machine.pc->op() != Op::Call) return std::nullopt;
  return "A built-in made this call. 'map' and 'filter' pass only the item, 'sort' passes two, and 'attempt' "
         "passes nothing, or the message to its handler.";
}

}  // namespace
}  // namespace hints

std::optional<std::string> hintFor(Machine& machine, const RuntimeError& error) {
  const std::vector<Frame> frames = visibleFrames(machine, 2);
  if (frames.empty() || hints::passesMessage(machine, error)) return std::nullopt;
  const Frame& frame = frames.front();
  if (error.message == "Stack overflow." && frames.size() > 1)
    return hints::hintForRecursion(frame, frames.back());
  // What a getter gave is called from a hidden frame.
  if (frame.pc->op() == Op::Send && error.message.starts_with("Can only call"))
    return hints::hintForMember(machine, frame, error);
  if (hints::Hint hint = hints::hintForBuiltInCount(error.message)) return hint;
  if (frame.pc != machine.pc) return hints::hintForCallback(machine, error);
  if (hints::Hint hint = hints::hintForMessage(error.message)) return hint;
  if (error.unknown == RuntimeError::Unknown::Variable)
    return hints::hintForVariable(machine, frame, error.unknownName);
  if (frame.pc->op() == Op::Call && error.message.starts_with("'len' expects a list"))
    return hints::hintForLength(machine, frame.registers[frame.pc->b + kFirstArgument]);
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
