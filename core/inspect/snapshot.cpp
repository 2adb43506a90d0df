// A snapshot follows the program's view of the heap, and not the collector's: a captured variable's box is a
// shared variable, and the methods that classes hold for a generic function are listed in that function.

#include <algorithm>

#include "paralox/core/inspect/describer.hpp"
#include "paralox/core/inspect/reports.hpp"
#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/state/generics.hpp"
#include "paralox/core/vm/machine.hpp"

namespace paralox {
namespace {

using Role = Snapshot::Slot::Role;
using NodeKind = Snapshot::Node::Kind;

/// Of a deep stack, only the innermost frames are shown.
constexpr std::size_t kMostFrames = 6;

/// A picture keeps the members that only their class leads to in that class, even if their name has a
/// generic.
bool joinsGeneric(const Shape& method) {
  using enum Modifier;
  const Function* function = method.function;
  const auto has = [&](Modifier modifier) { return function->modifiers.has(modifier); };
  return function == nullptr ||
         !(function->isVariable || has(Static) || has(Get) || has(Set) || has(Private));
}

/// Walks the heap breadth first, so that a cut drops what is furthest from the variables.
class Photographer {
 public:
  Photographer(Machine& machine, Describer& describer, const Snapshot::Limits& limits)
      : machine_(machine), describer_(describer), limits_(limits) {}

  Snapshot take() {
    std::vector<Frame> frames = visibleFrames(machine_, kMostFrames + 1);
    snapshot_.isCut = frames.size() > kMostFrames;
    if (snapshot_.isCut) frames.pop_back();
    std::reverse(frames.begin(), frames.end());
    std::erase_if(frames, [&](const Frame& frame) { return frame.isScript && frame.variables().empty(); });
    snapshot_.nodes.resize(1 + frames.size(), {NodeKind::Frame});
    values_.resize(snapshot_.nodes.size());
    globals();
    for (const Frame& frame : frames) fill(frame);
    while (filling_ + 1 < values_.size()) fill(values_[++filling_]);
    return std::move(snapshot_);
  }

 private:
  Snapshot::Node& node() { return snapshot_.nodes[filling_]; }

  std::optional<NodeKind> kindFor(Value value) const {
    const Shape& shape = shapeOf(machine_.heap, value);
    if (shape.type != nullptr && shape.type->isBuiltIn) return std::nullopt;
    switch (shape.kind) {
      case Kind::Object: return NodeKind::Object;
      case Kind::Class: return NodeKind::Class;
      case Kind::List: return NodeKind::List;
      case Kind::Map: return NodeKind::Map;
      case Kind::Closure:
      case Kind::Method:
      case Kind::Selector: return NodeKind::Function;
      case Kind::Generic: return NodeKind::Generic;
      case Kind::Bound: return NodeKind::BoundMethod;
      case Kind::Box: return NodeKind::SharedVariable;
      default: return std::nullopt;
    }
  }

  /// Points the slot at the value's node, which is made if it is new and there is room.
  void link(Snapshot::Slot& slot, Value value) {
    const std::optional<NodeKind> kind = kindFor(value);
    if (!kind) return;
    const auto known =
        std::find_if(values_.begin(), values_.end(), [&](Value other) { return other.is(value); });
    if (known == values_.end() && values_.size() >= limits_.nodes) {
      snapshot_.isCut = slot.isCut = true;
      return;
    }
    slot.node = known - values_.begin();
    if (known != values_.end()) return;
    values_.push_back(value);
    snapshot_.nodes.push_back({*kind, slot.value, kind == NodeKind::SharedVariable ? slot.name : ""});
  }

  void add(Role role, std::string_view name, Value value, std::optional<Value> key = {}) {
    if (node().slots.size() >= limits_.slots) {
      ++node().omittedSlots;
      return;
    }
    Snapshot::Slot slot{role, std::string(name)};
    if (key) slot.key = describer_.describe(*key);
    slot.value = describer_.describe(kindOf(value) == Kind::Box ? value.as<Box>()->value : value);
    if (!value.isUnset()) link(slot, value);
    node().slots.push_back(std::move(slot));
  }

  void globals() {
    node() = {NodeKind::Globals};
    std::vector<const Global*> shown;
    for (const Global& global : machine_.globals.all()) {
      if (global.declared && !global.isFromModel) shown.push_back(&global);
    }
    for (const Global* global : shown) add(Role::Variable, global->name->text, global->value);
    // The generic functions that only class bodies have named.
    for (const Global& global : machine_.globals.all()) {
      if (global.published && !global.declared) add(Role::Variable, global.name->text, global.generic);
    }
  }

  void fill(const Frame& frame) {
    ++filling_;
    node().span = frame.span();
    if (!frame.isScript) {
      node().value = {.kind = ValueInfo::Kind::Function,
                      .text = frame.code->function->name,
                      .function = describer_.describe(*frame.code)};
    }
    for (const LocalInfo* local : frame.variables())
      add(Role::Variable, local->name, frame.registers[local->reg]);
    // An observed run lifts no function, so each frame has its closure.
    if (machine_.reporter && !frame.isScript) captures(frame.registers[kClosureRegister].as<Closure>());
  }

  void fill(Value value) {
    switch (value.as()->kind) {
      case Kind::Box: return add(Role::Content, "", value.as<Box>()->value);
      case Kind::List: return items(value.as<List>()->view());
      case Kind::Map: return entries(value.as<Map>());
      case Kind::Bound:
        add(Role::Receiver, "", value.as<Bound>()->receiver);
        return add(Role::Target, "", value.as<Bound>()->target);
      case Kind::Selector: return add(Role::Callee, "", value.as<Selector>()->generic);
      case Kind::Generic: return generic(value);
      case Kind::Object:
      case Kind::Class: return object(value);
      default: return closure(value.as<Closure>());
    }
  }

  void items(std::span<Value> values) {
    const std::size_t shown = std::min(values.size(), limits_.slots);
    for (std::size_t i = 0; i < shown; ++i) add(Role::Item, "", values[i], Value(static_cast<double>(i)));
    node().omittedSlots = values.size() - shown;
  }

  void entries(Map* map) {
    const std::span<Value> values = Maps::entries(map);
    for (std::size_t i = 0; i < values.size() && node().slots.size() < limits_.slots; i += 2) {
      if (!values[i].isUnset()) add(Role::Item, "", values[i + 1], values[i]);
    }
    node().omittedSlots = map->size - node().slots.size();
  }

  void closure(Closure* value) {
    node().span = codeOf(value).function->span;
    captures(value);
  }

  void captures(Closure* value) {
    const Function& function = *codeOf(value).function;
    for (std::size_t i = 0; i < function.captureNames.size(); ++i) {
      if (!function.captureNames[i].empty())
        add(Role::Capture, function.captureNames[i], value->captures()[i]);
    }
  }

  void object(Value value) {
    const Shape& shape = shapeOf(machine_.heap, value);
    const Types& parents = (shape.type != nullptr ? shape.type->lineage : shape.lineage)->parents;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      const Value number(static_cast<double>(i + 1));
      add(Role::Parent, "", parents[i]->object, parents.size() > 1 ? std::optional(number) : std::nullopt);
    }
    for (std::uint32_t i = 0; i < shape.count; ++i) {
      const SlotInfo& slot = shape.slot(i);
      // A published method is shown in its generic function, unless only a literal has it.
      const Global* global = slot.method != nullptr ? machine_.globals.find(*slot.name) : nullptr;
      if (global != nullptr && global->published && shape.kind == Kind::Class && joinsGeneric(*slot.method))
        continue;
      add(slot.method != nullptr ? Role::Method : Role::Field, slot.name->text,
          slotValue(machine_.heap, value.as(), i));
    }
  }

  void methods(Value holder, const Name& name) {
    const Shape& shape = shapeOf(machine_.heap, holder);
    const auto newestFirst = shape.findMethods(name);
    const Name* className = shape.type != nullptr ? shape.type->name : nullptr;
    for (auto slot = newestFirst.rbegin(); slot != newestFirst.rend(); ++slot) {
      if (shape.kind == Kind::Class && !joinsGeneric(*shape.slot(*slot).method)) continue;
      add(Role::Method, className != nullptr ? std::string_view(className->text) : "",
          slotValue(machine_.heap, holder.as(), *slot));
    }
  }

  void generic(Value value) {
    const Shape& shape = shapeOf(machine_.heap, value);
    if (shape.isSingleton) {
      for (const Value type : reachableClasses()) methods(type, *shape.name);
    }
    methods(value, *shape.name);
    if (const Value outer = enclosingGeneric(machine_, value); !outer.isNil()) add(Role::Outer, "", outer);
  }

  /// The classes that the picture has met so far, with their ancestors.
  std::vector<Value> reachableClasses() {
    std::vector<Value> classes;
    const auto meet = [&](const Type* type) {
      const bool isNew =
          std::none_of(classes.begin(), classes.end(), [&](Value other) { return other.is(type->object); });
      if (isNew && !type->isBuiltIn && kindOf(type->object) == Kind::Class) classes.push_back(type->object);
      return classes.size() >= limits_.nodes;
    };
    const auto meetAll = [&](Value value) {
      const Shape& shape = shapeOf(machine_.heap, value);
      if (shape.type != nullptr) meet(shape.type);
      Ancestors(machine_.hierarchy.prepare(shape.type != nullptr ? *shape.type->lineage : *shape.lineage))
          .find(meet);
    };
    for (const Global& global : machine_.globals.all()) {
      if (global.declared && classes.size() < limits_.nodes) meetAll(global.value);
    }
    for (const Value value : values_) meetAll(value);
    return classes;
  }

  Machine& machine_;
  Describer& describer_;
  const Snapshot::Limits& limits_;
  Snapshot snapshot_;
  std::vector<Value> values_;  ///< By node; nil for the globals and the frames.
  std::size_t filling_ = 0;
};

}  // namespace

Snapshot takeSnapshot(Machine& machine, Describer* describer, const Snapshot::Limits& limits) {
  if (machine.heap.isBroken()) return {};
  Describer unobserved(machine);
  return Photographer(machine, describer != nullptr ? *describer : unobserved, limits).take();
}

}  // namespace paralox
