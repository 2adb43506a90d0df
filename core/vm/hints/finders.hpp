#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/vm/machine.hpp"

// The parts of `hintFor`, one for each kind of instruction that can fail.
namespace paralox::hints {

using Hint = std::optional<std::string>;
using NameList = std::vector<std::string>;

inline Kind plainKindOf(Value value) { return isText(value) ? Kind::String : kindOf(value); }
inline const Function* functionIn(const SlotInfo* slot) {
  return slot != nullptr && slot->method != nullptr ? slot->method->function : nullptr;
}

/// All that an object or a class has or inherits, whether or not the model lets it be reached.
class MemberList {
 public:
  MemberList(Machine& machine, Value owner);

  /// The nearest.
  [[nodiscard]] const SlotInfo* find(std::string_view name) const;
  /// The nearest method or `var` of this name.
  [[nodiscard]] const Function* declaration(std::string_view name) const;
  /// All of them, nearest first.
  [[nodiscard]] std::vector<const Function*> declarations(std::string_view name) const;
  [[nodiscard]] NameList names() const;
  /// Of its classes, nearest first.
  [[nodiscard]] const NameList& typeNames() const { return typeNames_; }

 private:
  std::vector<SlotInfo> slots_;
  NameList typeNames_;
};

inline bool isWrongCount(const RuntimeError& error) {
  return error.message.starts_with("Expected ") &&
         error.message.find(" arguments but got ") != std::string::npos;
}

bool isCall(const Insn& insn);
bool writes(const Insn& insn, Register reg);
/// The last instruction above the frame's own that sets the register; null if there is none.
const Insn* writerOf(const Frame& frame, Register reg);
/// Whether the assignment that the frame is at is an argument, as in `f(key = 1)`.
bool assignsInArgument(const Frame& frame);
/// Whether the call that failed was given the message, as in `error("...")`. The words are then the program's
/// own, and say nothing about the cause.
bool passesMessage(Machine& machine, const RuntimeError& error);

Hint nearMiss(const std::string& typed, NameList known);
/// For a global that the script has yet to declare. JavaScript and Java allow that for functions and classes.
Hint hintForLaterDeclaration(const Machine& machine, const std::string& name);
/// For a local that the name does mean, but that has no value yet.
std::string hintForUnsetLocal(const Machine& machine, const Frame& frame, const std::string& name);
/// For a name that was taken for a global, though a function has a local of that name elsewhere.
Hint hintForLocalOutOfScope(const Machine& machine, const Frame& frame, const std::string& name);
Hint hintForLength(Machine& machine, Value argument);
Hint hintForCall(Machine& machine, Value callee, const RuntimeError& error);
Hint hintForMember(Machine& machine, const Frame& frame, const RuntimeError& error);
Hint hintForOperator(Machine& machine, const Frame& frame, const RuntimeError& error);

}  // namespace paralox::hints
