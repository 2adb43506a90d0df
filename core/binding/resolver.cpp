// Decides what each name in a program means, before any code is made. This file only walks the tree. The
// rules themselves, such as `scope` and `shadow`, are in scopes.cpp, and what they imply for closures is in
// closures.cpp.

#include <utility>

#include "paralox/core/binding/resolution.hpp"
#include "paralox/core/binding/scopes.hpp"

namespace paralox {
namespace {

using Declarer = Scopes::Declarer;
using Role = Variable::Role;

/// Walks the tree in the order in which its code runs, and tells `Scopes` what it meets.
class Resolver {
 public:
  Resolver(const ast::Tree& tree, Resolution& resolution, const BindingRules& rules,
           const Surroundings& surroundings, Budget& budget)
      : resolution_(resolution), rules_(rules), scopes_(tree, resolution, rules, surroundings, budget) {}

  void script(const ast::Function& script) {
    try {
      function(script, nullptr);
    } catch (const TooManyLinks&) {
      return;
    }
    scopes_.finish();
  }

 private:
  /// What `this` and `super` can refer to at this point.
  struct Context {
    bool hasThis = false;
    Variable* home = nullptr;
    bool homeHasParents = false;
  };

  void resolve(const ast::Stmt* statement) {
    if (statement != nullptr) ast::visit(*statement, [this](const auto& node) { this->visit(node); });
  }
  void resolve(const ast::Expr* expression) {
    if (expression != nullptr) ast::visit(*expression, [this](const auto& node) { this->visit(node); });
  }
  template <class Node>
  void resolve(const ast::NodeList<Node>& nodes) {
    for (const Node& node : nodes) resolve(&node);
  }

  FunctionFacts& factsOf(const ast::Function& syntax) {
    FunctionFacts& facts = resolution_.functions[syntax.id];
    facts.syntax = &syntax;
    return facts;
  }

  void annotations(const ast::Function& syntax) {
    if (!syntax.isAnnotated) return;
    for (const ast::Parameter& parameter : syntax.parameters) {
      if (parameter.annotation != nullptr) scopes_.use(*parameter.annotation, Access::Kind::Read);
      factsOf(syntax).annotations.push_back(
          parameter.annotation != nullptr ? &scopes_.hidden(*parameter.annotation, Role::Type) : nullptr);
    }
  }

  /// `holder` is the class in whose body the function stands, if any.
  void function(const ast::Function& syntax, Variable* holder) {
    FunctionFacts& facts = factsOf(syntax);
    const Context outer = context_;
    const auto annotation = [&](std::size_t i) {
      return syntax.isAnnotated ? facts.annotations[i] : nullptr;
    };
    if (syntax.isMethod) {
      context_.hasThis = true;
      if (annotation(0) != nullptr) context_ = {true, annotation(0), true};
    }
    scopes_.enterFunction(facts);
    scopes_.open(syntax.body);
    std::size_t i = 0;
    for (const ast::Parameter& parameter : syntax.parameters) {
      scopes_.declare(*parameter.name, Declarer::Parameter).declaredType =
          i == 0 && holder != nullptr ? holder : annotation(i);
      ++i;
    }
    scopes_.anticipate(*syntax.body);
    resolve(syntax.body->statements);
    scopes_.close();
    scopes_.leaveFunction();
    context_ = outer;
  }

  void members(const ast::Body& body, bool isClass) {
    Variable& home = scopes_.hidden(*body.home, Role::Home);
    body.home->meaning = resolution_.meaningOf({resolution_.variables().subspan(home.id, 1)});
    for (const ast::Member& member : body.members) {
      if (member.method != nullptr) scopes_.giveName(member.name->symbol);
    }
    const Context outer = context_;
    for (const ast::Member& member : body.members) {
      const auto* lambda = member.value != nullptr ? member.value->as<ast::Lambda>() : nullptr;
      if (member.method != nullptr || (lambda != nullptr && lambda->function->isMethod)) {
        context_ = {outer.hasThis, &home, !body.parents.empty()};
      }
      if (member.method != nullptr) {
        annotations(*member.method);
        function(*member.method, isClass ? &home : nullptr);
      }
      resolve(member.value);
      context_ = outer;
    }
  }

  void step(const ast::Step& node) {
    resolve(node.operands);
    if (const ast::Name* name = node.name()) scopes_.useGeneric(*name);
    if (!rules_.passDeclaredTypes || (node.kind != ast::Kind::Call && node.kind != ast::Kind::Send)) {
      return;
    }
    for (const ast::Expr& argument : node.operands) {
      const auto* name = argument.as<ast::Name>();
      Variable* type = name != nullptr ? resolution_.useOf(*name).declaredType() : nullptr;
      if (type != nullptr) scopes_.touch(*type);
    }
  }

  void visit(const ast::Node& node) { scopes_.report(node.at, "", "This can't be compiled yet."); }
  void visit(const ast::Literal&) {}
  void visit(const ast::Word&) {}
  void visit(const ast::Leave&) {}
  void visit(const ast::Import&) {}
  void visit(const ast::Unary& node) { resolve(node.operand); }
  void visit(const ast::Logical& node) { resolve(node.operands); }
  void visit(const ast::List& node) { resolve(node.items); }
  void visit(const ast::Evaluate& node) { resolve(node.value); }
  void visit(const ast::Print& node) { resolve(node.value); }

  void visit(const ast::Name& node) {
    if (node.symbol == ast::kThis && !context_.hasThis) {
      scopes_.report(node, "Can't use 'this' outside of a class.");
    } else {
      scopes_.use(node, Access::Kind::Read);
    }
  }

  void visit(const ast::Chain& node) {
    const auto* callee = node.first->as<ast::Name>();
    const ast::Step& first = node.steps.front();
    if (callee != nullptr && callee->symbol != ast::kThis && first.kind == ast::Kind::Call) {
      scopes_.use(*callee, Access::Kind::Call, first.operands.size());
    } else {
      resolve(node.first);
    }
    for (const ast::Step& each : node.steps) step(each);
  }

  void visit(const ast::Super& node) {
    if (context_.home == nullptr) {
      scopes_.report(*node.keyword, "Can't use 'super' outside of a class.");
    } else if (!context_.homeHasParents) {
      scopes_.report(*node.keyword, "Can't use 'super' in a class with no superclass.");
    } else {
      scopes_.useVariable(*node.keyword, *context_.home);
      resolve(node.receiver);
    }
    step(*node.step);
  }

  void visit(const ast::Assign& node) {
    resolve(node.value);
    scopes_.use(*node.name, Access::Kind::Assign);
  }

  void visit(const ast::Store& node) {
    resolve(node.object);
    resolve(node.place->operands);
    resolve(node.value);
  }

  void visit(const ast::Lambda& node) {
    annotations(*node.function);
    function(*node.function, nullptr);
  }

  void visit(const ast::Object& node) {
    resolve(node.body->parents);
    members(*node.body, false);
  }

  void visit(const ast::Return& node) {
    const FunctionFacts& function = scopes_.function();
    if (function.parent == nullptr) scopes_.report(node.at, "return", "Can't return from top-level code.");
    if (function.syntax->isInitializer && node.value != nullptr) {
      scopes_.report(node.at, "return", "Can't return a value from an initializer.");
    }
    resolve(node.value);
  }

  void visit(const ast::Var& node) {
    scopes_.startInitializer(*node.name);
    resolve(node.value);
    scopes_.declare(*node.name, Declarer::Var);
  }

  void visit(const ast::Fun& node) {
    const ast::Function& syntax = *node.function;
    FunctionFacts& facts = factsOf(syntax);
    facts.hoisted = rules_.scope == ScopeRule::Hoisted && !syntax.isAnnotated;
    annotations(syntax);
    const bool seesPrevious = rules_.selfReference != SelfReference::Self;
    if (seesPrevious) facts.previousValue = scopes_.peek(syntax.name->symbol);
    if (rules_.genericFunctions) facts.generic = scopes_.joinGeneric(facts);
    Variable& variable = scopes_.declare(*syntax.name, Declarer::Fun);
    variable.soleFunction = resolution_.useOf(*syntax.name).overwrites ? nullptr : &facts;
    if (seesPrevious) {
      facts.previous = &scopes_.hidden(*syntax.name, Role::Previous);
      if (rules_.selfReference == SelfReference::Either)
        facts.itself = &scopes_.hidden(*syntax.name, Role::Itself);
      scopes_.open(nullptr);
      scopes_.alias(syntax.name->symbol, *facts.previous, facts.itself != nullptr);
    }
    function(syntax, nullptr);
    if (seesPrevious) scopes_.close();
  }

  void visit(const ast::Class& node) {
    resolve(node.body->parents);
    scopes_.declare(*node.name, Declarer::Class);
    members(*node.body, true);
  }

  void visit(const ast::Block& node) {
    scopes_.open(&node);
    scopes_.anticipate(node);
    resolve(node.statements);
    scopes_.close();
  }

  void visit(const ast::If& node) {
    for (const ast::Clause& clause : node.clauses) {
      resolve(clause.condition);
      resolve(clause.body);
    }
    resolve(node.otherwise);
  }

  void visit(const ast::Loop& node) {
    scopes_.open(node.start);
    scopes_.anticipate(*node.start);
    resolve(node.start->statements);
    if (Variable* variable = resolution_.blocks[node.start->id].first) variable->controlsLoop = true;
    scopes_.enterLoop();
    if (rules_.freshLoopVariable) scopes_.renewEachTurn();
    // A turn, as a fresh variable sees it, starts with the increment.
    resolve(node.increment);
    resolve(node.condition);
    resolve(node.body);
    scopes_.leaveLoop();
    scopes_.close();
  }

  Resolution& resolution_;
  const BindingRules& rules_;
  Scopes scopes_;
  Context context_;
};

}  // namespace

Resolution resolve(const ast::Tree& tree, const BindingRules& rules, const Surroundings& surroundings,
                   Budget& budget) {
  budget.take(price::kFunctionFacts * tree.functionCount + price::kBlock * tree.blockCount);
  Resolution resolution;
  resolution.functions.resize(tree.functionCount);
  resolution.blocks.resize(tree.blockCount);
  Resolver(tree, resolution, rules, surroundings, budget).script(tree.script());
  return resolution;
}

}  // namespace paralox
