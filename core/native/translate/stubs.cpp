#include "paralox/core/native/translate/stubs.hpp"

#include <algorithm>
#include <set>

namespace paralox::native {
namespace {

bool isSamePlace(const Location& one, const Location& other) {
  return one.constant.is(other.constant) && one.operand == other.operand && one.inSlot == other.inSlot &&
         one.address.word == other.address.word && one.address.spill == other.address.spill;
}

}  // namespace

bool doesTheSame(const Recipe& one, const Recipe& other) {
  if (one.shortcut != other.shortcut || one.creates() || one.shortcut == Shortcut::Native) return false;
  if (one.shortcut == Shortcut::FixedResult) return one.result.is(other.result);
  if (one.shortcut == Shortcut::Getter) return one.word == other.word;
  return one.shape == other.shape && one.entry == other.entry && isSamePlace(one.source, other.source) &&
         one.isReversed == other.isReversed && one.excluded == other.excluded &&
         one.receiver.has_value() == other.receiver.has_value() &&
         (!one.receiver || isSamePlace(*one.receiver, *other.receiver));
}

bool dispatchesOnThis(const Machine& machine, const Recipe& recipe) {
  if (recipe.shortcut != Shortcut::EnterKnown || !recipe.receiver) return false;
  const Code& code = *recipe.entry[-1].code;
  return std::any_of(code.entry, code.entry + code.size, [&](const Insn& insn) {
    if ((insn.op() != Op::Send && insn.op() != Op::SetField) || insn.c != kFirstParameter) return false;
    const StubTable& stubs = machine.caches.peek(insn).stubs;
    return stubs.size() > 1 && (!stubs.isUniform() || stubs.any().recipe.shortcut == Shortcut::AddOwn);
  });
}

Stubs liveStubs(const StubTable& table) {
  Stubs stubs;
  std::copy_if(table.buckets(), table.buckets() + table.mask() + 1, std::back_inserter(stubs),
               [](const Stub* stub) { return stub != nullptr && !stub->dead; });
  // Shapes are numbered as they are made, so this is roughly the order in which the program met them.
  std::sort(stubs.begin(), stubs.end(),
            [](const Stub* one, const Stub* other) { return one->keys < other->keys; });
  return stubs;
}

bool allAre(const Stubs& stubs, Shortcut shortcut) {
  return std::all_of(stubs.begin(), stubs.end(),
                     [&](const Stub* stub) { return stub->recipe.shortcut == shortcut; });
}

std::vector<ShapeId> shapesAt(const Stubs& stubs, std::size_t key) {
  std::set<ShapeId> shapes;
  for (const Stub* stub : stubs) shapes.insert(stub->keys[key]);
  return {shapes.begin(), shapes.end()};
}

std::size_t spanOf(const std::vector<ShapeId>& shapes) { return shapes.back() - shapes.front() + 1; }

bool fitsInTable(const Stubs& stubs, const std::vector<std::size_t>& keys) {
  std::size_t size = 1;
  return std::all_of(keys.begin(), keys.end(), [&](std::size_t key) {
    const std::vector<ShapeId> shapes = shapesAt(stubs, key);
    return spanOf(shapes) <= kLargestTable && shapes.size() < UINT8_MAX &&
           (size *= shapes.size() + 1) <= kLargestTable;
  });
}

bool differOnlyInValue(const Stubs& stubs) {
  const auto givesPlainValue = [](const Stub* stub) {
    return stub->recipe.shortcut == Shortcut::FixedResult && !stub->recipe.result.isCell();
  };
  return allAre(stubs, Shortcut::LoadOwn) || allAre(stubs, Shortcut::Getter) ||
         std::all_of(stubs.begin(), stubs.end(), givesPlainValue);
}

}  // namespace paralox::native
