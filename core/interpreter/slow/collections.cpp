// Making and indexing lists, maps and strings. An index instruction starts out expecting a list, and changes
// its form here when it meets something else.

#include "paralox/core/interpreter/handlers.hpp"
#include "paralox/core/interpreter/slow/operands.hpp"
#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/vm/operators.hpp"

namespace paralox::slow {
namespace {

[[noreturn]] void notIndexable() { throw RuntimeError::wrongOperands(Operator::GetIndex); }

std::size_t indexInto(Value index, std::size_t size) {
  if (!index.isNumber()) throw RuntimeError("Index must be a number.");
  return checkedIndex(index.number(), size);
}

}  // namespace

Value itemOf(Machine& machine, Value subject, Value key) {
  if (kindOf(subject) == Kind::Map) {
    const Value found = machine.maps.get(subject.as<Map>(), machine.spendOnKey(key));
    return found.isUnset() ? Value::nil() : found;
  }
  if (kindOf(subject) == Kind::List)
    return subject.as<List>()->view()[indexInto(key, subject.as<List>()->size)];
  if (!isText(subject)) notIndexable();
  const std::size_t index = indexInto(key, subject.as<Text>()->points);
  return machine.strings.slice(subject, index, index + 1);
}

void setItem(Machine& machine, Value subject, Value key, Value item) {
  if (kindOf(subject) == Kind::Map) return machine.maps.set(subject.as<Map>(), machine.spendOnKey(key), item);
  if (isText(subject)) throw RuntimeError("Strings can't be changed.");
  if (kindOf(subject) != Kind::List) notIndexable();
  auto* list = subject.as<List>();
  const std::size_t index = indexInto(key, list->size);
  machine.heap.store(list->storage.as(), list->items()[index], item);
}

void getIndex(Machine& machine) {
  if (isAtObjectOperator(machine)) return operateOnObject(machine);
  const Operands at(machine);
  const Value subject = at.b();
  if (at.insn.quick == Quick::GetIndex && kindOf(subject) != Kind::List) {
    requicken(*machine.pc, isText(subject) ? Quick::GetCharacter : Quick::GetMapItem);
  }
  finish(machine, itemOf(machine, subject, at.c()));
}

void setIndex(Machine& machine) {
  if (isAtObjectOperator(machine)) return operateOnObject(machine);
  const Operands at(machine);
  if (at.insn.quick == Quick::SetIndex && kindOf(at.b()) == Kind::Map)
    requicken(*machine.pc, Quick::SetMapItem);
  setItem(machine, at.b(), at.c(), at.a());
  ++machine.pc;
}

void newList(Machine& machine) {
  const Operands at(machine);
  finish(machine, Value(paralox::newList(machine.heap, {at.window(), at.insn.c})));
}

void items(Machine& machine) {
  const Value sequence = Operands(machine).b();
  if (kindOf(sequence) != Kind::Map) {
    throw RuntimeError("Can only loop over lists, strings and maps.",
                       {"This is " + machine.display.typeName(sequence) + "."});
  }
  machine.spendOn(Maps::entries(sequence.as<Map>()).size());
  finish(machine, Value(machine.maps.keys(sequence.as<Map>())));
}

}  // namespace paralox::slow
