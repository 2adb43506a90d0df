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
  /// The setting that `from` becomes. A value that is turned on comes first, whether or not it was on.
  Value turned(Value from, Value name, Value value, bool isOn);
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

  bool isSame(Value one, Value other);
  Value after(const Turn& turn);
  void require(std::string_view name) const;
  Value settingOf(const std::vector<Value>& entries);

  Heap& heap_;
  Hierarchy& hierarchy_;
  Strings& strings_;
  std::set<std::string, std::less<>> names_;
  std::unordered_multimap<std::size_t, Value> known_;  ///< By the hash of their entries.
  std::vector<Turn> recent_;  ///< By their addresses, so it lasts until a collection.
};

}  // namespace paralox
