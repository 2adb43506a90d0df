// From the parser's tree to the translator's. Chains of steps and of `else if` become nests, `print` becomes
// a built-in, and each comment goes to the statement or member that it stands beside.

#include "paralox/tools/lab/translate/program/lowering.hpp"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "paralox/tools/lab/translate/program/remarks.hpp"

namespace paralox::lab::translation {
namespace {

class Lowering {
 public:
  Lowering(const ast::Tree& tree, Program& program) : tree_(tree), program_(program), remarks_(tree.source) {}

  void script() {
    Function& made = program_.functions.emplace_back();
    made.body = list(tree_.script().body->statements, std::numeric_limits<std::uint32_t>::max());
  }

 private:
  using E = Expr::Kind;
  using S = Stmt::Kind;

  [[nodiscard]] std::uint32_t lineOf(const ast::Node& node) const { return tree_.map->lineAt(node.at); }
  [[nodiscard]] std::string tokenAt(const ast::Node& node) const {
    return std::string(tree_.source.substr(node.at, tree_.map->lengthAt(node.at)));
  }
  [[nodiscard]] std::string textOf(const ast::Name& name) const { return std::string(tree_.text(name)); }

  void deepen(const ast::Node& at) {
    if (++depth_ > kMaxDepth) {
      refuse(lineOf(at), fmt::format("This is nested or chained more than {} deep.", kMaxDepth),
             "Split it into several statements or functions.");
    }
  }

  // Expressions

  Expr* make(E kind, const ast::Node& at, std::string text = {}, std::vector<Expr*> operands = {}) {
    Expr& made = program_.expressions.emplace_back();
    made.kind = kind;
    made.line = lineOf(at);
    made.text = std::move(text);
    made.operands = std::move(operands);
    return &made;
  }
  Expr* expr(const ast::Expr* node) {
    if (node == nullptr) return nullptr;
    const int depth = depth_;
    deepen(*node);
    Expr* made = ast::visit(*node, [this](const auto& each) { return from(each); });
    depth_ = depth;
    return made;
  }
  Expr* with(Expr* made, const ast::NodeList<ast::Expr>& operands) {
    for (const ast::Expr& operand : operands) made->operands.push_back(expr(&operand));
    return made;
  }
  Expr* step(Expr* left, const ast::Step& node) {
    deepen(node);
    const auto finish = [&](E kind, std::string text) {
      return with(make(kind, node, std::move(text), {left}), node.operands);
    };
    switch (node.kind) {
      case ast::Kind::Operator: return finish(E::Binary, tokenAt(node));
      case ast::Kind::Get: return finish(E::Get, textOf(*node.name()));
      case ast::Kind::Send: return finish(E::Send, textOf(*node.name()));
      case ast::Kind::Call: return finish(E::Call, "");
      default: return finish(E::Index, "[]");
    }
  }
  Expr* assignment(const ast::Assignment& node, Expr* target) {
    Expr* value = expr(node.value);
    if (node.isCompound())
      value = make(E::Binary, node, std::string(tree_.source.substr(node.sign, 1)), {target, value});
    Expr* made = make(E::Assign, node, "", {target, value});
    made->isCompound = node.isCompound();
    return made;
  }

  Expr* from(const ast::Literal& node) {
    if (node.token == TokenKind::String) return make(E::String, node, std::string(tree_.string(node)));
    if (node.token != TokenKind::Number)
      return make(node.token == TokenKind::Nil ? E::Nil : E::Bool, node, tokenAt(node));
    // A leading zero would make it octal, and an integer needs no point.
    std::string digits = tokenAt(node);
    while (digits.size() > 1 && digits[0] == '0' && digits[1] != '.') digits.erase(0, 1);
    const std::size_t last = digits.find_last_not_of('0');
    if (last != std::string::npos && digits[last] == '.') digits.erase(last);
    Expr* number = make(E::Number, node, digits);
    return node.isNegated() ? make(E::Negate, node, "", {number}) : number;
  }
  Expr* from(const ast::Word& node) {
    refuse(lineOf(node), "Other languages have no words like Lox's.", "Use a string.");
  }
  Expr* from(const ast::Name& node) { return make(E::Variable, node, textOf(node)); }
  Expr* from(const ast::Unary& node) {
    return make(node.token == TokenKind::Bang ? E::Not : E::Negate, node, "", {expr(node.operand)});
  }
  Expr* from(const ast::Logical& node) {
    Expr* left = nullptr;
    for (const ast::Expr& operand : node.operands) {
      deepen(operand);
      Expr* right = expr(&operand);
      left = left == nullptr ? right : make(node.isAnd() ? E::And : E::Or, node, "", {left, right});
    }
    return left;
  }
  Expr* from(const ast::Conditional& node) {
    return make(E::Conditional, node, "", {expr(node.condition), expr(node.ifTrue), expr(node.ifFalse)});
  }
  Expr* from(const ast::Chain& node) {
    Expr* left = expr(node.first);
    for (const ast::Step& each : node.steps) left = step(left, each);
    return left;
  }
  Expr* from(const ast::Super& node) { return step(make(E::Super, node, "this"), *node.step); }
  Expr* from(const ast::Assign& node) { return assignment(node, expr(node.name)); }
  Expr* from(const ast::Store& node) { return assignment(node, step(expr(node.object), *node.place)); }
  Expr* from(const ast::List& node) { return with(make(E::List, node), node.items); }
  Expr* from(const ast::Lambda& node) {
    Expr* made = make(E::Lambda, node);
    made->function = function(*node.function);
    return made;
  }
  Expr* from(const ast::Object& node) {
    Expr* made = make(E::Object, node);
    made->body = body(*node.body);
    return made;
  }

  // Functions and classes

  Function* function(const ast::Function& node) {
    Function& made = program_.functions.emplace_back();
    made.name = node.name->symbol == ast::kNoName ? "" : textOf(*node.name);
    made.line = lineOf(node);
    made.modifiers = node.modifiers;
    made.isInit = node.isInitializer;
    made.annotation = expr(node.result);
    for (const ast::Name& word : node.modifierNames) {
      if (!modifierNamed(tree_.text(word))) made.qualifier = textOf(word);
    }
    for (const ast::Parameter& each : node.parameters) {
      Variable& parameter = program_.variables.emplace_back();
      parameter.name = textOf(*each.name);
      parameter.line = made.line;
      parameter.annotation = expr(each.annotation);
      const bool isSelf = each.name->symbol == ast::kThis;
      parameter.role = isSelf ? Variable::Role::This : Variable::Role::Parameter;
      if (isSelf) made.self = &parameter;
      if (!isSelf) made.parameters.push_back(&parameter);
    }
    if (node.variable == nullptr) made.body = branch(*node.body);
    return &made;
  }
  Class* body(const ast::Body& node) {
    if (program_.classes.size() == kMaxClasses) {
      refuse(lineOf(node),
             fmt::format("A program to translate can have at most {} classes and literals.", kMaxClasses),
             "Translate a part of it.");
    }
    Class& made = program_.classes.emplace_back();
    made.line = lineOf(node);
    for (const ast::Expr& parent : node.parents) made.parentNames.push_back(expr(&parent));
    for (const ast::Member& each : node.members) {
      Member& member = program_.members.emplace_back();
      member.name = textOf(*each.name);
      member.line = lineOf(each);
      addRemarks(member.above, member.line, made.members.empty());
      member.remark = remarks_.takeOn(member.line);
      member.isMethod = each.method != nullptr;
      if (each.function() != nullptr) (member.function = function(*each.function()))->home = &made;
      member.value = expr(each.value);
      made.members.push_back(&member);
      made.membersByName[member.name].push_back(&member);
    }
    finish(made.below, remarks_.closingLine(node.at), made.members.empty());
    return &made;
  }

  // Statements

  Stmt& make(S kind, std::uint32_t line) {
    Stmt& made = program_.statements.emplace_back();
    made.kind = kind;
    made.line = line;
    return made;
  }
  void addRemarks(Statements& to, std::uint32_t above, bool atStart) {
    while (const auto remark = remarks_.takeAbove(above)) {
      if (!remark->comment && (to.empty() ? atStart : to.back()->kind == S::Blank)) continue;
      to.push_back(&make(remark->comment ? S::Comment : S::Blank, remark->line));
      to.back()->text = remark->comment.value_or("");
    }
  }
  void finish(Statements& body, std::uint32_t closingLine, bool atStart) {
    addRemarks(body, closingLine, atStart);
    if (!body.empty() && body.back()->kind == S::Blank) body.pop_back();
  }
  Statements list(const ast::NodeList<ast::Stmt>& nodes, std::uint32_t closingLine) {
    Statements made;
    for (const ast::Stmt& node : nodes) append(made, node);
    finish(made, closingLine, true);
    return made;
  }
  Statements branch(const ast::Stmt& node) {
    if (const auto* block = node.as<ast::Block>())
      return list(block->statements, remarks_.closingLine(node.at));
    Statements made;
    append(made, node);
    return made;
  }
  void append(Statements& to, const ast::Stmt& node) {
    const int depth = depth_;
    deepen(node);
    addRemarks(to, lineOf(node), true);
    Stmt& made = make(S::Evaluate, lineOf(node));
    made.remark = remarks_.takeOn(made.line);
    ast::visit(node, [&](const auto& each) { fill(made, each); });
    to.push_back(&made);
    depth_ = depth;
  }

  void fill(Stmt& made, const ast::Evaluate& node) { (made.value = expr(node.value))->isDiscarded = true; }
  void fill(Stmt& made, const ast::Print& node) {
    (made.value = make(E::Builtin, node, "print", {expr(node.value)}))->isDiscarded = true;
  }
  void fill(Stmt& made, const ast::Return& node) {
    made.kind = S::Return;
    made.value = expr(node.value);
  }
  void fill(Stmt& made, const ast::Var& node) {
    made.kind = S::Var;
    made.text = textOf(*node.name);
    made.annotation = expr(node.annotation);
    made.value = expr(node.value);
  }
  void fill(Stmt& made, const ast::Fun& node) {
    made.kind = S::Fun;
    made.function = function(*node.function);
    made.text = made.function->name;
  }
  void fill(Stmt& made, const ast::Class& node) {
    made.kind = S::Class;
    made.declared = body(*node.body);
    made.text = made.declared->name = textOf(*node.name);
  }
  void fill(Stmt& made, const ast::Block& node) {
    made.kind = S::Block;
    made.body = branch(node);
  }
  void fill(Stmt& made, const ast::If& node) {
    Stmt* last = nullptr;
    for (const ast::Clause& clause : node.clauses) {
      deepen(clause);
      if (last != nullptr) last->otherwise = {&make(S::If, lineOf(clause))};
      last = last != nullptr ? last->otherwise.front() : &made;
      last->kind = S::If;
      last->value = expr(clause.condition);
      last->body = branch(*clause.body);
    }
    if (last != nullptr && node.otherwise != nullptr) last->otherwise = branch(*node.otherwise);
  }
  void fill(Stmt& made, const ast::Loop& node) {
    made.kind = S::Loop;
    if (!node.start->statements.empty()) made.start = branch(node.start->statements.front()).back();
    made.value = expr(node.condition);
    made.increment = expr(node.increment);
    if (made.increment != nullptr) made.increment->isDiscarded = true;
    made.body = branch(*node.body);
  }
  void fill(Stmt& made, const ast::ForIn& node) {
    fill(made, node.variable());
    made.kind = S::ForIn;
    made.value = expr(node.sequence);
    made.body = branch(*node.body);
  }
  void fill(Stmt& made, const ast::Nonlocal& node) {
    made.kind = S::Nonlocal;
    for (const ast::Name& name : node.names) made.names.push_back(expr(&name));
  }
  static void fill(Stmt& made, const ast::Import& /*node*/) {
    refuse(made.line, "A translation is one file, so it can't import another.", "Put that file's text here.");
  }
  static void fill(Stmt& made, const ast::Leave& node) {
    made.kind = node.continues() ? S::Continue : S::Break;
  }

  const ast::Tree& tree_;
  Program& program_;
  Remarks remarks_;
  int depth_ = 0;
};

}  // namespace

void lower(const ast::Tree& tree, Program& program) { Lowering(tree, program).script(); }

}  // namespace paralox::lab::translation
