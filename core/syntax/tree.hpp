#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "paralox/core/syntax/links.hpp"
#include "paralox/core/syntax/members.hpp"
#include "paralox/core/syntax/source_map.hpp"
#include "paralox/core/syntax/token.hpp"

// The syntax tree. Whatever can run on without brackets (operators, calls, `else if`) is a list and
// not a nest, so the passes that recurse on the tree go only as deep as the source is nested.
//
// `visit(node, f)` calls `f` with an expression or a statement as its own type, and `node.as<Type>()` tests
// for one type. A node holds no text: `Tree::span` and `Tree::text` look that up.
namespace paralox::ast {

// clang-format off
enum class Kind : std::uint8_t {
  Literal, Word, Name, Unary, Logical, Conditional, Chain, Super, Assign, Store, List, Lambda, Object,  // Expressions.
  Evaluate, Print, Return, Var, Fun, Class, Block, If, Loop, ForIn, Leave, Nonlocal, Import,            // Statements.
  Operator, Get, Send, Call, Index,                                                                     // Steps.
  Member, Body, Parameter, Function, Clause,
};
// clang-format on

// Every tree has these symbols.
inline constexpr Symbol kNoName = 0;
inline constexpr Symbol kThis = 1;
inline constexpr Symbol kSuper = 2;
inline constexpr Symbol kInit = 3;
inline constexpr Symbol kFirstOperator = 4;

constexpr Symbol symbolOf(Operator op) { return kFirstOperator + static_cast<Symbol>(op); }
/// The operator that a function of this name is for, if any.
constexpr std::optional<Operator> operatorNamed(Symbol name) {
  return name - kFirstOperator < kOperatorNames.size()
             ? std::optional(static_cast<Operator>(name - kFirstOperator))
             : std::nullopt;
}
/// Nothing for a token such as `==`, whose meaning is fixed.
constexpr std::optional<Operator> operatorOf(TokenKind sign) {
  switch (sign) {
    case TokenKind::Plus: return Operator::Add;
    case TokenKind::Minus: return Operator::Subtract;
    case TokenKind::Star: return Operator::Multiply;
    case TokenKind::Slash: return Operator::Divide;
    case TokenKind::Percent: return Operator::Remainder;
    case TokenKind::Less: return Operator::Less;
    case TokenKind::LessEqual: return Operator::LessEqual;
    case TokenKind::Greater: return Operator::Greater;
    case TokenKind::GreaterEqual: return Operator::GreaterEqual;
    default: return std::nullopt;
  }
}

/// What evaluating an expression might do to a variable that is waiting as an operand.
struct Effects {
  bool assigns : 1 = false;
  bool calls : 1 = false;

  friend Effects operator|(Effects a, Effects b) { return {a.assigns || b.assigns, a.calls || b.calls}; }
};

struct Node {
  Kind kind{};
  TokenKind token = TokenKind::End;  ///< For an operator or a literal: which it is.
  Effects effects;                   ///< For an expression.
  bool flag = false;                 ///< A type that uses it gives it a name.
  /// The token that a message about it points at: a declaration's name, a step's operator, name or bracket,
  /// and otherwise its first, apart from parentheses.
  Position at = kNowhere;
  Link<Node> next;  ///< For the list that it is in.

  /// This node as that type, or null.
  template <class Type>
  [[nodiscard]] const Type* as() const {
    return kind == Type::kKind ? static_cast<const Type*>(this) : nullptr;
  }
};
struct Expr : Node {};
struct Stmt : Node {};
template <Kind kOwn, class Base = Node>
struct OfKind : Base {
  static constexpr Kind kKind = kOwn;
};
struct Function;
struct Member;

/// Its `token` is `Nil`, `True`, `False`, `Number` or `String`, and the tree gives the value of the last two.
struct Literal : OfKind<Kind::Literal, Expr> {
  /// A minus sign before a number is a part of it, though `at` is the first digit.
  [[nodiscard]] bool isNegated() const { return flag; }
};
struct Word : OfKind<Kind::Word, Expr> {
  Symbol name = kNoName;
};
/// One mention of a name. As an expression it is a variable, or `this`.
struct Name : OfKind<Kind::Name, Expr> {
  Symbol symbol = kNoName;
  mutable std::uint32_t meaning = 0;  ///< The resolver's note, which `Resolution::useOf` reads.
};
struct Unary : OfKind<Kind::Unary, Expr> {
  Link<Expr> operand;
};
struct Logical : OfKind<Kind::Logical, Expr> {
  NodeList<Expr> operands;

  [[nodiscard]] bool isAnd() const { return token == TokenKind::And; }
};
/// `condition ? ifTrue : ifFalse`.
struct Conditional : OfKind<Kind::Conditional, Expr> {
  Link<Expr> condition;
  Link<Expr> ifTrue;
  Link<Expr> ifFalse;
};

/// Something done to the value so far: `+ x`, `.name`, `.name(xs)`, `(xs)` or `[x]`. Its `kind` says which.
struct Step : Node {
  NodeList<Expr> operands;

  /// Null unless the step is a Get or a Send.
  [[nodiscard]] const Name* name() const;
};
struct NamedStep : Step {
  Link<Name> member;
};
inline const Name* Step::name() const {
  return kind == Kind::Get || kind == Kind::Send ? &*static_cast<const NamedStep*>(this)->member : nullptr;
}
struct Chain : OfKind<Kind::Chain, Expr> {
  Link<Expr> first;
  NodeList<Step> steps;
};

struct Super : OfKind<Kind::Super, Expr> {
  Link<Name> keyword;
  Link<Name> receiver;  ///< The `this` that it implies.
  Link<Step> step;      ///< A Get or a Send.
};
/// What the two kinds of assignment share. For `+=` its `token` is `Plus`, and so on; for `=` it is `End`.
struct Assignment : Expr {
  Link<Expr> value;
  Position sign = kNowhere;  ///< Of the `=` or `+=`.

  [[nodiscard]] bool isCompound() const { return token != TokenKind::End; }
};
struct Assign : OfKind<Kind::Assign, Assignment> {
  Link<Name> name;
};
/// `object.name = value` or `object[index] = value`.
struct Store : OfKind<Kind::Store, Assignment> {
  Link<Expr> object;
  Link<Step> place;
};
struct List : OfKind<Kind::List, Expr> {
  NodeList<Expr> items;
};
struct Lambda : OfKind<Kind::Lambda, Expr> {
  Link<Function> function;
};

/// One of three things: a `method`; a literal's field, `name: value`; or a variable, `var name = value;`.
struct Member : OfKind<Kind::Member> {
  Link<Name> name;
  Link<Expr> value;  ///< Null for a method, and for a variable that is given none.
  Link<Function> method;
  /// Only a variable has this. A model may want its value once or for each instance, so the value is the work
  /// of a method without statements. That has the variable's modifiers, and its annotation as `result`.
  Link<Function> initializer;

  /// The method or the initializer; null for a literal's field.
  [[nodiscard]] const Function* function() const { return method != nullptr ? method : initializer; }
};
/// What a class declaration and an object literal have in common.
struct Body : OfKind<Kind::Body> {
  Link<Name> home;  ///< The unnamed variable through which `super` finds the class or literal.
  NodeList<Expr> parents;
  NodeList<Member> members;
  Position end = kNowhere;  ///< Of the closing brace.
};
struct Object : OfKind<Kind::Object, Expr> {
  Link<Body> body;
};

struct Block : OfKind<Kind::Block, Stmt> {
  NodeList<Stmt> statements;
  std::uint32_t id = 0;
};

struct Parameter : OfKind<Kind::Parameter> {
  Link<Name> name;
  Link<Name> annotation;  ///< May be null.
};
struct Function : OfKind<Kind::Function> {
  Link<Name> name;                 ///< `kNoName` if the function is anonymous.
  NodeList<Parameter> parameters;  ///< A method's first is `this`, whether written or not.
  Link<Name> result;               ///< The annotation of its result. May be null.
  /// As written, but with `static` for `class`. A getter without parentheses has a `get` at its name.
  NodeList<Name> modifierNames;
  Link<Block> body;
  Link<Member> variable;  ///< If it is the initializer of one.
  Position end = kNowhere;
  std::uint32_t id = 0;      ///< In source order. The script's is 0.
  Position lastMention = 0;  ///< Just past the start of its name's last mention above it; 0 if there is none.
  bool isMethod = false;
  bool isInitializer = false;
  bool isAnnotated = false;  ///< A parameter or its result is.
  Modifiers modifiers;       ///< Those among `modifierNames` that every variant accepts.
};

struct Evaluate : OfKind<Kind::Evaluate, Stmt> {
  Link<Expr> value;
};
struct Print : OfKind<Kind::Print, Stmt> {
  Link<Expr> value;
};
struct Return : OfKind<Kind::Return, Stmt> {
  Link<Expr> value;  ///< May be null.
};
struct Var : OfKind<Kind::Var, Stmt> {
  Link<Name> name;
  Link<Name> annotation;         ///< May be null.
  Link<Expr> value;              ///< May be null.
  NodeList<Name> modifierNames;  ///< Only a model can make one legal.
};
struct Fun : OfKind<Kind::Fun, Stmt> {
  Link<Function> function;
};
struct Class : OfKind<Kind::Class, Stmt> {
  Link<Name> name;
  Link<Body> body;
  NodeList<Name> modifierNames;  ///< Only a model can make one legal.
};
/// An `if` or an `else if`, at that `if`.
struct Clause : OfKind<Kind::Clause> {
  Link<Expr> condition;
  Link<Stmt> body;
};
struct If : OfKind<Kind::If, Stmt> {
  NodeList<Clause> clauses;
  Link<Stmt> otherwise;  ///< May be null.
};
/// `for` or `while`, as its `token` says. The condition and the increment may be null.
struct Loop : OfKind<Kind::Loop, Stmt> {
  Link<Block> start;  ///< The loop's own scope, with the initializer if there is one.
  Link<Expr> condition;
  Link<Expr> increment;
  Link<Stmt> body;
};
/// `for (var x in sequence) body`.
struct ForIn : OfKind<Kind::ForIn, Stmt> {
  Link<Block> start;  ///< The loop's own scope, with the one `Var`, which has no value.
  Link<Expr> sequence;
  Link<Stmt> body;

  [[nodiscard]] const Var& variable() const { return static_cast<const Var&>(start->statements.front()); }
};
struct Nonlocal : OfKind<Kind::Nonlocal, Stmt> {
  NodeList<Name> names;
};
struct Import : OfKind<Kind::Import, Stmt> {
  Link<Literal> path;
};
struct Leave : OfKind<Kind::Leave, Stmt> {
  [[nodiscard]] bool continues() const { return flag; }
};

template <class Visitor>
decltype(auto) visit(const Expr& node, Visitor visitor) {
  switch (node.kind) {
    case Kind::Literal: return visitor(static_cast<const Literal&>(node));
    case Kind::Word: return visitor(static_cast<const Word&>(node));
    case Kind::Name: return visitor(static_cast<const Name&>(node));
    case Kind::Unary: return visitor(static_cast<const Unary&>(node));
    case Kind::Logical: return visitor(static_cast<const Logical&>(node));
    case Kind::Conditional: return visitor(static_cast<const Conditional&>(node));
    case Kind::Chain: return visitor(static_cast<const Chain&>(node));
    case Kind::Super: return visitor(static_cast<const Super&>(node));
    case Kind::Assign: return visitor(static_cast<const Assign&>(node));
    case Kind::Store: return visitor(static_cast<const Store&>(node));
    case Kind::List: return visitor(static_cast<const List&>(node));
    case Kind::Lambda: return visitor(static_cast<const Lambda&>(node));
    default: return visitor(static_cast<const Object&>(node));
  }
}

template <class Visitor>
decltype(auto) visit(const Stmt& node, Visitor visitor) {
  switch (node.kind) {
    case Kind::Evaluate: return visitor(static_cast<const Evaluate&>(node));
    case Kind::Print: return visitor(static_cast<const Print&>(node));
    case Kind::Return: return visitor(static_cast<const Return&>(node));
    case Kind::Var: return visitor(static_cast<const Var&>(node));
    case Kind::Fun: return visitor(static_cast<const Fun&>(node));
    case Kind::Class: return visitor(static_cast<const Class&>(node));
    case Kind::Block: return visitor(static_cast<const Block&>(node));
    case Kind::If: return visitor(static_cast<const If&>(node));
    case Kind::Loop: return visitor(static_cast<const Loop&>(node));
    case Kind::ForIn: return visitor(static_cast<const ForIn&>(node));
    case Kind::Nonlocal: return visitor(static_cast<const Nonlocal&>(node));
    case Kind::Import: return visitor(static_cast<const Import&>(node));
    default: return visitor(static_cast<const Leave&>(node));
  }
}

/// Owns the nodes, but not the source text.
struct Tree {
  std::string_view source;
  std::shared_ptr<const SourceMap> map;
  Buffer<std::uint32_t> nodes;
  std::uint32_t functionCount = 0;
  std::uint32_t blockCount = 0;
  std::uint32_t nameCount = 0;  ///< Of mentions.
  /// The name of each variable, field and function that is declared with a type for its value or result.
  /// If there is any, `kNoName` is among them, since a call need not name its function.
  Buffer<Symbol> typedNames;

  [[nodiscard]] const Function& script() const { return *reinterpret_cast<const Function*>(nodes.data()); }
  [[nodiscard]] Span span(const Node& node) const { return map->spanAt(node.at); }
  [[nodiscard]] std::string_view text(const Name& name) const { return map->spelling(name.symbol); }
  [[nodiscard]] double number(const Literal& literal) const;
  /// Without its quotes.
  [[nodiscard]] std::string_view string(const Literal& literal) const {
    return source.substr(literal.at + 1, map->lengthAt(literal.at) - 2);
  }
};

inline Effects effectsOf(const NodeList<Expr>& expressions) {
  Effects all;
  for (const Expr& expression : expressions) all = all | expression.effects;
  return all;
}

}  // namespace paralox::ast
