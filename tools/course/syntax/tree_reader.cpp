// The compiler's tree does not keep where a statement ends. So this walks the tree and the tokens side by
// side: the tree says what comes next, and the brackets among the tokens say how far it goes.
#include "paralox/tools/course/syntax/tree_reader.hpp"

#include <algorithm>
#include <map>

namespace paralox::course {
namespace {

/// An index into the tokens.
using At = std::size_t;

class TreeReader {
 public:
  TreeReader(const ast::Tree& tree, const std::vector<Token>& tokens)
      : tree_(tree), tokens_(tokens), closers_(tokens.size()) {
    using enum TokenKind;
    std::vector<At> openers;
    for (At at = 0; at < tokens.size(); ++at) {
      const TokenKind kind = tokens[at].kind;
      closers_[at] = at;
      if (kind == LeftParen || kind == LeftBrace || kind == LeftBracket) openers.push_back(at);
      if (kind != RightParen && kind != RightBrace && kind != RightBracket) continue;
      closers_[openers.back()] = at;
      openers.pop_back();
    }
  }

  std::vector<Node> read(const ast::Function& script) && {
    nodes_.push_back({Construct::Script, ""});
    statements(*script.body, 0);
    nodes_.front().size = nodes_.size();
    // A global may be declared after the function that uses it.
    for (Node& node : nodes_) {
      if (node.usesVariable() && node.declaration == 0) node.declaration = innermost(node.text);
    }
    return std::move(nodes_);
  }

 private:
  [[nodiscard]] At at(const ast::Node& node) const { return at(node.at); }
  [[nodiscard]] At at(Position position) const {
    const auto isBefore = [&](const Token& token) { return token.span.offset < position; };
    return static_cast<At>(std::partition_point(tokens_.begin(), tokens_.end(), isBefore) - tokens_.begin());
  }

  /// The next such token outside brackets, or the bracket that closes around `from`.
  [[nodiscard]] At find(TokenKind kind, At from) const {
    using enum TokenKind;
    while (tokens_[from].kind != kind && tokens_[from].kind != RightBrace && tokens_[from].kind != End)
      from = closers_[from] + 1;
    return from;
  }

  std::size_t innermost(std::string_view name) {
    const std::vector<std::size_t>& declarations = inScope_[name];
    return declarations.empty() ? 0 : declarations.back();
  }

  void add(Construct kind, At at) {
    const Token& token = tokens_[at];
    Node node{kind,   token.text, token.span, token.span.offset, token.span.offset + token.span.length,
              parent_};
    if (kind == Construct::Word) node.text.remove_prefix(1);
    if ((kind == Construct::Method || kind == Construct::Fun) && token.kind == TokenKind::LeftBracket)
      node.text = signOf(tokens_[at + 2].kind == TokenKind::Equal ? Operator::SetIndex : Operator::GetIndex);
    if (node.usesVariable()) node.declaration = innermost(node.text);
    if (node.declaresVariable()) inScope_[node.text].push_back(nodes_.size());
    nodes_.push_back(node);
  }

  /// Adds a node that starts at `first`. `fill` adds its children, and gives its last token.
  template <class Fill>
  At nest(Construct kind, At first, At name, const Fill& fill) {
    const std::size_t index = nodes_.size();
    add(kind, name);
    parent_ = index;
    const At last = fill();
    Node& node = nodes_[index];
    node.begin = tokens_[first].span.offset;
    node.end = tokens_[last].span.offset + tokens_[last].span.length;
    node.size = nodes_.size() - index;
    parent_ = node.parent;
    for (const Node* child : Outline::childrenOf(node)) {
      if (child->declaresVariable()) inScope_[child->text].pop_back();
    }
    return last;
  }

  // Each statement is given its first token, and gives its last.

  At statement(const ast::Stmt* stmt, At first) {
    return ast::visit(*stmt, [&](const auto& node) { return read(node, first); });
  }

  void statements(const ast::Block& block, At first) {
    for (const ast::Stmt& stmt : block.statements) first = statement(&stmt, first) + 1;
  }

  At simple(Construct kind, At first, At name, const ast::Expr* value) {
    return nest(kind, first, name, [&] {
      expression(value);
      return find(TokenKind::Semicolon, first);
    });
  }

  At read(const ast::Evaluate& node, At first) {
    return simple(Construct::Evaluate, first, first, node.value);
  }
  At read(const ast::Print& node, At first) { return simple(Construct::Print, first, first, node.value); }
  At read(const ast::Return& node, At first) { return simple(Construct::Return, first, first, node.value); }
  At read(const ast::Leave& /*node*/, At first) { return simple(Construct::Leave, first, first, nullptr); }
  At read(const ast::Import& /*node*/, At first) { return simple(Construct::Import, first, first, nullptr); }
  At read(const ast::Fun& node, At first) { return function(Construct::Fun, first, *node.function); }

  At read(const ast::Var& node, At first) {
    return nest(Construct::Var, first, first + 1, [&] {
      annotation(node.annotation);
      expression(node.value);
      return find(TokenKind::Semicolon, first);
    });
  }

  At read(const ast::Nonlocal& node, At first) {
    return nest(Construct::Nonlocal, first, first, [&] {
      for (const ast::Name& name : node.names) add(Construct::Variable, at(name));
      return find(TokenKind::Semicolon, first);
    });
  }

  At read(const ast::Class& node, At first) {
    return nest(Construct::Class, first, first + 1, [&] {
      for (const ast::Expr& parent : node.body->parents) add(Construct::Parent, at(parent));
      return members(*node.body, first);
    });
  }

  At read(const ast::Block& node, At first) {
    return nest(Construct::Block, first, first, [&] {
      statements(node, first + 1);
      return closers_[first];
    });
  }

  At read(const ast::If& node, At first) {
    return nest(Construct::If, first, first, [&] {
      At keyword = first;
      At last = first;
      for (const ast::Clause& clause : node.clauses) {
        condition(clause.condition, keyword + 2, closers_[keyword + 1] - 1);
        last = statement(clause.body, closers_[keyword + 1] + 1);
        keyword = last + 2;
      }
      return node.otherwise != nullptr ? statement(node.otherwise, last + 2) : last;
    });
  }

  At read(const ast::Loop& node, At first) {
    return nest(Construct::Loop, first, first, [&] {
      const At close = closers_[first + 1];
      if (tokens_[first].kind == TokenKind::While) {
        condition(node.condition, first + 2, close - 1);
      } else {
        statements(*node.start, first + 2);
        const At test = find(TokenKind::Semicolon, first + 2) + 1;
        condition(node.condition, test, find(TokenKind::Semicolon, test) - 1);
        expression(node.increment);
      }
      return statement(node.body, close + 1);
    });
  }

  At read(const ast::ForIn& node, At first) {
    return nest(Construct::Loop, first, first, [&] {
      // The variable is not in scope in the sequence, so it comes after that.
      expression(node.sequence);
      annotation(node.variable().annotation);
      add(Construct::Parameter, at(*node.variable().name));
      return statement(node.body, closers_[first + 1] + 1);
    });
  }

  void annotation(const ast::Name* type) {
    if (type != nullptr) add(Construct::Annotation, at(*type));
  }

  /// Of a function or a member, with its modifiers.
  [[nodiscard]] At startOf(const ast::Function& syntax) const {
    const At name = at(syntax);
    const At own = syntax.variable != nullptr && tokens_[name - 1].kind == TokenKind::Var ? name - 1 : name;
    return syntax.modifierNames.empty() ? own : std::min(own, at(syntax.modifierNames.front()));
  }

  void modifiers(const ast::Function& syntax) {
    for (const ast::Name& modifier : syntax.modifierNames) {
      add(Construct::Modifier, at(modifier));
      // It may be written as `class`, or be implied by a getter's missing parentheses.
      if (const auto known = modifierNamed(tree_.text(modifier)))
        nodes_.back().text = kModifierNames[static_cast<std::size_t>(*known)];
    }
  }

  void condition(const ast::Expr* test, At first, At last) {
    if (test == nullptr) return;
    nest(Construct::Condition, first, first, [&] {
      expression(test);
      return last;
    });
  }

  At function(Construct kind, At first, const ast::Function& syntax) {
    return nest(kind, first, at(syntax), [&] {
      modifiers(syntax);
      annotation(syntax.result);
      for (const ast::Parameter& parameter : syntax.parameters) {
        annotation(parameter.annotation);
        if (parameter.name->symbol != ast::kThis) add(Construct::Parameter, at(parameter));
      }
      const At open = find(TokenKind::LeftBrace, first);
      statements(*syntax.body, open + 1);
      return closers_[open];
    });
  }

  At members(const ast::Body& body, At first) {
    for (const ast::Member& member : body.members) {
      const At name = at(member);
      if (member.method != nullptr) {
        function(Construct::Method, startOf(*member.method), *member.method);
        continue;
      }
      const ast::Function* head = member.initializer;
      nest(Construct::Field, head != nullptr ? startOf(*head) : name, name, [&] {
        if (head != nullptr) {
          modifiers(*head);
          annotation(head->result);
        }
        expression(member.value);
        return head != nullptr ? at(head->end) : find(TokenKind::Comma, name) - 1;
      });
    }
    return closers_[find(TokenKind::LeftBrace, first)];
  }

  // Each expression is given the token at which the tree places it.

  void expression(const ast::Expr* expr) {
    if (expr != nullptr) ast::visit(*expr, [&](const auto& node) { read(node, at(node)); });
  }

  void expressions(const ast::NodeList<ast::Expr>& all) {
    for (const ast::Expr& each : all) expression(&each);
  }

  void step(const ast::Step& node, Construct afterDot) {
    using enum ast::Kind;
    if (node.kind == Operator) add(Construct::Operator, at(node));
    if (node.kind == Get || node.kind == Send) add(afterDot, at(node));
    expressions(node.operands);
  }

  void read(const ast::Literal& /*node*/, At token) { add(Construct::Literal, token); }
  void read(const ast::Word& /*node*/, At token) { add(Construct::Word, token); }
  void read(const ast::List& node, At /*token*/) { expressions(node.items); }
  void read(const ast::Lambda& node, At token) { function(Construct::Lambda, token, *node.function); }

  void read(const ast::Name& /*node*/, At token) {
    add(tokens_[token].kind == TokenKind::This ? Construct::This : Construct::Variable, token);
  }

  void read(const ast::Unary& node, At token) {
    add(Construct::Prefix, token);
    expression(node.operand);
  }

  void read(const ast::Logical& node, At /*token*/) {
    const TokenKind keyword = node.isAnd() ? TokenKind::And : TokenKind::Or;
    bool isFirst = true;
    for (const ast::Expr& operand : node.operands) {
      At before = at(operand);
      while (!isFirst && tokens_[before].kind != keyword) --before;
      if (!isFirst) add(node.isAnd() ? Construct::And : Construct::Or, before);
      expression(&operand);
      isFirst = false;
    }
  }

  void read(const ast::Conditional& node, At /*token*/) {
    expression(node.condition);
    At sign = at(*node.ifTrue);
    while (tokens_[sign].kind != TokenKind::Question) --sign;
    add(Construct::Conditional, sign);
    expression(node.ifTrue);
    expression(node.ifFalse);
  }

  void assigned(const ast::Assignment& node) {
    if (node.isCompound()) add(Construct::Operator, at(node.sign));
    expression(node.value);
  }

  void read(const ast::Chain& node, At /*token*/) {
    expression(node.first);
    for (const ast::Step& each : node.steps) step(each, Construct::Member);
  }

  void read(const ast::Super& node, At token) {
    add(Construct::Super, token);
    step(*node.step, Construct::Member);
  }

  void read(const ast::Assign& node, At token) {
    add(Construct::Assignment, token);
    assigned(node);
  }

  void read(const ast::Store& node, At /*token*/) {
    expression(node.object);
    step(*node.place, Construct::Store);
    assigned(node);
  }

  void read(const ast::Object& node, At token) {
    nest(Construct::Object, token, token, [&] {
      expressions(node.body->parents);
      return members(*node.body, token);
    });
  }

  const ast::Tree& tree_;
  const std::vector<Token>& tokens_;
  std::vector<At> closers_;  ///< For an opening bracket its partner, and for any other token itself.
  std::vector<Node> nodes_;
  std::size_t parent_ = 0;
  std::map<std::string_view, std::vector<std::size_t>> inScope_;
};

}  // namespace

std::vector<Node> readTree(const ast::Tree& tree, const std::vector<Token>& tokens) {
  return TreeReader(tree, tokens).read(tree.script());
}

}  // namespace paralox::course
