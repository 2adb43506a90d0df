#include "support/free_variables.hpp"

#include <map>

#include "paralox/core/syntax/parse.hpp"

namespace paralox::testing {
namespace {

class Walk {
 public:
  Walk(const ast::Tree& tree, const BindingRules& rules) : rules_(rules), free_(tree.functionCount) {
    function(tree.script());
  }
  [[nodiscard]] const std::vector<Declarations>& result() const { return free_; }

 private:
  struct Declaration {
    std::uint32_t offset;
    bool hasRun = false;
    bool isFunction = false;
  };
  struct Scope {
    std::size_t functionDepth;
    std::map<Symbol, Declaration> names = {};
    std::map<Symbol, Declaration> hoisted = {};
  };

  [[nodiscard]] bool isLate() const {
    return rules_.scope == ScopeRule::Late || rules_.scope == ScopeRule::Dynamic;
  }

  void mention(const ast::Name& name) {
    if (rules_.scope == ScopeRule::Dynamic && name.symbol != ast::kThis) return;
    const std::size_t outermost = rules_.captureByCopy && rules_.scope == ScopeRule::Early ? 0 : 1;
    for (std::size_t i = scopes_.size(); i-- > outermost;) {
      const auto found = scopes_[i].names.find(name.symbol);
      if (found == scopes_[i].names.end()) continue;
      for (std::size_t inner = scopes_[i].functionDepth; inner < functions_.size(); ++inner) {
        free_[functions_[inner]].insert(found->second.offset);
      }
      if (found->second.hasRun || !isLate()) return;
    }
  }

  void declare(const ast::Name& name, bool isFunction = false) {
    const auto entry = scopes_.back().names.try_emplace(name.symbol, Declaration{name.at}).first;
    const bool overloads = rules_.genericFunctions && isFunction && entry->second.isFunction;
    entry->second = {isLate() || overloads ? entry->second.offset : name.at, true, isFunction};
  }

  void declareItem(const ast::Name& name, bool isFunction) {
    if (rules_.scope != ScopeRule::Hoisted) return declare(name, isFunction);
    scopes_.back().names[name.symbol] = scopes_.back().hoisted.at(name.symbol);
  }

  void lookAhead(const ast::Stmt& statement) {
    const auto* var = statement.as<ast::Var>();
    const auto* fun = statement.as<ast::Fun>();
    const auto* type = statement.as<ast::Class>();
    if (var == nullptr && fun == nullptr && type == nullptr) return;
    const ast::Name& name = *(var ? var->name : fun ? fun->function->name : type->name);
    if (isLate()) scopes_.back().names.try_emplace(name.symbol, Declaration{name.at});
    if (rules_.scope != ScopeRule::Hoisted || var != nullptr) return;
    scopes_.back().hoisted.try_emplace(name.symbol, Declaration{name.at});
    declareItem(name, fun != nullptr);
  }

  void open() { scopes_.push_back({functions_.size()}); }
  void statements(const ast::Block& block) {
    for (const ast::Stmt& each : block.statements) lookAhead(each);
    walk(block.statements);
  }

  void annotations(const ast::Function& syntax) {
    for (const ast::Parameter& parameter : syntax.parameters) {
      if (parameter.annotation != nullptr) mention(*parameter.annotation);
    }
    if (syntax.result != nullptr) mention(*syntax.result);
  }
  void function(const ast::Function& syntax) {
    functions_.push_back(syntax.id);
    open();
    for (const ast::Parameter& parameter : syntax.parameters) declare(*parameter.name);
    if (syntax.variable != nullptr) walk(syntax.variable->value);
    statements(*syntax.body);
    scopes_.pop_back();
    functions_.pop_back();
  }
  void lambda(const ast::Function& syntax) {
    annotations(syntax);
    function(syntax);
  }
  void members(const ast::Body& body) {
    for (const ast::Member& member : body.members) {
      if (member.function() != nullptr) {
        lambda(*member.function());
      } else {
        walk(member.value);
      }
    }
  }

  template <class Node>
  void walk(const ast::Link<Node>& node) {
    if (node != nullptr) ast::visit(*node, [this](const auto& each) { this->visit(each); });
  }
  template <class Node>
  void walk(const ast::NodeList<Node>& nodes) {
    for (const Node& node : nodes) ast::visit(node, [this](const auto& each) { this->visit(each); });
  }
  template <class... Parts>
  void walkAll(const Parts&... parts) {
    (walk(parts), ...);
  }

  void visit(const ast::Literal& /*node*/) {}
  void visit(const ast::Word& /*node*/) {}
  void visit(const ast::Nonlocal& /*node*/) {}
  void visit(const ast::Import& /*node*/) {}
  void visit(const ast::Leave& /*node*/) {}
  void visit(const ast::Name& node) { mention(node); }
  void visit(const ast::Unary& node) { walk(node.operand); }
  void visit(const ast::Logical& node) { walk(node.operands); }
  void visit(const ast::Conditional& node) { walkAll(node.condition, node.ifTrue, node.ifFalse); }
  void visit(const ast::List& node) { walk(node.items); }
  void visit(const ast::Evaluate& node) { walk(node.value); }
  void visit(const ast::Print& node) { walk(node.value); }
  void visit(const ast::Return& node) { walk(node.value); }
  void visit(const ast::Super& node) { walkAll(node.receiver, node.step->operands); }
  void visit(const ast::Store& node) { walkAll(node.object, node.place->operands, node.value); }
  void visit(const ast::Chain& node) {
    walk(node.first);
    for (const ast::Step& step : node.steps) walk(step.operands);
  }
  void visit(const ast::Assign& node) {
    walk(node.value);
    mention(*node.name);
  }
  void visit(const ast::Lambda& node) { lambda(*node.function); }
  void visit(const ast::Object& node) {
    walk(node.body->parents);
    members(*node.body);
  }
  void visit(const ast::Var& node) {
    if (node.annotation != nullptr) mention(*node.annotation);
    if (!rules_.allowShadowing && scopes_.size() > 1 && !isLate()) declare(*node.name);
    walk(node.value);
    declare(*node.name);
  }
  void visit(const ast::Fun& node) {
    annotations(*node.function);
    declareItem(*node.function->name, true);
    function(*node.function);
  }
  void visit(const ast::Class& node) {
    walk(node.body->parents);
    declareItem(*node.name, false);
    members(*node.body);
  }
  void visit(const ast::Block& node) {
    open();
    statements(node);
    scopes_.pop_back();
  }
  void visit(const ast::If& node) {
    for (const ast::Clause& clause : node.clauses) walkAll(clause.condition, clause.body);
    walk(node.otherwise);
  }
  void visit(const ast::ForIn& node) {
    walk(node.sequence);
    open();
    statements(*node.start);
    walk(node.body);
    scopes_.pop_back();
  }
  void visit(const ast::Loop& node) {
    open();
    statements(*node.start);
    walkAll(node.condition, node.body, node.increment);
    scopes_.pop_back();
  }

  BindingRules rules_;
  std::vector<Declarations> free_;
  std::vector<std::uint32_t> functions_;
  std::vector<Scope> scopes_;
};

}  // namespace

std::vector<Declarations> naiveFreeVariables(std::string_view source, const BindingRules& rules) {
  return Walk(parse(source, SourceKind::Program).tree, rules).result();
}

}  // namespace paralox::testing
