#pragma once

#include <array>
#include <deque>

#include "paralox/core/binding/resolution.hpp"
#include "paralox/core/binding/scope_model.hpp"
#include "paralox/core/support/hash_map.hpp"

namespace paralox {

/// The scopes of a tree and the mentions of variables in them, as a `ScopeModel` sees them.
class ScopeOutline {
 public:
  // Each is what a model sees, and what that stands for in the tree.
  struct Scope : scoping::Scope {
    const ast::Block* block = nullptr;
  };
  struct Mention : scoping::Mention {
    const ast::Name* node = nullptr;  ///< Null if it is `Earlier`.
    Symbol symbol = ast::kNoName;
  };

  ScopeOutline(const ast::Tree& tree, const BindingRules& rules, const Surroundings& surroundings,
               Budget& budget);

  [[nodiscard]] const std::deque<Scope>& scopes() const { return scopes_; }
  [[nodiscard]] const std::deque<Mention>& mentions() const { return mentions_; }
  [[nodiscard]] const Scope& scopeOf(const ast::Block& block) const { return *byBlock_[block.id]; }
  static const Scope& whole(const scoping::Scope& scope) { return static_cast<const Scope&>(scope); }
  /// Null for a name that is no variable, such as `this`.
  [[nodiscard]] const Mention* mentionOf(const ast::Name& name) const;

  /// See `scoping::Question::find`.
  scoping::Mentions find(const scoping::Scope& scope, std::string_view name, scoping::Mention::Kind kind,
                         scoping::Question::Reach reach);

 private:
  class Builder;

  std::deque<Scope> scopes_;
  std::deque<Mention> mentions_;
  std::vector<const Scope*> byBlock_;
  HashMap<Position, const Mention*> byPosition_;
  /// All mentions, sorted in each of the four ways that `find` needs. One is made when it is first needed.
  std::array<std::vector<const scoping::Mention*>, 4> indexes_;
};

}  // namespace paralox
