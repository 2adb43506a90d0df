#pragma once

#include <range/v3/algorithm/contains.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The syntax tree of a generated program. It is not the parser's tree: it has only the constructs that the
// generator writes, and its nodes are plain values that the shrinker can copy, swap and compare.
namespace paralox::lab::synthesis {

/// The kinds of node, each with its `text` and then its parts.
enum class Form {
  Body,   ///< Statements or members, one a line. A whole program is a body.
  Items,  ///< Anything between commas.
  // Statements and members.
  Var,       ///< name; value, if any
  Fun,       ///< name; parameters, body
  Class,     ///< name; parents, body
  Method,    ///< name; parameters, body
  Field,     ///< name; value
  Variable,  ///< name; value, if any. It is a `var` in a class.
  Nonlocal,  ///< the name
  Print,     ///< value
  Return,    ///< value
  Evaluate,  ///< call
  Assign,    ///< the sign before the `=`, if any; target, value
  Block,     ///< body
  For,       ///< variable; limit, body
  ForIn,     ///< variable; list, body
  If,        ///< condition, body
  // Expressions.
  Name,         ///< name, which may be `this` or `super`
  String,       ///< contents
  Number,       ///< digits
  Word,         ///< name
  Get,          ///< name; object
  Call,         ///< callee, arguments
  Binary,       ///< operator; left, right
  Index,        ///< object, index
  Conditional,  ///< condition, and the two values
  List,         ///< items
  Group,        ///< what is in the parentheses
  Lambda,       ///< parameters, body
  Literal,      ///< parents, body
  // In a function's heading.
  Parameter,  ///< name; annotation, if any
};

/// What an expression or a name is meant to hold. Only an expression of the same sort takes another's place.
enum class Sort { None, Value, Count, Object, Type, Function, Maker, Words, BuiltIn };

/// A program that can be edited. All nodes are alike, so that one rewrite serves every construct.
struct Node {
  Form form = Form::Body;
  std::string text = {};
  std::vector<Node> parts = {};
  Sort sort = Sort::None;
  std::vector<std::string> modifiers = {};
  std::string type = {};  ///< The annotation of a variable or a result.

  [[nodiscard]] bool isFunction() const {
    return form == Form::Fun || form == Form::Method || form == Form::Lambda;
  }
  [[nodiscard]] bool isMember() const {
    return form == Form::Method || form == Form::Field || form == Form::Variable;
  }
  [[nodiscard]] bool has(std::string_view modifier) const { return ranges::contains(modifiers, modifier); }
  [[nodiscard]] bool isStatement() const { return form >= Form::Var && form <= Form::If; }
  [[nodiscard]] bool declares() const {
    return form == Form::Var || form == Form::Fun || form == Form::Class;
  }
  [[nodiscard]] bool isName(const std::string& name) const { return form == Form::Name && text == name; }
};

using Nodes = std::vector<Node>;

/// Visits a node and then all below it, in the order of the source.
template <class AnyNode, class Visit>
void forEachNode(AnyNode& node, const Visit& visit) {
  visit(node);
  for (auto& part : node.parts) forEachNode(part, visit);
}

template <class Test>
int countNodes(const Node& root, const Test& test) {
  int count = 0;
  forEachNode(root, [&](const Node& node) { count += test(node) ? 1 : 0; });
  return count;
}

inline Node nameNode(std::string name, Sort sort) { return {Form::Name, std::move(name), {}, sort}; }
inline Node stringNode(std::string text) { return {Form::String, std::move(text), {}, Sort::Value}; }
inline Node numberNode(int value) { return {Form::Number, std::to_string(value), {}}; }
inline Node itemsNode(Nodes items) { return {Form::Items, "", std::move(items)}; }
inline Node listNode(Nodes items, Sort sort) { return {Form::List, "", {itemsNode(std::move(items))}, sort}; }

inline Node printNode(Node value) {
  value.sort = Sort::Value;
  return {Form::Print, "", {std::move(value)}};
}

inline Node callNode(Node callee, Nodes arguments, Sort sort = Sort::Value) {
  return {Form::Call, "", {std::move(callee), itemsNode(std::move(arguments))}, sort};
}

inline Node builtInNode(std::string name, Nodes arguments, Sort sort = Sort::Value) {
  return callNode(nameNode(std::move(name), Sort::BuiltIn), std::move(arguments), sort);
}

}  // namespace paralox::lab::synthesis
