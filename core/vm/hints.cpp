// Guesses at the cause of an error, such as a misspelt name, from the instruction that failed and its
// operands. The search is slow, so it is made only for an error that nothing caught.

#include "paralox/core/vm/hints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "paralox/core/support/suggestion.hpp"
#include "paralox/core/vm/foreign_names.hpp"

namespace paralox {
namespace {

using Hint = std::optional<std::string>;
using NameList = std::vector<std::string>;

Kind plainKindOf(Value value) { return isText(value) ? Kind::String : kindOf(value); }

/// The slots of an object or a class, and those of its ancestors.
class Members {
 public:
  Members(Machine& machine, Value owner) {
    if (kindOf(owner) != Kind::Object && kindOf(owner) != Kind::Class) return;
    add(shapeOf(machine.heap, owner));
    Lineage& lineage = machine.hierarchy.prepare(*shapeOf(machine.heap, owner).lineage);
    for (Ancestors rest(lineage); !rest.empty(); rest.advance())
      add(shapeOf(machine.heap, rest.front()->object));
  }

  [[nodiscard]] const SlotInfo* find(std::string_view name) const {
    const auto isIt = [&](const SlotInfo& slot) { return slot.name->text == name; };
    const auto found = std::find_if(slots_.begin(), slots_.end(), isIt);
    return found != slots_.end() ? &*found : nullptr;
  }
  [[nodiscard]] NameList names() const {
    NameList all;
    for (const SlotInfo& slot : slots_) all.push_back(slot.name->text);
    return all;
  }
  [[nodiscard]] const NameList& typeNames() const { return typeNames_; }

 private:
  void add(const Shape& shape) {
    for (std::uint32_t i = 0; i < shape.count; ++i) slots_.push_back(shape.slot(i));
    if (shape.type != nullptr && shape.type->name != nullptr) typeNames_.push_back(shape.type->name->text);
  }

  std::vector<SlotInfo> slots_;
  NameList typeNames_;
};

Hint nearMiss(const std::string& typed, NameList known) {
  std::erase(known, typed);
  // Any one letter is a slip away from any other.
  const auto closest = typed.size() > 1 ? closestName(typed, known) : std::nullopt;
  return closest ? std::optional(fmt::format("Did you mean '{}'?", *closest)) : std::nullopt;
}

Hint hintForVariable(Machine& machine, const Frame& frame, const std::string& typed) {
  const Function& function = *frame.code->function;
  if (function.isMethod && Members(machine, frame.registers[kFirstParameter]).find(typed) != nullptr)
    return fmt::format("Did you mean 'this.{}'?", typed);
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

std::string hintForNilThis(const Machine& machine, const Frame& frame) {
  const Insn* call = callInstructionOf(frame.registers);
  const Span span = machine.program.spanOf(call);
  return fmt::format(
      "'this' is nil because {} was called{} without a receiver. Reading a method does not bind it in this "
      "variant.",
      frame.title(), span.line > 0 ? " on " + span.shortPlace() : "");
}

Hint hintForMissingInit(const Members& members) {
  if (members.find("init") != nullptr) return std::nullopt;
  NameList foreign = members.typeNames();
  foreign.insert(foreign.end(), {"constructor", "__init__", "initialize"});
  for (const std::string& name : foreign) {
    if (members.find(name) != nullptr)
      return fmt::format("The method that sets up an object must be named 'init', and not '{}'.", name);
  }
  return std::nullopt;
}

Hint hintForSelf(const SlotInfo* slot) {
  const Function* method = slot != nullptr && slot->method != nullptr ? slot->method->function : nullptr;
  if (method == nullptr || method->parameters.size() < 2 || method->parameters[1].name != "self")
    return std::nullopt;
  return fmt::format("Leave 'self' out of the parameters of '{}', and write 'this' in its body.",
                     method->name);
}

bool isWrongCount(const RuntimeError& error) {
  return error.message.starts_with("Expected ") &&
         error.message.find(" arguments but got ") != std::string::npos;
}

Hint hintForCall(Machine& machine, Value callee, const RuntimeError& error) {
  if (isWrongCount(error)) {
    const Members members(machine, callee);
    return members.find("init") != nullptr ? hintForSelf(members.find("init")) : hintForMissingInit(members);
  }
  if (error.message == "Can't call the built-in type String.") return "Write 'str(x)' to make a string.";
  if (error.message == "Can't call the built-in type Number.") return "Write 'num(s)' to read a number.";
  if (error.message == "Can't call the built-in type List.") return "A list is written '[]'.";
  return std::nullopt;
}

/// For a member of what is no object.
Hint hintForPlainValue(const Machine& machine, Kind kind, const Name& name, bool isSend) {
  if (Hint foreign = noteOnForeignMember(kind, name.text)) return foreign;
  if (kind != Kind::List && kind != Kind::String && kind != Kind::Map) return std::nullopt;
  if (isSend) {
    return kind == Kind::List
               ? "A list has len, push, insert, pop, remove, slice, join, indexOf, sort, map and filter."
           : kind == Kind::String ? "A string has len, slice, split, indexOf, compare, num and ord."
                                  : "A map has len, keys, has and remove.";
  }
  if (kind == Kind::Map) return fmt::format(R"(An entry of a map is written 'm["{}"]'.)", name.text);
  const Global* global = machine.globals.find(name);
  if (global == nullptr || global->builtIn.isUnset()) return std::nullopt;
  return fmt::format("A built-in can only be called on a value: 'x.{}(...)'.", name.text);
}

Hint hintForMember(Machine& machine, const Frame& frame, const RuntimeError& error) {
  const Insn& insn = *frame.pc;
  const Value receiver = frame.registers[insn.c];
  if (receiver.isNil() && insn.c == kFirstParameter && frame.code->function->isMethod)
    return hintForNilThis(machine, frame);
  const Name& name = insn.cache.site != Caches::kNoSite ? *machine.caches.peek(insn).name : *insn.siteName;
  if (isWrongCount(error)) return hintForSelf(Members(machine, receiver).find(name.text));
  if (error.message.starts_with("Only instances"))
    return hintForPlainValue(machine, plainKindOf(receiver), name, insn.op() == Op::Send);
  if (error.unknown != RuntimeError::Unknown::Member) return std::nullopt;
  const Members members(machine, receiver);
  NameList known = members.names();
  for (const Global& global : machine.globals.all()) {
    if (!global.generic.isUnset() && shapeOf(machine.heap, global.generic).count > 0)
      known.push_back(global.name->text);
  }
  if (Hint foreign = noteOnForeignMember(Kind::Object, error.unknownName)) return foreign;
  if (Hint slip = nearMiss(error.unknownName, std::move(known))) return slip;
  return insn.op() == Op::Send ? std::nullopt : hintForMissingInit(members);
}

Hint hintForOperands(const Frame& frame) {
  const Insn& insn = *frame.pc;
  const Op op = insn.op();
  const OpInfo& info = infoOf(op);
  if (op < Op::Add || op > Op::IfNotGreaterEqualK) return std::nullopt;
  const Kind left = plainKindOf(frame.registers[info.jumps() ? insn.a : insn.b]);
  const Kind right =
      info.k == Operand::Number ? Kind::Number : plainKindOf(frame.registers[info.jumps() ? insn.b : insn.c]);
  const auto either = [&](Kind kind) { return left == kind || right == kind; };
  if (op == Op::Add || op == Op::AddK) {
    if (either(Kind::String))
      return R"(To join a string and another value, convert that: '"sum: " + str(3)'.)";
    if (left == Kind::List && right == Kind::List)
      return "'+' does not join lists. Write 'for (var y in ys) xs.push(y);'.";
  } else if (op == Op::Multiply || op == Op::MultiplyK) {
    if (either(Kind::Number) && either(Kind::List))
      return "For a list of n equal items, write 'filled(n, item)'.";
    if (either(Kind::Number) && either(Kind::String))
      return R"(To repeat a string, write 'join(filled(n, s), "")'. To read a number from it, write 'num(s)'.)";
  } else if (op >= Op::Less && left == Kind::String && right == Kind::String) {
    return "To order strings, write 'compare(a, b) < 0'.";
  }
  return std::nullopt;
}

Hint hintForIndex(const Frame& frame, const RuntimeError& error) {
  const Value index = frame.registers[frame.pc->c];
  if (error.message != "Index out of range." || !index.isNumber()) return std::nullopt;
  if (index.number() < 0) return "An index can't be negative. The last item is 'xs[len(xs) - 1]'.";
  if (index.number() > std::floor(index.number()))
    return "An index must be whole. '/' keeps fractions, so write 'floor(a / b)'.";
  return std::nullopt;
}

}  // namespace

std::optional<std::string> hintFor(Machine& machine, const RuntimeError& error) {
  const std::vector<Frame> frames = visibleFrames(machine, 1);
  if (frames.empty() || frames.front().pc != machine.pc) return std::nullopt;
  const Frame& frame = frames.front();
  if (error.unknown == RuntimeError::Unknown::Variable)
    return hintForVariable(machine, frame, error.unknownName);
  switch (frame.pc->op()) {
    case Op::GetField:
    case Op::SetField:
    case Op::GetMember:
    case Op::Send: return hintForMember(machine, frame, error);
    case Op::Call: return hintForCall(machine, frame.registers[frame.pc->c], error);
    case Op::GetIndex:
    case Op::SetIndex: return hintForIndex(frame, error);
    default: return error.message.starts_with("Operands must") ? hintForOperands(frame) : std::nullopt;
  }
}

}  // namespace paralox
