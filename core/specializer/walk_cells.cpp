// Lists, boxes and closures, which stay virtual for as long as nothing needs the real thing.

#include <algorithm>
#include <cmath>

#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/specializer/walk.hpp"

namespace paralox::specializer {
namespace {

/// Each closure that is made inside another is written by a recursion.
constexpr std::size_t kMostFunctions = 100;

}  // namespace

Known Walk::newVirtual(const Attempt::VirtualCell& cell, Knowns parts) {
  const auto index = static_cast<std::uint32_t>(attempt_.cells.size());
  attempt_.cells.push_back(cell);
  path_.parts[index] = std::move(parts);
  return {Known::Sort::Virtual, index};
}

Knowns& Walk::toChange(const Known& cell) {
  const Attempt::VirtualCell& about = attempt_.cells[cell.index];
  if (about.isFrozen || cell.index < firstInLoop_) attempt_.fail(about.hope);
  return partsOf(cell);
}

Known Walk::capture(const Known& closure, std::uint32_t index) {
  if (closure.isVirtual()) return partsOf(closure)[index];
  if (!closure.isConstant()) throw GiveUp();
  return Known::constant(closure.value.as<Closure>()->captures()[index]);
}

Known Walk::newList(Hope hope, Knowns items) {
  if (hope != nullptr && !attempt_.hasFailed(hope)) return newVirtual({Kind::List, hope}, std::move(items));
  fillWindow(0, items);
  return compute({Op::NewList, 0, ResidualFunction::kWindow, static_cast<Register>(items.size())});
}

Known Walk::newBox(Hope hope, const Known& value) {
  return attempt_.hasFailed(hope) ? compute({Op::NewBox, 0, inRegister(value)})
                                  : newVirtual({Kind::Box, hope}, {value});
}

bool Walk::isAllConstant(const Known& cell) {
  return std::all_of(partsOf(cell).begin(), partsOf(cell).end(),
                     [](const Known& each) { return each.isConstant(); });
}

/// For what neither keeps nor changes a list or a map, any copy will do.
Known Walk::forReading(const Known& value) {
  if (isVirtual(value, Kind::Map)) return Known::constant(attempt_.cells[value.index].contents);
  if (!isVirtual(value, Kind::List)) return value;
  if (!isAllConstant(value)) return newList(nullptr, partsOf(value));
  std::vector<Value> items;
  for (const Known& item : partsOf(value)) items.push_back(item.value);
  return Known::constant(Value(paralox::newList(attempt_.machine.heap, items)));
}

/// The index, if it is known to be one of a virtual list's, or at most `beyond` further.
std::optional<std::size_t> Walk::indexIn(const Known& list, const Known& index, std::size_t beyond) {
  if (!isVirtual(list, Kind::List) || !index.isConstant() || !index.value.isNumber()) return std::nullopt;
  const double number = index.value.number();
  const bool fits = number >= 0 && number < static_cast<double>(partsOf(list).size() + beyond);
  return fits && std::trunc(number) == number ? std::optional(static_cast<std::size_t>(number))
                                              : std::nullopt;
}

bool Walk::stepOnCell() {
  const Instruction& instruction = current();
  const auto withOperand = [&](const Known& stand) {
    const Known own = std::exchange(at(instruction.b), stand);
    const bool keepsOwn = infoOf(instruction.op).a != Operand::Out || instruction.a != instruction.b;
    infoOf(instruction.op).jumps() ? branch(std::nullopt, instruction) : copy(instruction);
    if (keepsOwn) at(instruction.b) = own;
    if (infoOf(instruction.op).jumps())
      frame_->waiting[instruction.target].back().registers = path_.registers;
    return true;
  };
  switch (instruction.op) {
    case Op::NewList: give(newList(&loaded(), inWindow(instruction.b, instruction.c))); return true;
    case Op::NewBox: give(newBox(&loaded(), Known(at(instruction.b)))); return true;
    case Op::ExtendList:
      if (!at(instruction.a).isVirtual()) return false;
      for (const Known& item : inWindow(instruction.b, instruction.c))
        toChange(at(instruction.a)).push_back(item);
      return true;
    case Op::GetBox: return at(instruction.b).isVirtual() && (give(partsOf(at(instruction.b)).front()), true);
    case Op::SetBox:
      return at(instruction.a).isVirtual() && (toChange(at(instruction.a)).front() = at(instruction.b), true);
    case Op::SetIndex: {
      const auto index = indexIn(at(instruction.b), at(instruction.c));
      return index && (toChange(at(instruction.b))[*index] = at(instruction.a), true);
    }
    case Op::Items:
    case Op::IfMore:
    case Op::GetIndex: break;
    default: return false;
  }
  const Known subject = at(instruction.b);
  if (isVirtual(subject, Kind::Map)) return withOperand(forReading(subject));
  if (!isVirtual(subject, Kind::List)) return false;
  if (instruction.op == Op::Items) return give(subject), true;
  const Known index = at(instruction.op == Op::IfMore ? instruction.a : instruction.c);
  const auto place = indexIn(subject, index);
  if (instruction.op == Op::IfMore && index.isConstant()) return branch(place.has_value(), instruction), true;
  if (place) return give(partsOf(subject)[*place]), true;
  // To copy a list that varies for each of its items would cost more than to make it once.
  return (index.isConstant() || isAllConstant(subject)) && withOperand(forReading(subject));
}

std::optional<Known> Walk::listBuiltIn(std::string_view name, const Knowns& arguments) {
  const Known& list = arguments.front();
  const auto is = [&](std::string_view wanted, std::size_t count) {
    return name == wanted && arguments.size() == count;
  };
  const auto at = [](Knowns& items, std::size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(index);
  };
  const Known nil = Known::constant(Value::nil());
  const std::size_t size = partsOf(list).size();
  if (is("len", 1)) return Known::constant(Value(static_cast<double>(size)));
  if (is("clone", 1)) return newList(&loaded(), partsOf(list));
  if (is("push", 2)) return toChange(list).push_back(arguments[1]), nil;
  if (is("slice", 3)) {
    const auto from = indexIn(list, arguments[1], 1);
    const auto to = indexIn(list, arguments[2], 1);
    if (from && to && *from <= *to)
      return newList(&loaded(), {at(partsOf(list), *from), at(partsOf(list), *to)});
  }
  if (const auto index = is("insert", 3) ? indexIn(list, arguments[1], 1) : std::nullopt) {
    Knowns& items = toChange(list);
    return items.insert(at(items, *index), arguments[2]), nil;
  }
  const auto taken = is("remove", 2)            ? indexIn(list, arguments[1])
                     : is("pop", 1) && size > 0 ? std::optional(size - 1)
                                                : std::nullopt;
  if (!taken) return std::nullopt;
  Knowns& items = toChange(list);
  const Known item = items[*taken];
  items.erase(at(items, *taken));
  return item;
}

/// A real closure is specialized too. So it may use a virtual list of its maker's, and captures the items.
void Walk::makeClosure() {
  const Code& code = *loaded().code;
  const bool isReal = attempt_.hasFailed(&loaded());
  // It may capture itself.
  const Known closure =
      isReal ? Known::inRegister(out_.newRegister()) : newVirtual({code.closureKind, &loaded(), &code}, {});
  give(closure);
  Knowns parts;
  for (const CaptureSource source : code.captures)
    parts.push_back(source.isCapture ? capture(at(kClosureRegister), source.index) : at(source.index));
  if (!isReal) {
    partsOf(closure) = std::move(parts);
    return;
  }
  const std::size_t count = code.function->parameters.size();
  ResidualFunction function(attempt_.residual, *code.function, count, &out_);
  if (function.index() > kMostFunctions) attempt_.failInnermost();
  Walk inner(attempt_, function);
  for (Known& part : parts) part = carryInto(inner, part);
  Knowns parameters;
  for (std::size_t i = 0; i < count; ++i)
    parameters.push_back(Known::inRegister(static_cast<Register>(kFirstParameter + i)));
  inner.run(code, inner.newVirtual({code.closureKind, &loaded(), &code}, std::move(parts)), parameters,
            nullptr);
  function.finish();
  emit({.op = Op::Closure, .a = static_cast<Register>(closure.index), .k = function.index()});
}

/// The same value, as a closure that is made here knows it.
Known Walk::carryInto(Walk& inner, const Known& value) {
  if (value.sort == Known::Sort::InRegister || value.sort == Known::Sort::InCapture) {
    const CaptureSource source{value.sort == Known::Sort::InCapture, static_cast<Register>(value.index)};
    return {Known::Sort::InCapture, inner.out_.captureFrom(source)};
  }
  if (!value.isVirtual() || inner.path_.parts.contains(value.index)) return value;
  attempt_.cells[value.index].isFrozen = true;
  for (Known& part : inner.path_.parts[value.index] = partsOf(value)) part = carryInto(inner, part);
  return value;
}

}  // namespace paralox::specializer
