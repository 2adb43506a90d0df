#pragma once

#include <deque>
#include <map>
#include <optional>

#include "paralox/core/binding/outline.hpp"

namespace paralox {

/// Puts its questions to a `ScopeModel`, checks the answers, and keeps them for the resolver. All but those
/// about captures are asked before the resolver starts, since a variable must be known when its scope opens.
class Choices {
 public:
  /// A variable about which the model has said something. The rules keep the others.
  struct Chosen {
    const ScopeOutline::Scope* scope;
    const ScopeOutline::Mention* first;  ///< Its first declaration, or else its first mention.
    bool isApart;                        ///< It is one declaration's, and not its scope's of that name.
    scoping::Lifetime lifetime = {};     ///< What is `isHoisted` here has such a declaration.
    const ModelsReason* reason = nullptr;
    std::uint32_t id = 0;
  };
  /// What the model said about one mention.
  struct Choice {
    Chosen* variable = nullptr;
    bool isAnswered = false;  ///< `resolve` chose the variable.
    bool isHoisted = false;
    const ModelsReason* reason = nullptr;
  };

  Choices(const ast::Tree& tree, Resolution& resolution, const BindingRules& rules,
          const Surroundings& surroundings, Budget& budget);

  [[nodiscard]] const Choice& of(const ast::Name& name) const;
  [[nodiscard]] const std::vector<Chosen*>& in(const ast::Block& block) const { return byBlock_[block.id]; }
  [[nodiscard]] std::size_t variableCount() const { return variables_.size(); }

  /// Call once every name has its meaning.
  void askAboutCaptures();

 private:
  class Asking;
  using Mention = ScopeOutline::Mention;

  std::vector<scoping::Meaning> askForMeanings();
  void placeVariables(const std::vector<scoping::Meaning>& meanings);
  void askForLifetimes();
  void giveLifetime(const Mention& mention, const scoping::Lifetime& lifetime, const ModelsReason* reason);
  void joinDeclarations();

  Chosen& add(const scoping::Scope& scope, const Mention& first, bool isApart);
  Chosen& variableIn(const scoping::Scope& scope, const Mention& mention);
  Chosen& variableOf(const Mention& declaration, bool spansScope = false);
  [[nodiscard]] const scoping::Scope& usualScopeOf(const Mention& declaration) const;
  [[nodiscard]] bool mayAsk() const;

  Resolution& resolution_;
  const BindingRules& rules_;
  const Surroundings& surroundings_;
  Budget& budget_;
  ScopeOutline outline_;
  std::vector<Choice> choices_;  ///< By the mention's order.
  std::deque<Chosen> variables_;
  std::vector<std::vector<Chosen*>> byBlock_;
  std::map<std::pair<const scoping::Scope*, Symbol>, Chosen*> byName_;
  bool hasFailed_ = false;
};

}  // namespace paralox
