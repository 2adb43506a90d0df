#include "paralox/core/library/marshal.hpp"

#include <algorithm>

#include "paralox/core/code/closures.hpp"
#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/runtime/words.hpp"

namespace paralox {
namespace {

using Sort = Marshalled::Sort;

class Packer {
 public:
  Packer(ProgramState& state, std::span<Code* const> unit) : state_(state), unit_(unit) {}

  Marshalled marshal(std::span<const Value> values) {
    pending_.assign(values.begin(), values.end());
    for (std::uint32_t i = 0; i < pending_.size(); ++i) numbers_.try_emplace(pending_[i].bits(), i);
    Marshalled marshalled;
    while (marshalled.nodes.size() < pending_.size())
      marshalled.nodes.push_back(nodeFor(pending_[marshalled.nodes.size()]));
    return marshalled;
  }

 private:
  Marshalled::Node with(Marshalled::Node node, std::span<const Value> parts) {
    for (const Value part : parts) {
      const auto [entry, isNew] =
          numbers_.try_emplace(part.bits(), static_cast<std::uint32_t>(pending_.size()));
      if (isNew) pending_.push_back(part);
      node.parts.push_back(entry->second);
    }
    return node;
  }

  Marshalled::Node nodeFor(Value value) {
    if (!value.isCell()) return {Sort::Plain, value.bits()};
    if (isText(value)) return {Sort::Text, 0, std::string(state_.strings.view(value))};
    const Shape& shape = shapeOf(state_.heap, value);
    switch (shape.kind) {
      case Kind::Word: return {Sort::Word, 0, value.as<Word>()->name->text};
      case Kind::List: return with({Sort::List}, value.as<List>()->view());
      case Kind::Map: return with({Sort::Map}, Maps::entries(value.as<Map>()));
      case Kind::Box: return with({Sort::Box}, {&value.as<Box>()->value, 1});
      case Kind::Native: return {Sort::BuiltIn, 0, shape.name->text};
      case Kind::Bound: return with({Sort::Other, 0, "a bound method"}, {value.as()->body(), 2});
      case Kind::Closure:
      case Kind::Method: return closure(*value.as<Closure>());
      default: return object(value, shape);
    }
  }

  Marshalled::Node closure(Closure& closure) {
    const Code& code = codeOf(&closure);
    const auto found = std::find(unit_.begin(), unit_.end(), &code);
    if (found == unit_.end()) return {Sort::Other, 0, "the function " + code.function->name};
    return with({Sort::Function, static_cast<std::uint64_t>(found - unit_.begin())},
                {closure.captures(), code.captures.size()});
  }

  Marshalled::Node object(Value value, const Shape& shape) {
    if (shape.type != nullptr && shape.type->isBuiltIn) return {Sort::BuiltIn, 0, shape.type->name->text};
    if (const auto handle = handleIn(state_.heap, value)) return {Sort::Handle, *handle};
    std::vector<Value> slots;
    for (std::uint32_t i = 0; i < shape.count; ++i) slots.push_back(slotValue(state_.heap, value.as(), i));
    return with({Sort::Other, 0, state_.display.text(value)}, slots);
  }

  ProgramState& state_;
  std::span<Code* const> unit_;
  std::vector<Value> pending_;
  HashMap<std::uint64_t, std::uint32_t> numbers_;
};

/// Without its parts, which may lead back to it.
Value shellFor(ProgramState& state, Libraries& libraries, const Marshalled::Node& node,
               std::span<Code* const> unit) {
  switch (node.sort) {
    case Sort::Plain: return Value::fromBits(node.number);
    case Sort::Text: return state.strings.make(node.text);
    case Sort::Word: return newWord(state.heap, state.names.intern(node.text));
    case Sort::List: return Value(newList(state.heap));
    case Sort::Map: return Value(state.maps.make());
    case Sort::Box: return Value(state.heap.allocate<Box>(Kind::Box));
    case Sort::Function: return Value(newClosure(state.heap, *unit[node.number]));
    case Sort::BuiltIn: return libraries.builtIn(node.text);
    default: return Value::unset();
  }
}

void fill(ProgramState& state, Value shell, const Marshalled::Node& node, const std::vector<Value>& values) {
  for (std::size_t i = 0; i < node.parts.size(); ++i) {
    const Value part = values[node.parts[i]];
    if (node.sort == Sort::List) append(state.heap, shell.as<List>(), part);
    if (node.sort == Sort::Box) shell.as<Box>()->value = part;
    if (node.sort == Sort::Function) shell.as<Closure>()->captures()[i] = part;
    if (node.sort == Sort::Map && i % 2 == 0 && !part.isUnset())
      state.maps.set(shell.as<Map>(), part, values[node.parts[i + 1]]);
  }
}

/// Fills each function after those that it captures, and swaps it for the machine's one closure like it.
/// Functions can lead back to each other only through a box, a list or a map, and each of those is new.
void internFunctions(ProgramState& state, ClosureTable& closures, const Marshalled& marshalled,
                     std::vector<Value>& values) {
  std::vector<bool> met(values.size());
  std::vector<std::pair<std::uint32_t, std::size_t>> path;  // Nodes, and how many parts each has had met.
  const auto meet = [&](std::uint32_t node) {
    if (marshalled.nodes[node].sort == Sort::Function && !met[node]) path.emplace_back(node, 0);
    met[node] = true;
  };
  for (std::uint32_t start = 0; start < values.size(); ++start) {
    for (meet(start); !path.empty();) {
      const std::uint32_t at = path.back().first;
      const Marshalled::Node& node = marshalled.nodes[at];
      if (path.back().second < node.parts.size()) {
        meet(node.parts[path.back().second++]);
        continue;
      }
      fill(state, values[at], node, values);
      values[at] = closures.intern(values[at]);
      path.pop_back();
    }
  }
}

}  // namespace

std::optional<std::uint32_t> handleIn(Heap& heap, Value object) {
  const Shape& shape = shapeOf(heap, object);
  if (shape.count == 0 || shape.slot(0).name->text != Marshalled::kHandleField) return std::nullopt;
  const double number = slotValue(heap, object.as(), 0).number();
  return number >= 0 && number < 0x1p32 ? std::optional(static_cast<std::uint32_t>(number)) : std::nullopt;
}

Marshalled marshal(ProgramState& state, std::span<const Value> values, std::span<Code* const> unit) {
  return Packer(state, unit).marshal(values);
}

std::vector<Value> unmarshal(ProgramState& state, Libraries& libraries, const Marshalled& marshalled,
                             std::span<Code* const> unit,
                             const std::function<Value(std::uint32_t)>& valueFor) {
  std::vector<Value> values;
  for (const Marshalled::Node& node : marshalled.nodes) {
    values.push_back(node.sort == Sort::Handle ? valueFor(static_cast<std::uint32_t>(values.size()))
                                               : shellFor(state, libraries, node, unit));
    if (kindOf(values.back()) == Kind::Method) state.program.noteLooseMethod();
  }
  internFunctions(state, libraries.closures(), marshalled, values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (marshalled.nodes[i].sort != Sort::Function) fill(state, values[i], marshalled.nodes[i], values);
  }
  const std::vector<bool> isLost = marshalled.withHolders([&](std::uint32_t node) {
    return values[node].isUnset() && marshalled.nodes[node].sort != Sort::Plain;
  });
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (isLost[i]) values[i] = Value::unset();
  }
  return values;
}

}  // namespace paralox
