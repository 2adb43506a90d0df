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

    [[nodiscard]] bool canChange() const { return sort >= Sort::Word && sort <= Sort::Box; }
    bool operator==(const Node&) const = default;
  };

  bool operator==(const Marshalled&) const = default;

  /// For each node: whether it passes the test, or holds one that does, however deep.
  template <class Test>
  [[nodiscard]] std::vector<bool> withHolders(Test test) const {
    std::vector<bool> found(nodes.size());
    std::vector<std::uint32_t> pending;
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
      if (test(i)) pending.push_back(i);
    }
    if (pending.empty()) return found;
    std::vector<std::vector<std::uint32_t>> holders(nodes.size());
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
      for (const std::uint32_t part : nodes[i].parts) holders[part].push_back(i);
    }
    while (!pending.empty()) {
      const std::uint32_t next = pending.back();
      pending.pop_back();
      if (!found[next]) pending.insert(pending.end(), holders[next].begin(), holders[next].end());
      found[next] = true;
    }
    return found;
  }

  /// The first are the values that were packed, in their order.
  std::vector<Node> nodes;
};

}  // namespace paralox
