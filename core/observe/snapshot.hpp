#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "paralox/core/observe/value_info.hpp"

namespace paralox {

/// What a program can reach at one moment, without the built-ins, as a graph. Its values have the same
/// identities as in the run's events, so a tool can find the node that an event speaks of.
struct Snapshot {
  /// A place in a node, which holds a plain value or points at another node.
  struct Slot {
    enum class Role : std::uint8_t {
      Variable,  ///< Of the globals or of a frame.
      Field,
      Method,    ///< Of a class or a literal, or one of a generic function's.
      Parent,    ///< An instance's class, or a parent.
      Item,      ///< Of a list or a map.
      Content,   ///< Of a shared variable.
      Capture,   ///< A closure's free variable.
      Receiver,  ///< Of a bound method.
      Target,    ///< The function behind a bound method.
      Callee,    ///< The generic function that an unbound method calls.
      Outer,     ///< The generic function of the scope around a local one.
    };
    Role role;
    /// Of a variable, field or method. In a generic function: of the class whose body has the method, if any.
    std::string name = {};
    /// An item's index or key, or a parent's number from 1 if there are several.
    std::optional<ValueInfo> key = {};
    ValueInfo value = {};
    std::optional<std::size_t> node = {};  ///< The index of the value's node, or of its shared variable's.
    bool isCut = false;                    ///< There would be such a node, but for the limit.
  };
  struct Node {
    enum class Kind : std::uint8_t {
      Globals,
      Frame,
      Object,
      Class,
      List,
      Map,
      Function,
      Generic,
      BoundMethod,
      SharedVariable,  ///< A local that closures have captured.
    };
    Kind kind;
    /// What it stands for. For a frame, the function that is running, or nil if it is the script's.
    ValueInfo value = {};
    std::string name = {};  ///< Of a shared variable.
    Span span = {};         ///< Where a function is declared, or where a frame has got to.
    std::vector<Slot> slots = {};
    std::size_t omittedSlots = 0;
  };
  struct Limits {
    std::size_t nodes = 40;
    std::size_t slots = 12;  ///< For each node.
  };

  /// The globals, then the frames from the outermost in, then the rest, nearest to the variables first.
  std::vector<Node> nodes;
  bool isCut = false;  ///< There was more than the limit on nodes.
};

}  // namespace paralox
