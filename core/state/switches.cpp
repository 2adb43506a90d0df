#include "paralox/core/state/switches.hpp"

#include <algorithm>

#include "paralox/core/host/errors.hpp"
#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/runtime/objects.hpp"

namespace paralox {
namespace {

/// Past so many, the settings are forgotten. One that comes up again then gets a new shape, and new plans.
constexpr std::size_t kMostSettings = 2048;
/// Each turn costs time in proportion, and so does each question to the model.
constexpr std::size_t kMostValuesOn = 1000;

/// A switch's name and a value, for each that is on.
std::span<Value> entriesOf(Value setting) { return setting.as()->body()[0].as<List>()->view(); }
/// The turns that have been made from a setting: a value, a name, whether it went on, and the result.
List& turnsOf(Value setting) { return *setting.as()->body()[1].as<List>(); }
constexpr std::size_t kTurnSize = 4;

void forgetTurns(Heap& heap, Value setting) {
  heap.store(setting.as(), setting.as()->body()[1], Value(newList(heap)));
}

}  // namespace

void Switches::declare(const std::string& name) {
  names_.insert(name);
  current.value = settingOf({});
}

void Switches::require(std::string_view name) const {
  if (!names_.contains(name)) throw RuntimeError("The model has no switch '" + std::string(name) + "'.");
}

// Numbers go by their bits, so that NaN is one value and not a new one at each turn.
bool Switches::isSame(Value one, Value other) {
  return one.is(other) || (isText(one) && isText(other) && strings_.equal(one, other));
}

Value Switches::turned(Value from, Value name, Value value, bool isOn) {
  const std::span<Value> turns = from.isCell() ? turnsOf(from).view() : std::span<Value>();
  for (std::size_t i = 0; i < turns.size(); i += kTurnSize) {
    if (isSame(turns[i], value) && isSame(turns[i + 1], name) && turns[i + 2].isTruthy() == isOn)
      return turns[i + 3];
  }
  require(strings_.view(name));
  std::vector<Value> entries;
  if (isOn) entries = {name, value};
  const std::span<Value> before = entriesOf(from);
  for (std::size_t i = 0; i < before.size(); i += 2) {
    if (!isSame(before[i], name) || !isSame(before[i + 1], value))
      entries.insert(entries.end(), {before[i], before[i + 1]});
  }
  if (entries.size() > 2 * kMostValuesOn) throw RuntimeError("Can't have more than 1000 values turned on.");
  const Value next = settingOf(entries);
  if (turnsOf(from).size == kTurnSize * kMostSettings) forgetTurns(heap_, from);
  for (const Value part : {value, name, Value::boolean(isOn), next}) append(heap_, &turnsOf(from), part);
  return next;
}

Value Switches::settingOf(const std::vector<Value>& entries) {
  for (const Value known : known_) {
    const std::span<Value> others = entriesOf(known);
    if (std::equal(entries.begin(), entries.end(), others.begin(), others.end(),
                   [this](Value one, Value other) { return isSame(one, other); }))
      return known;
  }
  if (known_.size() == kMostSettings) {
    for (const Value known : std::exchange(known_, {})) forgetTurns(heap_, known);
  }
  Cell* setting = heap_.allocate(copyShape(heap_, hierarchy_.base(Kind::Object)).id, Kind::Object, 3);
  setting->body()[0] = Value(newList(heap_, entries));
  setting->body()[1] = Value(newList(heap_));
  return known_.emplace_back(setting);
}

std::vector<Value> Switches::valuesOf(std::string_view name) {
  require(name);
  std::vector<Value> values;
  const std::span<Value> entries = entriesOf(current.value);
  for (std::size_t i = 0; i < entries.size(); i += 2) {
    if (strings_.view(entries[i]) == name) values.push_back(entries[i + 1]);
  }
  return values;
}

void Switches::trace(Tracer& tracer) {
  tracer.visit(current.value);
  tracer.visit(known_);
}

}  // namespace paralox
