#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "paralox/core/host/errors.hpp"
#include "paralox/core/host/host.hpp"

// A hook runs in another machine, so it can't be given the program's values or its syntax. It gets numbers,
// called handles, which a prelude wraps as mirrors. What it asks of one goes through a primitive to the
// subject.
namespace paralox::scripted {

/// A function that a script may declare.
struct Hook {
  const char* name;
  const char* parameters;
  std::size_t arity;
  const char* entry;  ///< In the prelude, where the script's function is `_hook`.
  /// A script may well have a helper of this name, so it is a hook only if the script does not use it.
  bool isCommonWord = false;

  /// Such as "the hook bind()".
  [[nodiscard]] std::string title() const { return std::string("the hook ") + name + "()"; }
};

/// What one call of a hook is about.
class Subject {
 public:
  virtual ~Subject() = default;

  /// How `print` shows a mirror.
  virtual std::string describe(std::uint32_t handle) = 0;
  [[nodiscard]] virtual std::size_t maxMemory() const = 0;
  /// A line that the hook printed.
  virtual void log(std::string_view /*text*/) {}
  /// Counts towards the program's limit.
  virtual void spend(std::uint64_t /*steps*/) {}

  /// How many items the primitives have gone through. They count towards the hook's own limit.
  std::size_t work = 0;
};

/// A fault of the script's, as opposed to an error of the program's that a primitive ran into.
struct Misuse : RuntimeError {
  using RuntimeError::RuntimeError;
};

/// The hook called `error`.
struct Refusal : RuntimeError {
  using RuntimeError::RuntimeError;
};

using Given = std::span<const HostValue>;

/// A function of the host's that a prelude calls.
struct Primitive {
  const char* name;
  std::size_t arity;
  HostValue (*run)(Subject&, Given);
};

/// Only its own prelude calls a primitive, and only on the mirrors of the call in progress.
template <class Kind>
Kind& as(Subject& subject) {
  if (auto* found = dynamic_cast<Kind*>(&subject)) return *found;
  throw Misuse("There is no such question to ask about.");
}

/// The hooks on one topic, and what they are given.
struct HookFamily {
  std::span<const Hook* const> hooks;
  std::span<const Primitive> primitives;
  std::string_view prelude;
};

/// An index below `end` that a hook has passed.
inline std::size_t indexFrom(const HostValue& value, std::size_t end) {
  const double* number = value.as<double>();
  if (number == nullptr) throw Misuse("Index must be a number.");
  const bool isInRange = *number >= 0 && *number < static_cast<double>(end);
  const std::size_t index = isInRange ? static_cast<std::size_t>(*number) : 0;
  if (!isInRange || static_cast<double>(index) != *number) throw Misuse("Index out of range.");
  return index;
}

inline const std::string& textFrom(const HostValue& value) {
  if (const auto* text = value.as<std::string>()) return *text;
  throw Misuse("Expected a string.");
}

}  // namespace paralox::scripted
