#include "paralox/core/state/host_values.hpp"

#include <cmath>
#include <limits>

#include "paralox/core/runtime/lists.hpp"

namespace paralox {

std::optional<HostValue> plainCopy(ProgramState& state, Value value) {
  if (value.isNumber()) return HostValue(value.number());
  if (isText(value)) return HostValue(std::string(state.strings.view(value)));
  if (value.isCell()) return std::nullopt;
  return value.isNil() ? HostValue() : HostValue(value.isTruthy());
}

Value fromHost(ProgramState& state, const HostValue& value) {
  if (const auto* truth = value.as<bool>()) return Value::boolean(*truth);
  // Some NaNs have the bits of a reference.
  if (const auto* number = value.as<double>())
    return Value(std::isnan(*number) ? std::numeric_limits<double>::quiet_NaN() : *number);
  if (const auto* text = value.as<std::string>()) {
    if (!isValidUtf8(*text)) throw RuntimeError("The host gave a string that is not valid UTF-8.");
    return state.strings.make(*text);
  }
  if (value.isNil()) return Value::nil();
  List* list = newList(state.heap);
  for (const HostValue& item : *value.as<HostValue::List>()) append(state.heap, list, fromHost(state, item));
  return Value(list);
}

}  // namespace paralox
