#include "paralox/core/state/switches.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

#include "paralox/core/heap/tracer.hpp"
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

}  // namespace

void Switches::declare(const std::string& name) {
  names_.insert(name);
  recent_.resize(std::size_t{1} << kRecentBits);
  current.value = settingOf({});
}

void Switches::require(std::string_view name) const {
  if (!names_.contains(name)) throw RuntimeError("The model has no switch '" + std::string(name) + "'.");
}

// Numbers go by their bits, so that NaN is one value and not a new one at each turn.
bool Switches::isSame(Value one, Value other) {
  return one.is(other) || (isText(one) && isText(other) && strings_.equal(one, other));
}

Value Switches::turned(Value name, Value value, bool isOn) {
  if (const Value* known = turnedLately(name, value, isOn)) return *known;
  if (!isText(name)) throw RuntimeError("The name of a switch must be a string.");
  require(strings_.view(name));
  Turn turn{current.value, name, value, {}, isOn};
  turn.next = settingOf(entriesAfter(turn));
  recent_[placeOf(turn)] = turn;
  return turn.next;
}

std::vector<std::pair<Value, Value>> Switches::knownTurns(Value name, Value value, bool isOn) {
  constexpr std::size_t kMostTurns = 4;
  std::vector<std::pair<Value, Value>> turns;
  for (const Turn& turn : recent_) {
    if (turns.size() < kMostTurns && turn.from.isCell() && turn.name.is(name) && turn.value.is(value) &&
        turn.isOn == isOn)
      turns.emplace_back(turn.from, turn.next);
  }
  return turns;
}

std::vector<Value> Switches::entriesAfter(const Turn& turn) {
  std::vector<Value> entries;
  if (turn.isOn) entries = {turn.name, turn.value};
  const std::span<Value> before = entriesOf(turn.from);
  for (std::size_t i = 0; i < before.size(); i += 2) {
    if (!isSame(before[i], turn.name) || !isSame(before[i + 1], turn.value))
      entries.insert(entries.end(), {before[i], before[i + 1]});
  }
  if (entries.size() > 2 * kMostValuesOn) throw RuntimeError("Can't have more than 1000 values turned on.");
  return entries;
}

Value Switches::settingOf(const std::vector<Value>& entries) {
  std::size_t hash = 0;
  for (const Value each : entries) boost::hash_combine(hash, hashOfIdentity(heap_, strings_, each));
  for (auto [known, end] = known_.equal_range(hash); known != end; ++known) {
    const std::span<Value> others = entriesOf(known->second);
    if (std::equal(entries.begin(), entries.end(), others.begin(), others.end(),
                   [this](Value one, Value other) { return isSame(one, other); }))
      return known->second;
  }
  if (known_.size() == kMostSettings) known_.clear();
  Cell* setting = heap_.allocate(copyShape(heap_, hierarchy_.base(Kind::Object)).id, Kind::Object, 2);
  setting->body()[0] = Value(newList(heap_, entries));
  return known_.emplace(hash, setting)->second;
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
  if (tracer.isMajor()) return std::fill(recent_.begin(), recent_.end(), Turn{});
  // A turn whose values move is still true. It is only less likely to be found.
  for (Turn& turn : recent_) {
    for (Value* part : {&turn.from, &turn.name, &turn.value, &turn.next}) tracer.visit(*part);
  }
  for (auto& known : known_) tracer.visit(known.second);
}

// `survives` is given copies, as `sweep` must find the old addresses.
void Switches::traceUsable(Tracer& tracer) {
  const auto lives = [](Value value) { return Tracer::survives(value); };
  for (const auto& known : known_) {
    Value setting = known.second;
    if (!tracer.isMajor() || lives(setting)) continue;
    const std::span<Value> entries = entriesOf(setting);
    if (std::all_of(entries.begin(), entries.end(), lives)) tracer.visit(setting);
  }
}

void Switches::sweep() {
  for (auto each = known_.begin(); each != known_.end();)
    each = Tracer::survives(each->second) ? std::next(each) : known_.erase(each);
}

}  // namespace paralox
