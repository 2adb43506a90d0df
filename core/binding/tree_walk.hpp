#pragma once

#include "paralox/core/syntax/tree.hpp"

namespace paralox {

/// Goes through a function's statements and expressions in the order of the source, but not into the
/// functions inside it. A `Visitor` replaces the `visit` of the nodes that it cares about, and can replace
/// `enters`.
template <class Visitor>
class TreeWalk {
 protected:
  template <class Node>
  void walk(const ast::Link<Node>& node) {
    if (node != nullptr) walk(*node);
  }
  template <class Node>
  void walk(const ast::NodeList<Node>& nodes) {
    for (const Node& node : nodes) walk(node);
  }
  void walk(const ast::Stmt& node) {
    ast::visit(node, [this](const auto& each) { this->visitor().visit(each); });
  }
  void walk(const ast::Expr& node) {
    if (Visitor::enters(node)) ast::visit(node, [this](const auto& each) { this->visitor().visit(each); });
  }
  void walk(const ast::Step& node) { walk(node.operands); }
  void walk(const ast::Clause& node) { walkAll(node.condition, node.body); }
  void walk(const ast::Member& node) {
    node.function() != nullptr ? visitor().visit(*node.function()) : walk(node.value);
  }
  template <class... Parts>
  void walkAll(const Parts&... parts) {
    (walk(parts), ...);
  }

  static bool enters(const ast::Expr& /*node*/) { return true; }
  static void visit(const ast::Node& /*leaf*/) {}
  void visit(const ast::Unary& node) { walk(node.operand); }
  void visit(const ast::Logical& node) { walk(node.operands); }
  void visit(const ast::Conditional& node) { walkAll(node.condition, node.ifTrue, node.ifFalse); }
  void visit(const ast::Chain& node) { walkAll(node.first, node.steps); }
  void visit(const ast::Super& node) { walk(node.step); }
  void visit(const ast::Store& node) { walkAll(node.object, node.place, node.value); }
  void visit(const ast::List& node) { walk(node.items); }
  void visit(const ast::Object& node) { walkAll(node.body->parents, node.body->members); }
  void visit(const ast::Evaluate& node) { walk(node.value); }
  void visit(const ast::Print& node) { walk(node.value); }
  void visit(const ast::Return& node) { walk(node.value); }
  void visit(const ast::If& node) { walkAll(node.clauses, node.otherwise); }

 private:
  friend Visitor;
  TreeWalk() = default;

  Visitor& visitor() { return static_cast<Visitor&>(*this); }
};

}  // namespace paralox
