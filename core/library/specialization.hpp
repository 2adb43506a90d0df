#pragma once

#include <map>
#include <optional>
#include <span>

#include "paralox/core/heap/value.hpp"
#include "paralox/core/library/marshalled.hpp"

namespace paralox {

struct LoadedLibrary;

/// A model's function, which takes a list, to be turned into one that takes the items of that list as its
/// parameters. core/specializer does that.
struct Specialization {
  /// Where each call finds something that the function has captured, and that differs between calls.
  struct Source {
    std::optional<std::uint16_t> parameter;  ///< Without one, the node's own value.
    std::optional<std::uint32_t> slot;       ///< Of that.
    std::string_view name = {};              ///< Of the slot.
  };

  LoadedLibrary& library;
  const Marshalled& function;     ///< The first node.
  std::span<const Value> values;  ///< By node.
  std::uint16_t itemCount = 0;
  bool hasReceiver = false;                      ///< It is the first item.
  bool takesCallee = false;                      ///< The callee is one more parameter, before the items.
  std::map<std::uint32_t, Source> sources = {};  ///< By node.
  /// The result only makes the list and calls the first of the values, as it is. That can't fail.
  bool isPlain = false;
};

struct Specialized {
  Value closure;
  std::optional<Value> result = {};  ///< What it gives, if that is always the same and it does nothing else.
};

}  // namespace paralox
