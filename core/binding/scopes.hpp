#pragma once

#include <tsl/robin_set.h>

#include <boost/container/small_vector.hpp>
#include <string>
#include <vector>

#include "paralox/core/binding/choices.hpp"
#include "paralox/core/binding/closures.hpp"
#include "paralox/core/binding/resolution.hpp"
#include "paralox/core/binding/scoped_table.hpp"
#include "paralox/core/support/hash_map.hpp"

namespace paralox {

/// Ends the resolution. Its diagnostic has been added.
struct TooManyLinks {};

/// The scopes that are open at a point in the source, and the rules for declaring and finding names.
class Scopes {
 public:
  enum class Declarer : std::uint8_t { Var, Parameter, Fun, Class };

  Scopes(const ast::Tree& tree, Resolution& resolution, const BindingRules& rules,
         const Surroundings& surroundings, Budget& budget);

  void enterFunction(FunctionFacts& function);
  void leaveFunction() { functions_.pop_back(); }
  [[nodiscard]] FunctionFacts& function() const { return *functions_.back().facts; }

  /// Opens a scope for a block's variables; for hidden ones if there is no block.
  [[gnu::noinline]] void open(const ast::Block* block);
  void close();
  /// Marks what is made when the block starts. It comes before the block is anticipated.
  void hoist(const ast::Block& block, bool isTopLevel);
  /// Under the rules that look ahead, makes the block's declarations known before they are met.
  void anticipate(const ast::Block& block);

  /// Opens a block inside a function, and anticipates it. Under some rules that is no scope, unless it must
  /// be.
  void enterBlock(const ast::Block& block, bool mustBeScope = false);
  void leaveBlock();

  void enterLoop();
  void leaveLoop();
  /// The loop's own variable, if it has one. A model may have its own view of `isFresh`.
  Variable* loopVariable(const ast::Block& head, bool& isFresh) const;
  /// Makes the variable belong to one turn of the loop just entered.
  void renewEachTurn(const Variable& variable);

  /// Call before the initializer of a `var`, and `declare` after it.
  void startInitializer(const ast::Var& declaration);
  /// Comes before the value of an assignment, which may declare the name.
  void startAssignment(const ast::Name& name);
  void checkNonlocal(const ast::Name& name);
  Variable& declare(const ast::Name& name, Declarer declarer);
  Variable& hidden(const ast::Name& name, Variable::Role role);
  /// Until the scope closes, `name` means this hidden variable, or if that is unset perhaps the one made
  /// next.
  void alias(Symbol name, Variable& first, bool orNext);
  /// The innermost scope's generic for this `fun`; null at top level.
  Variable* joinGeneric(FunctionFacts& method);
  /// A class body or literal has a method of this name.
  void giveName(Symbol name) { names_[name].isGiven = true; }

  void use(const ast::Name& name, Access::Kind kind, std::size_t argumentCount = 0);
  /// What the name means here, if anything; it is no error if it means nothing.
  std::uint32_t peek(Symbol name);
  /// The same, but only what the innermost scope may have declared.
  std::uint32_t peekHere(Symbol name);
  void useGeneric(const ast::Name& name);
  void useOperator(Position at, Operator op);
  void useVariable(const ast::Name& name, Variable& variable);
  void touch(Variable& variable, Access::Kind kind = Access::Kind::Read, std::size_t argumentCount = 0);

  // scopes_types.cpp
  /// The name in an annotation.
  void useType(const ast::Name& name);
  /// Call once the `var` is declared.
  void giveTypes(Variable& variable, const ast::Var& declaration);
  /// From here on, annotations mean the class itself.
  void completeType(const ast::Class& declaration);

  void report(Position at, std::string_view text, std::string message, std::string note = {});
  void report(const ast::Name& name, std::string message, std::string note = {});
  void finish();

 private:
  struct Entry {
    Variable* variable = nullptr;
    Declarer declarer = Declarer::Var;
    bool declared = false;  ///< Its declaration has certainly run by here.
    bool met = false;       ///< The source has declared it by here.
    bool isAlias = false;
    bool hasOtherwise = false;  ///< For an alias: the variable that was made next is a candidate too.
    bool isHidden = false;      ///< A model has put it in this scope, but the rules can't see it yet.
  };
  struct Scope {
    const ast::Block* block = nullptr;
    std::size_t loopDepth = 0;
    Symbol initializing = ast::kNoName;
    /// For each open block inside it that is no scope: the names that are certain to be declared only until
    /// it ends.
    std::vector<std::vector<Symbol>> innerBlocks = {};
    std::vector<Entry*> declaredForNow = {};  ///< Likewise for this one, of those in `chosen_`.
  };
  struct OpenFunction {
    FunctionFacts* facts;
    std::size_t scopeDepth;  ///< How many scopes were open around it.
    std::vector<std::uint32_t> loopStarts = {};
    tsl::robin_set<std::uint32_t, ScrambledHash> freeIds = {};
  };
  /// Where a variable was declared.
  struct Origin {
    std::uint16_t functionDepth;
    std::uint16_t scopeDepth;
    std::uint16_t loopDepth;
    bool isParameter = false;
  };
  /// What is known of a name, whatever the scope.
  struct NameFacts {
    Variable* outsideGlobal = nullptr;
    bool isGiven = false;
    bool readFreely = false;
    bool assignedFreely = false;
  };
  /// A use as it is found.
  struct Found {
    boost::container::small_vector<Variable*, 2> candidates;
    bool mayBeUnset = false;
    bool isUndeclared = false;  ///< It is a variable whose `var`, if it has one, need not have run.

    [[nodiscard]] Use use() const { return {{candidates.data(), candidates.size()}, mayBeUnset}; }
  };

  [[nodiscard]] bool atTopLevel() const { return scopes_.size() == 1; }
  /// Whether, in the initializer of a `var`, its name means the new variable.
  [[nodiscard]] bool hidesOuterInInitializer() const {
    return !atTopLevel() && !rules_.allowShadowing && rules_.scope < ScopeRule::Block;
  }
  Variable& create(Symbol name, Position at, Variable::Role role);
  Variable& createInScope(const ast::Name& name, Variable::Role role = Variable::Role::Declared);
  void addToBlock(Variable& variable, const ast::Block* block = nullptr);
  Variable& global(Symbol name, std::uint32_t version);
  Variable* findGeneric(Symbol name);
  Variable& genericFor(const ast::Name& name);
  void anticipateGenerics(const ast::Block& block);
  void hoist(const ast::Name& name, Declarer declarer);
  void checkRedeclaration(const ast::Name& name, Declarer declarer);
  [[nodiscard]] bool overloads(const Entry& earlier, Declarer declarer) const;
  [[nodiscard]] const OpenFunction* hoistedCapturer(const Variable& variable) const;
  Found find(Symbol name, Access::Kind kind);
  Found find(const ast::Name& name, Access::Kind kind) {
    const Choices::Choice* choice = chosen(name);
    return choice != nullptr ? findChosen(name, *choice, kind) : find(name.symbol, kind);
  }
  void noteFreeUse(Symbol name, Access::Kind kind);
  bool offer(const Entry& entry, Found& use);
  void record(const ast::Name& name, Use use);
  std::size_t addFreeVariable(Variable& variable);
  void addLinks(std::size_t count, const Variable& variable);
  void touchCandidates(const ast::Name& name, const Found& found, Access::Kind kind,
                       std::size_t argumentCount);

  // scopes_wide.cpp
  void anticipateWholeFunction(const ast::Block& body);
  Variable& declareFunctionWide(const ast::Name& name, Declarer declarer);
  void startOnward(const ast::Name& name);
  bool isOuterOnward(Symbol name);
  bool isUnbornOnward(Symbol name);

  // scopes_chosen.cpp
  /// Null unless the name means a variable about which a model has said something.
  [[nodiscard]] const Choices::Choice* chosen(const ast::Name& name) const {
    const Choices::Choice* choice = choices_ != nullptr ? &choices_->of(name) : nullptr;
    return choice != nullptr && choice->variable != nullptr ? choice : nullptr;
  }
  void createChosen(const ast::Block& block);
  void publish(const Entry& entry);
  void reveal(const Choices::Chosen& variable);
  Found findChosen(const ast::Name& name, const Choices::Choice& choice, Access::Kind kind);
  void startChosenInitializer(const ast::Name& name, const Choices::Choice& choice);
  Variable& declareChosen(const ast::Name& name, const Choices::Choice& choice, Declarer declarer);
  void forgetDeclarations();

  // scopes_types.cpp
  void noteTypedNames();
  void anticipateAnnotation(Variable& variable);
  void anticipateTypes(const ast::Block& block);
  Variable& typeVariableFor(const Variable& variable);
  void annotate(Variable& variable);

  const ast::Tree& tree_;
  Resolution& resolution_;
  const BindingRules& rules_;
  const Surroundings& surroundings_;
  Budget& budget_;
  std::vector<Scope> scopes_;
  ScopedTable<Entry> entries_;
  ScopedTable<Entry> hoisted_;
  ScopedTable<Variable*> generics_;
  ScopedTable<Variable*> forwards_;  ///< Null once the class is declared.
  std::vector<OpenFunction> functions_;
  Buffer<Origin> origins_;        ///< By variable.
  std::vector<NameFacts> names_;  ///< By symbol.
  ClosureConverter closures_;
  std::unique_ptr<Choices> choices_;  ///< Null unless the rules have a model to ask.
  std::vector<Entry> chosen_;         ///< By the `id` of each variable that it chose.
  std::uint32_t nextVersion_;
  std::uint32_t time_ = 0;
  std::size_t links_ = 0;
};

}  // namespace paralox
