#include "paralox/core/vm/members.hpp"

#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/state/sizing.hpp"

namespace paralox {
namespace {

using Action = Plan::Action;

}  // namespace

Value readMember(Machine& machine, const Site& site, const Recipe& recipe, const Value* window) {
  if (recipe.action != Action::Load && recipe.action != Action::Select) {
    throw RuntimeError("The object model answered a read with a plan that gives nothing.");
  }
  Value value = recipe.source.fetch(window);
  if (recipe.action == Action::Load) {
    if (!isMethodKind(kindOf(value)) && !recipe.bindsAnyFunction) return value;
  } else if (!recipe.receiver || site.info.hasHome) {
    auto* selector = machine.heap.allocate<Selector>(Kind::Selector);
    selector->generic = value;
    selector->home = site.info.hasHome ? window[kHomeSlot] : Value::nil();
    value = Value(selector);
  }
  return recipe.receiver ? newBound(machine.heap, recipe.receiver->fetch(window), value) : value;
}

void writeMember(Machine& machine, const Recipe& recipe, const Value* window) {
  if (recipe.action == Action::None) return;
  Cell* object = recipe.source.holder(window).as();
  if (machine.reporter) machine.reporter->writesTo(Value(object));
  const SlotAddress address = recipe.source.address;
  const Value value = window[kFirstArgument];
  if (recipe.action == Action::Store) {
    // Not while the recipe is written: a change then would miss the stubs that are still being made.
    // Every recipe runs here once before a fast path has it.
    if (Type* type = shapeOf(machine.heap, Value(object)).type) Hierarchy::willAssign(*type, address.index());
    return machine.heap.store(address.owner(object), address.in(object), value);
  }
  if (recipe.action != Action::AddField && recipe.action != Action::AddMethod) {
    throw RuntimeError("The object model answered a write with a plan that stores nothing.");
  }
  const Shape& next = static_cast<Shape&>(machine.heap.shape(recipe.shape));
  appendSlot(machine.heap, object, next, value);
  if (next.type != nullptr) Hierarchy::changed(*next.type);
  if (!address.isInline()) noteOutgrown(next);
}

}  // namespace paralox
