#pragma once

#include <functional>
#include <optional>
#include <string>

#include "paralox/core/runtime/hierarchy.hpp"
#include "paralox/core/runtime/strings.hpp"

namespace paralox {

/// Writes values as `print` shows them.
class Display {
 public:
  /// `spendOn` hears of the items and bytes written so far, and may throw: a few shared lists can make a vast
  /// text.
  Display(Heap& heap, Strings& strings, Hierarchy& hierarchy, std::function<void(std::size_t)> spendOn)
      : heap_(heap), strings_(strings), hierarchy_(hierarchy), spendOn_(std::move(spendOn)) {}

  /// `quoted` shows a string as it would be shown inside a list.
  void append(std::string& out, Value value, bool quoted = false);
  std::string text(Value value, bool quoted = false);
  /// An empty string to append to, which keeps its memory from one use to the next.
  std::string& scratch() {
    scratch_.clear();
    return scratch_;
  }
  /// The run-time class, as messages name it.
  std::string typeName(const Shape& shape);
  std::string typeName(Value value) { return typeName(shapeOf(heap_, value)); }

  /// If set, it is asked first for the text of an object.
  std::function<std::optional<std::string>(Value)> describeObject;

 private:
  void appendAtom(std::string& out, Value value, bool quoted);
  void appendFunction(std::string& out, Value value);

  Heap& heap_;
  Strings& strings_;
  Hierarchy& hierarchy_;
  std::function<void(std::size_t)> spendOn_;
  std::string scratch_;
};

/// The function behind a bound method or a selector; any other value is its own.
inline Value namedPartOf(Value value) {
  if (kindOf(value) == Kind::Bound) value = value.as<Bound>()->target;
  return kindOf(value) == Kind::Selector ? value.as<Selector>()->generic : value;
}

void appendNumber(std::string& out, double number);

}  // namespace paralox
