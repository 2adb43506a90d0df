// Decides what each name in a program means, before any code is made. This file only walks the tree. The
// rules themselves, such as `scope` and `shadow`, are in scopes.cpp, and what they imply for closures is in
// closures.cpp.

#include <range/v3/algorithm/contains.hpp>
#include <set>
#include <utility>

#include "paralox/core/binding/resolution.hpp"
#include "paralox/core/binding/scopes.hpp"
#include "paralox/core/syntax/notes/notes.hpp"

namespace paralox {
namespace {

using Declarer = Scopes::Declarer;
using Role = Variable::Role;

/// Walks the tree in the order in which its code runs, and tells `Scopes` what it meets.
class Resolver {
 public:
  Resolver(const ast::Tree& tree, Resolution& resolution, const BindingRules& rules,
           const Surroundings& surroundings, Budget& budget)
      : tree_(tree),
        resolution_(resolution),
        rules_(rules),
        scopes_(tree, resolution, rules, surroundings, budget) {}

  void script(const ast::Function& script) {
    try {
      function(script, nullptr);
    } catch (const TooManyLinks&) {
      return;
    }
    scopes_.finish();
    notes::foldRepeatedModifiers(resolution_.diagnostics);
  }

 private:
  /// What `this` and `super` can refer to at this point.
  struct Context {
    bool hasThis = false;
    Variable* home = nullptr;
    bool homeHasParents = false;
    FunctionFacts* method = nullptr;  ///< Whose `this` it is.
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

  Variable* annotation(const ast::Name* name) {
    if (name == nullptr) return nullptr;
    scopes_.useType(*name);
    return &scopes_.hidden(*name, Role::Type);
  }

  /// `allowsUsual` says that those which every variant has are legal here too.
  void checkModifiers(const ast::NodeList<ast::Name>& modifiers, bool allowsUsual) {
    for (const ast::Name& modifier : modifiers) {
      const std::string word(tree_.text(modifier));
      if (!(allowsUsual && modifierNamed(word)) && !ranges::contains(rules_.modifiers, word))
        scopes_.report(modifier, std::string(notes::kUnknownModifier) + " '" + word + "'.",
                       notes::noteOnModifier(word, rules_.modifiers));
    }
  }

  /// One error will do for `public final class`.
  void checkModifiers(const ast::Class& node) {
    const ast::Name* first = nullptr;
    std::vector<std::string> unknown;
    for (const ast::Name& modifier : node.modifierNames) {
      if (ranges::contains(rules_.modifiers, tree_.text(modifier))) continue;
      if (unknown.empty()) first = &modifier;
      unknown.emplace_back(tree_.text(modifier));
    }
    if (first == nullptr) return;
    scopes_.report(*first, std::string(notes::kUnknownModifier) + " '" + unknown.front() + "'.",
                   notes::noteOnClassModifiers(unknown, rules_.modifiers));
  }

  /// What is evaluated where the function is declared, and not in it.
  void head(const ast::Function& syntax) {
    checkModifiers(syntax.modifierNames, true);
    if (syntax.modifiers.has(Modifier::Get) || syntax.variable != nullptr) {
      Resolution::NameFacts& name = resolution_.names[syntax.name->symbol];
      name.isGetter |= syntax.variable == nullptr;
      name.isReplaceable = true;
    }
    resolution_.mayHaveOperators |= ast::operatorNamed(syntax.name->symbol).has_value();
    if (!syntax.isAnnotated || rules_.annotations == Annotations::Ignored) return;
    FunctionFacts& facts = factsOf(syntax);
    for (const ast::Parameter& parameter : syntax.parameters) {
      facts.annotations.push_back(annotation(parameter.annotation));
      facts.isAnnotated |= parameter.annotation != nullptr;
    }
    if (rules_.annotations == Annotations::Checked) facts.result = annotation(syntax.result);
    facts.isAnnotated |= facts.result != nullptr;
  }

  void refuseDuplicates(const ast::Block& block) {
    if (!rules_.refusesDuplicates) return;
    std::set<std::vector<std::string_view>> signatures;
    for (const ast::Stmt& statement : block.statements) {
      const auto* fun = statement.as<ast::Fun>();
      if (fun == nullptr) continue;
      std::vector<std::string_view> signature{tree_.text(*fun->function->name)};
      for (const ast::Parameter& each : fun->function->parameters)
        signature.push_back(each.annotation != nullptr ? tree_.text(*each.annotation) : "Any");
      for (const ast::Name& modifier : fun->function->modifierNames)
        signature.push_back(tree_.text(modifier));
      if (!signatures.insert(std::move(signature)).second) {
        scopes_.report(*fun->function->name, "Already a function with these parameters in this scope.",
                       "Overloads must differ in the number of their parameters, or in their annotations.");
      }
    }
  }

  /// `holder` is the class in whose body the function stands, if any.
  void function(const ast::Function& syntax, Variable* holder) {
    FunctionFacts& facts = factsOf(syntax);
    const Context outer = context_;
    const auto typeOf = [&](std::size_t i) { return facts.isAnnotated ? facts.annotations[i] : nullptr; };
    if (syntax.isMethod) {
      context_.hasThis = true;
      if (typeOf(0) != nullptr) context_ = {true, typeOf(0), true};
      context_.method = &facts;
    }
    scopes_.enterFunction(facts);
    scopes_.open(syntax.body);
    std::size_t i = 0;
    for (const ast::Parameter& parameter : syntax.parameters) {
      Variable* type = i == 0 && holder != nullptr ? holder : typeOf(i);
      Variable& variable = scopes_.declare(*parameter.name, Declarer::Parameter);
      if (type != nullptr) variable.declaredType = type;
      ++i;
    }
    scopes_.hoist(*syntax.body, facts.parent == nullptr);
    refuseDuplicates(*syntax.body);
    scopes_.anticipate(*syntax.body);
    if (facts.result != nullptr) scopes_.touch(*facts.result);
    if (syntax.variable != nullptr) resolve(syntax.variable->value);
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
      if (member.function() != nullptr || (lambda != nullptr && lambda->function->isMethod)) {
        context_ = {outer.hasThis, &home, !body.parents.empty() || rules_.superNeedsNoParent, outer.method};
      }
      if (const ast::Function* syntax = member.function()) {
        head(*syntax);
        function(*syntax, isClass ? &home : nullptr);
      } else {
        resolve(member.value);
      }
      context_ = outer;
    }
  }

  void step(const ast::Step& node) {
    resolve(node.operands);
    if (const ast::Name* name = node.name()) scopes_.useGeneric(*name);
    if (node.kind == ast::Kind::Index) scopes_.useOperator(node.at, Operator::GetIndex);
    if (const auto op = ast::operatorOf(node.token)) scopes_.useOperator(node.at, *op);
  }

  void assigned(const ast::Assignment& node) {
    resolve(node.value);
    if (const auto op = ast::operatorOf(node.token)) scopes_.useOperator(node.sign, *op);
  }

  void visit(const ast::Nonlocal& node) {
    for (const ast::Name& name : node.names) scopes_.checkNonlocal(name);
  }
  void visit(const ast::Literal&) {}
  void visit(const ast::Word&) {}
  void visit(const ast::Leave&) {}
  void visit(const ast::Import&) {}
  void visit(const ast::Unary& node) { resolve(node.operand); }
  void visit(const ast::Logical& node) { resolve(node.operands); }
  void visit(const ast::List& node) { resolve(node.items); }
  void visit(const ast::Evaluate& node) { resolve(node.value); }
  void visit(const ast::Print& node) { resolve(node.value); }

  void visit(const ast::Conditional& node) {
    resolve(node.condition);
    resolve(node.ifTrue);
    resolve(node.ifFalse);
  }

  void visit(const ast::Name& node) {
    if (node.symbol == ast::kThis && !context_.hasThis) {
      scopes_.report(node, "Can't use 'this' outside of a class.");
    } else {
      scopes_.use(node, Access::Kind::Read);
    }
    if (node.symbol == ast::kThis) lastThis_ = node.at;
    if (node.symbol == ast::kThis && context_.method != nullptr) context_.method->passesThis = true;
    const std::string_view text = tree_.text(node);
    resolution_.mayReplaceAnyMember |= text == "setField" || text == "setParents";
  }

  /// What stands before a dot or a bracket.
  void receiver(const ast::Expr& object, const ast::Step& use, bool isSuper = false) {
    const auto* name = object.as<ast::Name>();
    FunctionFacts* method =
        name != nullptr && name->symbol == ast::kThis && use.name() != nullptr ? context_.method : nullptr;
    const bool passed = method != nullptr && method->passesThis;
    resolve(&object);
    if (method == nullptr) return;
    method->passesThis = passed;
    if (use.kind == ast::Kind::Send && use.name()->symbol == ast::kInit && !isSuper) method->ownInit = &use;
    if (rules_.listsUsesOfThis) method->usesOfThis.push_back(&use);
  }

  void visit(const ast::Chain& node) {
    const auto* callee = node.first->as<ast::Name>();
    const ast::Step& first = node.steps.front();
    if (callee != nullptr && callee->symbol != ast::kThis && first.kind == ast::Kind::Call) {
      scopes_.use(*callee, Access::Kind::Call, first.operands.size());
      const std::string_view text = tree_.text(*callee);
      resolution_.mayReplaceAnyMember |= text == "setField" || text == "setParents";
    } else if (first.kind == ast::Kind::Get || first.kind == ast::Kind::Send) {
      receiver(*node.first, first);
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
      // Anywhere but in an `init` the object is made already, and this is a call like any other.
      const bool initializes = node.step->kind == ast::Kind::Send &&
                               node.step->name()->symbol == ast::kInit &&
                               scopes_.function().syntax->isInitializer;
      receiver(*node.receiver, *node.step, true);
      if (initializes) scopes_.function().superInitAt = std::min(scopes_.function().superInitAt, node.at);
      for (const ast::Expr& argument : node.step->operands) {
        scopes_.function().computesSuperArguments |=
            initializes && argument.kind != ast::Kind::Name && argument.kind != ast::Kind::Literal;
      }
    }
    step(*node.step);
    if (scopes_.function().superInitAt == node.at) scopes_.function().lastEarlyThis = lastThis_;
  }

  void visit(const ast::Assign& node) {
    scopes_.startAssignment(*node.name);
    if (node.isCompound()) scopes_.use(*node.name, Access::Kind::Read);
    assigned(node);
    scopes_.use(*node.name, Access::Kind::Assign);
  }

  void visit(const ast::Store& node) {
    const bool isValueFirst = rules_.storesValueFirst && !node.isCompound();
    if (isValueFirst) assigned(node);
    receiver(*node.object, *node.place);
    if (const ast::Name* name = node.place->name()) resolution_.names[name->symbol].isReplaceable = true;
    if (node.isCompound()) {
      step(*node.place);
    } else {
      resolve(node.place->operands);
    }
    if (!isValueFirst) assigned(node);
    if (node.place->kind == ast::Kind::Index) scopes_.useOperator(node.place->at, Operator::SetIndex);
  }

  void visit(const ast::Lambda& node) {
    head(*node.function);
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
    if (!node.modifierNames.empty()) checkModifiers(node.modifierNames, false);
    if (node.annotation != nullptr && rules_.annotations == Annotations::Checked)
      scopes_.useType(*node.annotation);
    scopes_.startInitializer(node);
    resolve(node.value);
    scopes_.giveTypes(scopes_.declare(*node.name, Declarer::Var), node);
  }

  void visit(const ast::Fun& node) {
    const ast::Function& syntax = *node.function;
    FunctionFacts& facts = factsOf(syntax);
    head(syntax);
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
    checkModifiers(node);
    resolve(node.body->parents);
    if (rules_.passesEarlierClass) resolution_.classes[&node].earlier = scopes_.peekHere(node.name->symbol);
    scopes_.declare(*node.name, Declarer::Class);
    scopes_.completeType(node);
    members(*node.body, true);
  }

  void block(const ast::Block& node, bool mustBeScope) {
    scopes_.hoist(node, false);
    refuseDuplicates(node);
    scopes_.enterBlock(node, mustBeScope);
    resolve(node.statements);
    scopes_.leaveBlock();
  }
  void visit(const ast::Block& node) { block(node, false); }

  void visit(const ast::If& node) {
    for (const ast::Clause& clause : node.clauses) {
      resolve(clause.condition);
      resolve(clause.body);
    }
    resolve(node.otherwise);
  }

  /// Gives the loop's own variable, if it has one.
  Variable* enterLoop(const ast::Block& start, bool isFresh, bool mustBeScope) {
    resolution_.blocks[start.id].isLoopHead = true;
    scopes_.enterBlock(start, mustBeScope);
    resolve(start.statements);
    scopes_.enterLoop();
    Variable* variable = resolution_.blocks[start.id].loopVariable = scopes_.loopVariable(start, isFresh);
    if (variable == nullptr) return nullptr;
    variable->controlsLoop = true;
    variable->isRenewed = isFresh;
    if (isFresh) scopes_.renewEachTurn(*variable);
    return variable;
  }

  void leaveLoop() {
    scopes_.leaveLoop();
    scopes_.leaveBlock();
  }

  // Under `scope=onward` its body is a scope, as the block that Ruby gives to `each` is.
  void visit(const ast::ForIn& node) {
    const bool isScope = rules_.scope == ScopeRule::Onward;
    resolve(node.sequence);
    enterLoop(*node.start, rules_.freshItemVariable, isScope);
    scopes_.touch(*resolution_.useOf(*node.variable().name).variable(), Access::Kind::Assign);
    const auto* body = node.body->as<ast::Block>();
    body != nullptr ? block(*body, isScope) : resolve(node.body);
    leaveLoop();
  }

  void visit(const ast::Loop& node) {
    Variable* variable = enterLoop(*node.start, rules_.freshLoopVariable, false);
    // A turn, as a fresh variable sees it, starts with the increment.
    resolve(node.increment);
    resolve(node.condition);
    const bool isCounted =
        variable != nullptr && rules_.copiesLoopVariable && std::exchange(variable->assigned, false);
    resolve(node.body);
    if (isCounted) variable->isCopiedEachTurn = std::exchange(variable->assigned, true);
    leaveLoop();
  }

  const ast::Tree& tree_;
  Resolution& resolution_;
  const BindingRules& rules_;
  Scopes scopes_;
  Position lastThis_ = 0;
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
