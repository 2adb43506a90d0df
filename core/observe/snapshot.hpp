#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace paralox {

/// What a program can reach at one moment, without the built-ins. Nodes nearest the variables come first.
struct Snapshot {
  /// A labelled place in a node, which holds a plain value or points at another node.
  struct Slot {
    enum class Role : std::uint8_t {
      Variable,  ///< Of the globals or of a frame.
      Field,
      Method,    ///< Of a class or a literal, or one of a generic function's.
      Parent,    ///< An instance's class, or a parent. The label is its number, if there are several.
      Item,      ///< Of a list or a map, or the content of a shared variable.
      Capture,   ///< A closure's free variable.
      Receiver,  ///< Of a bound method.
      Target,    ///< The function behind a bound method, or a local generic's enclosing one.
    };
    Role role;
    std::string label;
    std::string text;                      ///< The value, described as in an `Event`.
    std::optional<std::size_t> node = {};  ///< Its index, if the value has a node and that was not cut.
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
    std::string title;       ///< Such as "Lamp#2", "Lamp", "where(this)", "hit(a: Ice, b)" or "main()".
    std::uint32_t line = 0;  ///< Where a function is declared, or where a frame has got to.
    std::vector<Slot> slots = {};
    std::size_t omittedSlots = 0;
  };
  struct Limits {
    std::size_t nodes = 40;
    std::size_t slots = 12;  ///< For each node.
  };

  /// The globals, then the frames from the outermost in, then the rest.
  std::vector<Node> nodes;
  bool isCut = false;  ///< There was more than the limit on nodes.
};

}  // namespace paralox
