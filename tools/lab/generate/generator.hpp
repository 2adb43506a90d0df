#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/lab/generate/swarm.hpp"
#include "paralox/tools/lab/generate/tree.hpp"
#include "paralox/tools/lab/generate/vocabulary.hpp"

namespace paralox::lab::synthesis {

/// Writes one random program. It knows no rule and no model. It only keeps a rough idea of what each name
/// holds, so that most statements run; where a variant disagrees with that idea is what the search is for.
///
/// Compilers evaluate a call's arguments in different orders, so no call here has two that draw a random
/// number. The items of a braced list are safe, as they go from left to right.
class Generator {
 public:
  Generator(Random& random, const Repertoire& repertoire);

  Node program();
  [[nodiscard]] Subject subject() const { return swarm_.subject(); }

 private:
  using Set = unsigned;

  /// What the generator expects a value to have. It is a guess, which some variants will prove wrong.
  struct Traits {
    Set methods = 0;  ///< By their places in the pools.
    Set fields = 0;
    Set lineage = 0;  ///< The classes that it descends from.
    bool isMethod = false;
    std::vector<Set> annotations = {};  ///< The lineage that each argument needs.
    Set staticMethods = 0;
    Set staticFields = 0;
    Set lists = 0;  ///< The fields that hold one.
    Set operators = 0;
    Set rightOperators = 0;

    void inherit(const Traits& parent);
    /// Those of the class itself.
    [[nodiscard]] Traits statics() const { return {.methods = staticMethods, .fields = staticFields}; }
  };

  struct Expression {
    Node node = {};
    Traits traits = {};
  };

  /// Where the code being written stands.
  struct Context {
    std::size_t scopeStart = 0;  ///< In `visible_`.
    std::size_t depth = 0;
    std::string function = {};
    Set superMethods = 0;
  };

  class Scope;

  // generate_statements.cpp
  void addStatements(Nodes& body, std::size_t count);
  void addObservations(Nodes& body);
  void observeMembers(Nodes& body, const Expression& owner);
  std::optional<Node> statement();
  std::optional<Node> variable(Pool pool, Sort sort);
  std::optional<Node> assignment(Sort sort);
  std::optional<Node> functionDeclaration();
  std::optional<Node> maker();
  Node nested(Form form);
  Node memberAssignment(Pool pool);
  Node blockEdit();
  Node keepingFirstTurn(const std::string& counter);
  Expression function(Form form, const std::string& name, const Expression* self = nullptr);
  Node parameter(std::size_t index, Traits& function);
  Node recursion(const std::string& name);

  // generate_objects.cpp
  std::optional<Node> classDeclaration();
  Expression objectBody(Form form, Set identity);
  Node initializer(Traits& traits);
  Nodes parents(Traits& child);
  Nodes latticeParents(Traits& child);
  Expression newObject();
  Expression object(Set lineage = 0);
  Expression construct(const Expression& type);
  std::vector<Expression> types();
  Node reflection();

  // generate_members.cpp
  std::vector<std::string> modifiersFor(std::string_view name, bool overrides);
  void addMethod(Nodes& members, std::string_view name, Expression& self);
  void addVariables(Nodes& members, Expression& self);
  void addAccessors(Nodes& members, Expression& self);
  void addOperators(Nodes& members, Expression& self);
  Node constructor(Expression& self, bool hasParents);
  Node fixedMethod(std::string_view name, Nodes parameters, const Expression& self);
  std::optional<Node> selfSend();
  Node operation(const Node& operand, std::string_view sign, bool isOnRight);
  std::string supertypeOf(const Traits& value);

  // generate_expressions.cpp
  Expression expression(Sort sort, const std::string& destination);
  Node value();
  Node freshString();
  Node call(const Expression& callee);
  std::optional<Node> send();
  Node send(Node receiver, std::string_view method);
  Expression callable(const std::string& destination);
  Nodes arguments(const Traits& callee);
  Node words();
  Node listBuiltIn();
  Node oddSend();
  std::optional<std::string> member(Pool pool, Set present);
  [[nodiscard]] bool mayCall(std::string_view name, Pool pool) const;

  // generator.cpp
  std::optional<std::string> newName(Pool pool, bool mayRedeclare);
  void declare(const std::string& name, Sort sort, Traits traits);
  /// The innermost declaration of each name of this sort.
  [[nodiscard]] std::vector<Expression> known(Sort sort) const;
  [[nodiscard]] bool knows(Sort sort) const;
  Traits* traitsOf(const Node& node);
  [[nodiscard]] bool mayRedeclare() const;
  static Set setOf(Pool pool, std::string_view name);

  Random& random_;
  Swarm swarm_;
  Pool variableNames_;
  Pool functionNames_;
  Pool methodNames_;
  Pool fieldNames_;
  /// All functions and methods take the same parameters, so that any can stand in for another.
  std::size_t arity_ = 0;
  Sort parameterSort_ = Sort::Value;
  bool initTakesValue_ = false;

  std::vector<std::string> ownModifiers_;
  /// The modifiers that a member's name had last. Most members of one name have the same.
  std::map<std::string_view, std::vector<std::string>> habits_;

  std::vector<Expression> visible_;
  Context context_;
  std::size_t valueDepth_ = 0;
  int strings_ = 0;
};

/// Forgets at its end what was declared in it.
class Generator::Scope {
 public:
  explicit Scope(Generator& generator) : generator_(generator), outer_(generator.context_) {
    generator.context_.scopeStart = generator.visible_.size();
    ++generator.context_.depth;
  }
  ~Scope() {
    generator_.visible_.resize(generator_.context_.scopeStart);
    generator_.context_ = std::move(outer_);
  }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

 private:
  Generator& generator_;
  Context outer_;
};

}  // namespace paralox::lab::synthesis
