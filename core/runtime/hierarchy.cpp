// Orders of ancestors are worked out only when a look-up needs one, and then kept. Each lineage knows its
// heirs, the lineages whose orders were made from it. So a change to a type walks down to just the orders
// that it spoils, and drops the cached plans that relied on them.

#include "paralox/core/runtime/hierarchy.hpp"

#include <algorithm>

#include "paralox/core/heap/tracer.hpp"
#include "paralox/core/host/errors.hpp"

namespace paralox {
namespace {

constexpr std::array kBuiltInNames{"Any",  "Nil", "Bool", "Number",   "String",
                                   "List", "Map", "Word", "Function", "Class"};

std::optional<BuiltInType> builtInTypeOf(Kind kind) {
  switch (kind) {
    case Kind::Number: return BuiltInType::Number;
    case Kind::Nil: return BuiltInType::Nil;
    case Kind::Bool: return BuiltInType::Bool;
    case Kind::String: return BuiltInType::String;
    case Kind::List: return BuiltInType::List;
    case Kind::Map: return BuiltInType::Map;
    case Kind::Word: return BuiltInType::Word;
    case Kind::Class: return BuiltInType::Class;
    default: return isFunction(kind) ? std::optional(BuiltInType::Function) : std::nullopt;
  }
}

void dropUnmarked(std::unordered_set<Lineage*>& lineages) {
  std::erase_if(lineages, [](const Lineage* lineage) { return !lineage->marked; });
}

Type::SlotState& stateOf(Type& type, std::uint32_t slot) {
  if (slot >= type.slotStates.size()) type.slotStates.resize(slot + 1);
  return type.slotStates[slot];
}

}  // namespace

void Lineage::trace(Tracer& tracer) {
  for (Type* parent : parents) tracer.visit(parent);
  tracer.visit(emptyShape);
}

void Lineage::prune() {
  validity.prune();
  dropUnmarked(heirs);
}

void Type::trace(Tracer& tracer) {
  tracer.visit(object);
  tracer.visit(name);
  tracer.visit(lineage);
  tracer.visit(children);
}

void Type::prune() { dropUnmarked(heirs); }

Hierarchy::Hierarchy(Heap& heap, Names& names, Linearizer linearizer)
    : heap_(heap), linearizer_(std::move(linearizer)), orphans_(&heap.make<Lineage>(Types{})) {
  const Shape blank;
  for (auto kind = Kind::Number; kind <= Kind::Array; kind = static_cast<Kind>(static_cast<int>(kind) + 1)) {
    Shape& shape = copyShape(heap, blank);
    shape.kind = kind;
    shape.lineage = orphans_;
  }
  for (std::size_t i = 0; i < builtIn_.size(); ++i) {
    builtIn_[i] = &typeOf(heap.allocate<Cell>(Kind::Class, 2));
    builtIn_[i]->name = &names.pin(kBuiltInNames[i]);
    builtIn_[i]->isBuiltIn = true;
  }
  for (ShapeId id = 1; id <= baseShape(Kind::Array); ++id) {
    auto& shape = static_cast<Shape&>(heap.shape(id));
    if (const auto type = builtInTypeOf(shape.kind)) shape.lineage = &childrenOf(builtIn(*type));
  }
  for (Type* type : builtIn_) shapeOf(heap, type->object).lineage = base(Kind::Class).lineage;
}

Lineage& Hierarchy::childrenOf(Type& type) {
  if (type.children == nullptr) type.children = &heap_.make<Lineage>(Types{&type});
  return *type.children;
}

Lineage& Hierarchy::lineageOf(const Types& parents) {
  if (parents.empty()) return *orphans_;
  if (parents.size() == 1) return childrenOf(*parents.front());
  Lineage*& lineage = joint_[parents];
  if (lineage == nullptr) lineage = &heap_.make<Lineage>(parents);
  return *lineage;
}

Type& Hierarchy::typeOf(Cell* object) {
  const Shape& shared = shapeOf(heap_, Value(object));
  if (shared.type != nullptr) return *shared.type;
  auto& type = heap_.make<Type>();
  type.object = Value(object);
  type.lineage = shared.lineage;
  Shape& own = copyShape(heap_, shared);
  own.isSingleton = true;
  own.type = &type;
  // A class's parents are its instances' ancestors, not its own.
  if (object->kind == Kind::Class) own.lineage = base(Kind::Class).lineage;
  object->shape = own.id;
  return type;
}

Value Hierarchy::makeForward(Name& name) {
  Type& type = typeOf(heap_.allocate<Cell>(Kind::Class, 2));
  type.name = &name;
  return type.object;
}

void Hierarchy::complete(Value forward, Cell* declared) {
  // The type may be old, and the next minor collection looks only at new records.
  struct Reminder final : Record {
    explicit Reminder(Type& changed) : type(changed) {}
    void trace(Tracer& tracer) override { tracer.visit(type.object); }
    Type& type;
  };
  Type& type = *shapeOf(heap_, forward).type;
  // A class that is opened again has been in use, and the annotations have found it.
  if (shapeOf(heap_, Value(declared)).count > 0 || typeOf(declared).children != nullptr) return;
  type.lineage = typeOf(declared).lineage;
  type.object = Value(declared);
  shapeOf(heap_, type.object).type = &type;
  heap_.make<Reminder>(type);
}

void Hierarchy::computeOrder(Lineage& lineage) {
  lineage.consistent = true;
  lineage.depth = 0;
  for (Type* parent : lineage.parents) {
    lineage.depth = std::max(lineage.depth, parent->lineage->depth + 1);
    lineage.consistent &= parent->lineage->consistent;
    parent->heirs.insert(&lineage);
    // The lineages of the built-in types and of no parents never change.
    if (!parent->lineage->parents.empty()) parent->lineage->heirs.insert(&lineage);
  }
  if (lineage.consistent && lineage.parents.size() > 1) {
    std::vector<Types> orders;
    for (Type* parent : lineage.parents) {
      Types& order = orders.emplace_back(Types{parent});
      for (Ancestors rest(*parent->lineage); !rest.empty(); rest.advance()) order.push_back(rest.front());
    }
    const std::size_t room = lineage.merged.capacity();
    const Types merged = linearizer_(orders).value_or(Types{});
    lineage.merged.assign(merged.begin(), merged.end());  // Keeps its capacity, which the heap has counted.
    lineage.consistent = !merged.empty();
    heap_.weigh(lineage, (lineage.merged.capacity() - room) * sizeof(void*));
  }
  lineage.ready = true;
}

Lineage& Hierarchy::prepare(Lineage& lineage) {
  if (lineage.ready) return lineage;
  std::vector<Lineage*> pending{&lineage};
  while (!pending.empty()) {
    Lineage& next = *pending.back();
    const std::size_t waiting = pending.size();
    for (const Type* parent : next.parents) {
      if (!parent->lineage->ready) pending.push_back(parent->lineage);
    }
    if (pending.size() > waiting) continue;
    if (!next.ready) computeOrder(next);
    pending.pop_back();
  }
  return lineage;
}

Lineage& Hierarchy::require(Lineage& lineage) {
  if (!prepare(lineage).consistent) throw RuntimeError("Can't put the parents in a consistent order.");
  return lineage;
}

bool Hierarchy::isa(const Shape& shape, const Type& type) {
  if (&type == &builtIn(BuiltInType::Any) || (shape.kind == Kind::Object && shape.type == &type)) return true;
  return Ancestors(require(*shape.lineage)).find([&](const Type* ancestor) { return ancestor == &type; }) !=
         nullptr;
}

const Name* Hierarchy::typeName(const Shape& shape) {
  if (shape.kind == Kind::Object && shape.type != nullptr && shape.type->name != nullptr)
    return shape.type->name;
  const Type* named =
      Ancestors(prepare(*shape.lineage)).find([](const Type* type) { return type->name != nullptr; });
  return named != nullptr ? named->name : nullptr;
}

void Hierarchy::changed(Type& type) {
  std::vector<Lineage*> pending(type.heirs.begin(), type.heirs.end());
  type.heirs = {};
  while (!pending.empty()) {
    Lineage& lineage = *pending.back();
    pending.pop_back();
    lineage.ready = false;
    lineage.merged.clear();
    lineage.validity.kill();
    pending.insert(pending.end(), lineage.heirs.begin(), lineage.heirs.end());
    lineage.heirs = {};
  }
}

bool Hierarchy::assumeConstant(Type& type, std::uint32_t slot) {
  Type::SlotState& state = stateOf(type, slot);
  if (state == Type::SlotState::Untouched) state = Type::SlotState::Assumed;
  return state == Type::SlotState::Assumed;
}

// A slot that is assigned once is never assumed again, so writing it in a loop invalidates nothing.
void Hierarchy::willAssign(Type& type, std::uint32_t slot) {
  if (std::exchange(stateOf(type, slot), Type::SlotState::Changing) == Type::SlotState::Assumed)
    changed(type);
}

void Hierarchy::trace(Tracer& tracer) {
  if (!tracer.isMajor()) return;
  for (ShapeId id = 1; id <= baseShape(Kind::Array); ++id) tracer.visit(&heap_.shape(id));
  for (Type* type : builtIn_) tracer.visit(type);
}

void Hierarchy::sweep() {
  std::erase_if(joint_, [](const auto& entry) { return !entry.second->marked; });
}

}  // namespace paralox
