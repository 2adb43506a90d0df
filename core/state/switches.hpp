#pragma once

#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "paralox/core/code/globals.hpp"
#include "paralox/core/runtime/hierarchy.hpp"
#include "paralox/core/runtime/strings.hpp"

// A model can declare switches, for which a program turns values on for the extent of a call. All that is on
// at one time is a "setting". Each setting is a cell with a shape of its own, so a plan that depends on it is
// guarded as it would be by one more operand. Turning a switch therefore drops no plan, and can be done in a
// hot loop.
namespace paralox {

class Switches {
 public:
  Switches(Heap& heap, Hierarchy& hierarchy, Strings& strings)
      : heap_(heap), hierarchy_(hierarchy), strings_(strings) {}

  void declare(const std::string& name);
  /// What the present setting becomes. A value that is turned on comes first, whether or not it was on.
  Value turned(Value name, Value value, bool isOn);
  /// The same from a cache, or null.
  [[nodiscard]] [[gnu::always_inline]] const Value* turnedLately(Value name, Value value, bool isOn) const {
    const Value from = current.value;
    if (recent_.empty()) return nullptr;
    const Turn& turn = recent_[placeOf({from, name, value, {}, isOn})];
    return turn.from.is(from) && turn.value.is(value) && turn.name.is(name) && turn.isOn == isOn ? &turn.next
                                                                                                 : nullptr;
  }
  /// For machine code: a few settings from which this turn has lately been made, each with what it became.
  std::vector<std::pair<Value, Value>> knownTurns(Value name, Value value, bool isOn);
  /// What is on now, the latest first. Throws `RuntimeError` if there is no such switch.
  std::vector<Value> valuesOf(std::string_view name);

  void trace(Tracer& tracer);
  /// A setting that is not in use lives only as long as all of its values do, as no other can come up again.
  void traceUsable(Tracer& tracer);
  void sweep();

  /// The present setting, or nil if there are no switches. It is bound dynamically, as a variable is under
  /// `scope=dynamic`, so an error restores it too.
  Global current{.value = Value::nil(), .declared = true, .isBound = true};

 private:
  struct Turn {
    Value from = Value::nil();
    Value name;
    Value value;
    Value next;
    bool isOn = false;
  };

  static constexpr unsigned kRecentBits = 8;

  [[gnu::always_inline]] static std::size_t placeOf(const Turn& turn) {
    constexpr std::uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
    const std::uint64_t sum =
        turn.from.bits() * 3 + turn.name.bits() * 5 + turn.value.bits() + (turn.isOn ? 1 : 0);
    return static_cast<std::size_t>(sum * kGoldenRatio >> (64U - kRecentBits));
  }
  bool isSame(Value one, Value other);
  std::vector<Value> entriesAfter(const Turn& turn);
  void require(std::string_view name) const;
  Value settingOf(const std::vector<Value>& entries);

  Heap& heap_;
  Hierarchy& hierarchy_;
  Strings& strings_;
  std::set<std::string, std::less<>> names_;
  std::unordered_multimap<std::size_t, Value> known_;  ///< By the hash of their entries.
  std::vector<Turn> recent_;                           ///< A cache, by the bits of their values.
};

}  // namespace paralox
