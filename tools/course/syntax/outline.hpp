#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/syntax/token.hpp"

// A program's syntax tree as one flat list, in which each statement knows where its text starts and ends.
// The course searches programs and edits their text, and the compiler's own tree, which is built for speed,
// makes neither easy. This is the only part of the course that reads that tree.
namespace paralox::course {

// clang-format off
enum class Construct : std::uint8_t {
  Script,
  // Statements.
  Var, Fun, Class, Evaluate, Print, Return, If, Loop, Block, Nonlocal, Import, Leave,
  // Other constructs that hold code.
  Method, Field, Lambda, Object, Condition,
  // A `var` in a class is a `Field`, and the variable of a `for ... in` is a `Parameter`.
  // Single tokens. `Variable` reads a variable and `Assignment` sets one; `Member` and `Store` do so after a dot.
  Parameter, Annotation, Parent, Variable, Assignment, Member, Store, Word, Super, This,
  And, Or, Conditional, Prefix, Operator, Literal, Modifier,
};
// clang-format on

struct Node {
  Construct kind;
  std::string_view text;    ///< Of its name, or else of its keyword, operator or literal.
  Extent token = {};        ///< Where that stands.
  std::uint32_t begin = 0;  ///< All of its text.
  std::uint32_t end = 0;
  std::size_t parent = 0;
  std::size_t size = 1;  ///< With its descendants, which follow it.
  /// For a mention of a variable: the declaration that it means by Lox's own rule, or 0 if there is none.
  std::size_t declaration = 0;

  [[nodiscard]] bool isStatement() const { return kind >= Construct::Var && kind <= Construct::Leave; }
  [[nodiscard]] bool declaresVariable() const;
  [[nodiscard]] bool usesVariable() const;
  [[nodiscard]] bool declaresMember() const { return kind == Construct::Method || kind == Construct::Field; }
  [[nodiscard]] bool usesMember() const;
  [[nodiscard]] bool namesVariable() const { return declaresVariable() || usesVariable(); }
  [[nodiscard]] bool namesMember() const { return declaresMember() || usesMember(); }
  [[nodiscard]] bool isAtTopLevel() const { return parent == 0; }
};

class Outline {
 public:
  /// The text must outlive it. If the text has syntax errors, there is only the script, with nothing in it.
  explicit Outline(std::string_view text);

  [[nodiscard]] std::string_view text() const { return text_; }
  /// Parents come before their children, and the first is the script.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const Node& parentOf(const Node& node) const { return nodes_[node.parent]; }
  /// The node and its descendants.
  [[nodiscard]] static std::span<const Node> within(const Node& node) { return {&node, node.size}; }
  [[nodiscard]] static std::vector<const Node*> childrenOf(const Node& node);
  /// Those that start from `begin` up to `end`.
  [[nodiscard]] std::span<const Token> tokens(std::uint32_t begin, std::uint32_t end) const;
  /// The declarations that it is or stands in, from the outermost, as in `Stack.push`.
  [[nodiscard]] std::string placeOf(const Node& node) const;
  /// Whether it mentions a variable that is no local or parameter.
  [[nodiscard]] bool usesGlobal(const Node& node) const;

 private:
  std::string_view text_;
  std::vector<Token> tokens_;
  std::vector<Node> nodes_;
};

/// A change to a text.
struct Edit {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::string replacement;
};

/// The edits must not overlap.
std::string edited(std::string_view text, std::vector<Edit> edits);

/// Whether the name means something in a program that does not declare it.
bool isBuiltIn(std::string_view name);

}  // namespace paralox::course
