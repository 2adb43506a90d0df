#include "paralox/tools/lab/translate/program/resolver.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "paralox/tools/lab/translate/program/builtins.hpp"
#include "paralox/tools/lab/translate/program/queries.hpp"

namespace paralox::lab::translation {
namespace {

constexpr std::size_t kMaxAncestors = 50;
// Overloads are compared in pairs, at each call.
constexpr std::size_t kMaxNamesakes = 100;

void limitNamesakes(std::size_t count, const std::string& name, std::uint32_t line) {
  if (count <= kMaxNamesakes) return;
  refuse(line,
         fmt::format("A class or scope to translate can declare '{}' at most {} times.", name, kMaxNamesakes),
         "Give some of them other names.");
}

/// This waits for the end of the program, as any class may be opened again further down.
void findParts(Class& heir) {
  for (Class* ancestor : (heir.variable != nullptr ? *heir.variable->classes.front() : heir).lineage) {
    const std::vector<Class*> declarations =
        ancestor->variable != nullptr ? ancestor->variable->classes : std::vector{ancestor};
    for (auto part = declarations.rbegin(); part != declarations.rend(); ++part) {
      heir.parts.push_back(*part);
      (*part)->heirs.push_back(&heir);
    }
  }
}

class Resolver {
 public:
  Resolver(Program& program, const Scoping& scoping) : program_(program), scoping_(scoping) {}

  void script() {
    function_ = &program_.functions.front();
    open();
    announce(function_->body);
    statements(function_->body);
    for (Class& each : program_.classes) findParts(each);
    for (const Scope& scope : scopes_) markHiding(scope);
    for (const auto& [hidden, function] : hiddenIn_) hidden->isHidden |= function->isAssigned;
  }

 private:
  using E = Expr::Kind;
  using S = Stmt::Kind;
  using Role = Variable::Role;

  struct Scope {
    Scope* outer = nullptr;
    Function* function = nullptr;
    std::map<std::string, Variable*> names = {};
    std::set<std::string> nonlocal = {};
  };

  void open() { scope_ = &scopes_.emplace_back(Scope{scope_, function_}); }
  void close() { scope_ = scope_->outer; }
  static Variable* find(const Scope* scope, const std::string& name) {
    for (; scope != nullptr; scope = scope->outer) {
      if (const auto found = scope->names.find(name); found != scope->names.end()) return found->second;
    }
    return nullptr;
  }

  static void markHiding(const Scope& scope) {
    for (const auto& [name, variable] : scope.names) {
      const Variable* hidden = find(scope.outer, name);
      if (hidden == nullptr || variable->role == Role::This) continue;
      const Function* top = scope.function;
      while (top->outer != nullptr && top->outer->outer != nullptr) top = top->outer;
      const bool isApart = top->home != nullptr || (top->variable != nullptr && top->variable->isTopLevel &&
                                                    !top->variable->isAssigned);
      variable->hides = !hidden->isTopLevel || !isApart || holds(top->captures, hidden);
    }
  }

  Variable& enter(const std::string& name, std::uint32_t line) {
    Variable*& entry = scope_->names[name];
    if (entry != nullptr) return *entry;
    entry = &program_.variables.emplace_back();
    entry->name = name;
    entry->line = line;
    entry->owner = function_;
    entry->isTopLevel = scope_->outer == nullptr;
    return *entry;
  }

  void announce(const Statements& body) {
    for (const Stmt* stmt : body) {
      const bool isOwnScope = stmt->kind == S::ForIn && (scoping_.joinsOuter || !scoping_.functionWide);
      if (isOwnScope || isRemark(*stmt)) continue;
      const auto expect = [&](const std::string& name) {
        if (!name.empty() && !scope_->nonlocal.contains(name)) enter(name, stmt->line);
      };
      expect(stmt->text);
      if (!scoping_.functionWide) continue;
      for (const Expr* part : {stmt->value, stmt->increment}) {
        for (; part != nullptr && part->kind == E::Assign; part = part->operands[1]) {
          if ((*part)[0].kind == E::Variable) expect((*part)[0].text);
        }
      }
      if (stmt->start != nullptr) announce({stmt->start});
      announce(stmt->body);
      announce(stmt->otherwise);
    }
  }

  Variable& declare(Stmt& stmt, Role role) {
    if (scope_->nonlocal.contains(stmt.text) && scope_->outer != nullptr &&
        !scope_->names.contains(stmt.text)) {
      Variable* meant = find(scope_, stmt.text);
      stmt.variable = meant != nullptr ? meant : &undefined(stmt.text, stmt.line);
      stmt.variable->isAssigned = stmt.variable->isCaptured = true;
      return *stmt.variable;
    }
    Variable* outer = scoping_.joinsOuter && stmt.kind != S::ForIn ? find(scope_, stmt.text) : nullptr;
    if (outer != nullptr && outer->isTopLevel && scope_->outer != nullptr) {
      const Function* top = function_;
      while (top->outer != nullptr && top->outer->outer != nullptr) top = top->outer;
      const bool isNamed = topLevelFunctions_.contains(top);
      if (isNamed) hiddenIn_.emplace_back(outer, top->variable);
      if (isNamed || top->self != nullptr || !outer->isReady) outer = nullptr;
      if (outer != nullptr) outer->isAssigned = true;
      if (outer != nullptr && function_->outer != nullptr) outer->isCaptured = true;
    }
    Variable& variable = outer != nullptr ? *outer : enter(stmt.text, stmt.line);
    stmt.variable = &variable;
    stmt.isRedeclaration = variable.isReady;
    if (!variable.isReady) {
      variable.role = role;
      variable.annotation = stmt.annotation;
      variable.initializer = stmt.kind == S::Var ? stmt.value : nullptr;
    } else if (role == Role::Plain || role != variable.role) {
      variable.isAssigned = true;
    }
    if (!variable.isReady && blockDepth_ > 0) inBlocks_.push_back(&variable);
    variable.isReady = true;
    return variable;
  }

  void statements(const Statements& body) {
    for (Stmt* stmt : body) statement(*stmt);
  }
  void block(const Statements& body) {
    if (scoping_.functionWide) {
      const std::size_t first = inBlocks_.size();
      ++blockDepth_;
      statements(body);
      --blockDepth_;
      for (; inBlocks_.size() > first; inBlocks_.pop_back()) pastTheirBlocks_.insert(inBlocks_.back());
      return;
    }
    open();
    if (scoping_.hoists) announce(body);
    statements(body);
    close();
  }

  void statement(Stmt& stmt) {
    annotation(stmt.annotation);
    switch (stmt.kind) {
      case S::Var:
        // In Ruby a variable is there, as nil, in its own value.
        if (scoping_.joinsOuter) {
          Variable& variable = declare(stmt, Role::Plain);
          expr(stmt.value);
          variable.isUsedEarly |=
              stmt.value != nullptr && stmt.value->kind != E::Lambda &&
              mentions(*stmt.value, [&](const Expr& use) { return use.variable == &variable; });
          return;
        }
        // A function in the initializer may call itself.
        if (stmt.value != nullptr && stmt.value->kind == E::Lambda && !scope_->nonlocal.contains(stmt.text))
          enter(stmt.text, stmt.line);
        expr(stmt.value);
        declare(stmt, Role::Plain);
        return;
      case S::Fun:
        stmt.function->variable = &declare(stmt, Role::Function);
        stmt.variable->functions.push_back(stmt.function);
        limitNamesakes(stmt.variable->functions.size(), stmt.text, stmt.line);
        if (scope_->outer == nullptr) topLevelFunctions_.insert(stmt.function);
        return function(*stmt.function);
      case S::Class:
        parents(*stmt.declared);
        stmt.declared->variable = &declare(stmt, Role::Class);
        stmt.variable->classes.push_back(stmt.declared);
        return members(*stmt.declared);
      case S::Loop:
      case S::ForIn: return loop(stmt);
      default:
        for (Expr* name : stmt.names) use(*name);
        expr(stmt.value);
        if (!stmt.body.empty()) block(stmt.body);
        if (!stmt.otherwise.empty()) block(stmt.otherwise);
    }
  }

  void loop(Stmt& stmt) {
    const bool isScope = !scoping_.functionWide || (stmt.kind == S::ForIn && scoping_.joinsOuter);
    if (isScope) open();
    if (stmt.start != nullptr) statement(*stmt.start);
    expr(stmt.value);
    if (stmt.kind == S::ForIn) declare(stmt, Role::Plain);
    expr(stmt.increment);
    block(stmt.body);
    if (isScope) close();
  }

  void function(Function& inner, Expr* initializer = nullptr) {
    inner.outer = function_;
    annotation(inner.annotation);
    std::vector<Variable*> all = inner.parameters;
    if (inner.self != nullptr) all.push_back(inner.self);
    for (Variable* parameter : all) annotation(parameter->annotation);
    function_ = &inner;
    open();
    for (Variable* parameter : all) {
      parameter->owner = &inner;
      parameter->isReady = true;
      scope_->names[parameter->name] = parameter;
    }
    for (const Expr* name : scoping_.assignsDeclare ? nonlocalsIn(inner.body) : std::vector<Expr*>())
      scope_->nonlocal.insert(name->text);
    if (scoping_.hoists) announce(inner.body);
    statements(inner.body);
    expr(initializer);
    close();
    function_ = inner.outer;
  }

  void parents(Class& heir) {
    heir.lineage = {&heir};
    for (Expr* name : heir.parentNames) {
      expr(name);
      if (name->kind != E::Variable || name->variable->classes.empty()) continue;
      heir.parents.push_back(name->variable->classes.back());
      for (Class* ancestor : heir.parents.back()->lineage) addOnce(heir.lineage, ancestor);
    }
    if (heir.lineage.size() > kMaxAncestors + 1) {
      refuse(heir.line, fmt::format("A class to translate can have at most {} ancestors.", kMaxAncestors),
             "Flatten the hierarchy.");
    }
  }
  void members(const Class& owner) {
    for (Member* member : owner.members) {
      limitNamesakes(membersNamed(owner, member->name).size(), member->name, member->line);
      if (member->function != nullptr) function(*member->function, member->value);
      if (member->function == nullptr) expr(member->value);
    }
  }

  Variable& undefined(const std::string& name, std::uint32_t line) {
    Variable*& missing = undefined_[name];
    if (missing == nullptr) missing = &program_.variables.emplace_back();
    missing->name = name;
    missing->role = Role::Undefined;
    missing->line = line;
    return *missing;
  }

  /// In Ruby, to assign a name that means nothing yet declares it.
  void startAssignment(const Expr& name) {
    const Variable* known = find(scope_, name.text);
    if (known != nullptr && (known->isReady || function_->outer != nullptr)) return;
    Variable& variable = enter(name.text, name.line);
    variable.isReady = variable.isUsedOutsideBlock = true;
  }

  void noteRead(const Expr& node) {
    if (node.kind == E::Get && !isThis(node[0]) && node[0].kind != E::Super)
      program_.readFromOutside.insert(node.text);
  }

  void noteStore(const Expr& target) {
    const Function* method = isThis(target[0]) ? target[0].variable->owner : nullptr;
    if (method == nullptr) program_.setFromOutside.insert(target.text);
    if (method != nullptr && method->home != nullptr && !method->has(Modifier::Static))
      addOnce(method->home->ownAssigned, target.text);
  }

  void use(Expr& name) {
    Variable* variable = find(scope_, name.text);
    if (variable == nullptr && name.text == "this")
      refuse(name.line, "There is no 'this' or 'super' outside a method.", "Move it into a class.");
    if (variable == nullptr) variable = &undefined(name.text, name.line);
    name.variable = variable;
    name.isAboveDeclaration = !variable->isReady && variable->isTopLevel && function_->outer == nullptr;
    variable->isUsedEarly |= !variable->isReady;
    variable->isUsedOutsideBlock |= pastTheirBlocks_.contains(variable);
    for (Function* user = function_; user != nullptr && user != variable->owner; user = user->outer) {
      variable->isCaptured = true;
      addOnce(user->captures, variable);
    }
  }

  [[nodiscard]] const Builtin* builtinAt(const Expr& name) const {
    return name.kind == E::Variable && find(scope_, name.text) == nullptr ? builtinNamed(name.text) : nullptr;
  }

  /// A built-in as a value becomes a lambda that calls it, as it may be an operator or a method in the
  /// target.
  void wrap(Expr& name, const Builtin& builtin) {
    Function& wrapper = program_.functions.emplace_back();
    Stmt& result = program_.statements.emplace_back();
    result.kind = S::Return;
    result.line = wrapper.line = name.line;
    result.value = &program_.expressions.emplace_back(name);
    result.value->kind = E::Builtin;
    for (std::size_t i = 0; i < builtin.fewest; ++i) {
      Variable& parameter = program_.variables.emplace_back();
      parameter.role = Role::Parameter;
      result.value->operands.push_back(&program_.expressions.emplace_back(name));
      parameter.name = result.value->operands.back()->text = std::string(1, static_cast<char>('x' + i));
      wrapper.parameters.push_back(&parameter);
    }
    wrapper.body = {&result};
    name.kind = E::Lambda;
    name.function = &wrapper;
    function(wrapper);
  }

  void call(Expr& node) {
    Expr& callee = *node.operands.front();
    if (const Builtin* builtin = builtinAt(callee)) {
      node.kind = E::Builtin;
      node.text = callee.text;
      node.operands.erase(node.operands.begin());
      if (node.operands.size() < builtin->fewest || node.operands.size() > builtin->most) {
        refuse(node.line,
               fmt::format("The built-in '{}' can't take {} arguments.", node.text, node.operands.size()),
               fmt::format("Give it {}.", builtin->fewest));
      }
      return expr(&node);
    }
    const Variable* later = callee.kind == E::Variable ? find(scope_, callee.text) : nullptr;
    if (later != nullptr && !later->isReady && later->isTopLevel && function_->outer == nullptr &&
        builtinNamed(callee.text) != nullptr) {
      refuse(node.line,
             fmt::format("'{}' is the built-in here, and the program's own further down.", callee.text),
             "Give yours another name.");
    }
    callee.kind == E::Variable ? use(callee) : expr(&callee);
    for (Expr* argument : argumentsOf(node)) expr(argument);
  }

  /// It names a type, so a built-in function's name is as unknown there as any other.
  void annotation(Expr* name) {
    if (name == nullptr) return;
    // A language that cares how early a variable is used has no annotations.
    Variable* type = find(scope_, name->text);
    const bool wasUsedEarly = type != nullptr && type->isUsedEarly;
    kindsNamed(name->text) != 0 ? expr(name) : use(*name);
    if (type != nullptr) type->isUsedEarly = wasUsedEarly;
  }

  void expr(Expr* node) {
    if (node == nullptr) return;
    switch (node->kind) {
      case E::Variable:
        if (find(scope_, node->text) == nullptr && kindsNamed(node->text) != 0) {
          node->kind = E::TypeName;
          return;
        }
        if (const Builtin* builtin = builtinAt(*node)) return wrap(*node, *builtin);
        use(*node);
        node->variable->isUsedAsValue = true;
        return;
      case E::Super: return use(*node);
      case E::Call: return call(*node);
      case E::Lambda: return function(*node->function);
      case E::Object: return parents(*node->body), members(*node->body);
      case E::Assign: {
        Expr& target = *node->operands[0];
        if (target.kind == E::Variable && scoping_.joinsOuter) startAssignment(target);
        target.kind == E::Variable ? use(target) : parts(target);
        if (target.kind == E::Get) noteStore(target);
        if (node->isCompound) noteRead(target);
        if (target.kind == E::Variable) target.variable->isAssigned = true;
        return expr(node->isCompound ? node->operands[1]->operands[1] : node->operands[1]);
      }
      default: parts(*node), noteRead(*node);
    }
  }
  void parts(const Expr& node) {
    for (Expr* operand : node.operands) expr(operand);
  }

  Program& program_;
  Scoping scoping_;
  std::deque<Scope> scopes_;
  std::map<std::string, Variable*> undefined_;
  // Where a block is no scope: what the open ones have declared, and what the closed ones have.
  int blockDepth_ = 0;
  std::vector<const Variable*> inBlocks_;
  std::set<const Variable*> pastTheirBlocks_;
  std::set<const Function*> topLevelFunctions_;
  /// A variable of the top level, and a function there that declares its name again.
  std::vector<std::pair<Variable*, const Variable*>> hiddenIn_;
  Scope* scope_ = nullptr;
  Function* function_ = nullptr;
};

}  // namespace

void resolve(Program& program, const Scoping& scoping) { Resolver(program, scoping).script(); }

}  // namespace paralox::lab::translation
