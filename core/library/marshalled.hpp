#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace paralox {

/// Values taken out of one machine, with all that they reach, to be made again in another that has loaded
/// the same unit.
struct Marshalled {
  /// An object whose first field has this name stands for something of the sender's, by number.
  static constexpr std::string_view kHandleField = "_handle";

  enum class Sort : std::uint8_t { Plain, Text, Word, List, Map, Box, Function, BuiltIn, Handle, Other };
  struct Node {
    Sort sort = Sort::Plain;
    std::uint64_t number = 0;  ///< A plain value's bits, a function's index in the unit, or a handle.
    std::string text = {};     ///< Or a name: a word's, a built-in's, or the type's of what can't be sent.
    std::vector<std::uint32_t> parts = {};

    bool operator==(const Node&) const = default;
  };

  bool operator==(const Marshalled&) const = default;

  /// The first are the values that were packed, in their order.
  std::vector<Node> nodes;
};

}  // namespace paralox
