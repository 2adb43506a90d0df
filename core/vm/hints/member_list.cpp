#include <algorithm>

#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/vm/hints/finders.hpp"

namespace paralox::hints {

MemberList::MemberList(Machine& machine, Value owner) {
  if (kindOf(owner) != Kind::Object && kindOf(owner) != Kind::Class) return;
  const auto add = [&](Value holder) {
    const Shape& shape = shapeOf(machine.heap, holder);
    for (std::uint32_t i = 0; i < shape.count; ++i) {
      // A model may keep a method in a field.
      const Value value = slotValue(machine.heap, holder.as(), i);
      const bool isMethod = value.isCell() && value.as()->isMethod();
      slots_.push_back({shape.slot(i).name, isMethod ? &shapeOf(machine.heap, value) : shape.slot(i).method});
    }
    if (shape.type != nullptr && shape.type->name != nullptr && !shape.type->isBuiltIn)
      typeNames_.push_back(shape.type->name->text);
  };
  const Shape& own = shapeOf(machine.heap, owner);
  add(owner);
  Lineage& lineage = machine.hierarchy.prepare(own.type != nullptr ? *own.type->lineage : *own.lineage);
  for (Ancestors rest(lineage); !rest.empty(); rest.advance()) add(rest.front()->object);

  // A model may keep the methods of a class in generic functions.
  for (const Global& global : machine.globals.all()) {
    if (global.generic.isUnset()) continue;
    const Shape& generic = shapeOf(machine.heap, global.generic);
    for (std::uint32_t i = 0; i < generic.count; ++i) {
      const Function* method = functionIn(&generic.slot(i));
      if (method != nullptr &&
          std::find(typeNames_.begin(), typeNames_.end(), method->className) != typeNames_.end())
        slots_.push_back({global.name, generic.slot(i).method});
    }
  }
}

const SlotInfo* MemberList::find(std::string_view name) const {
  const auto isIt = [&](const SlotInfo& slot) { return slot.name->text == name; };
  const auto found = std::find_if(slots_.begin(), slots_.end(), isIt);
  return found != slots_.end() ? &*found : nullptr;
}

const Function* MemberList::declaration(std::string_view name) const {
  const std::vector<const Function*> all = declarations(name);
  return all.empty() ? nullptr : all.front();
}

std::vector<const Function*> MemberList::declarations(std::string_view name) const {
  std::vector<const Function*> all;
  for (const SlotInfo& slot : slots_) {
    if (slot.name->text == name && functionIn(&slot) != nullptr) all.push_back(functionIn(&slot));
  }
  return all;
}

NameList MemberList::names() const {
  NameList all;
  for (const SlotInfo& slot : slots_) all.push_back(slot.name->text);
  return all;
}

}  // namespace paralox::hints
