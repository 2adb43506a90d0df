#pragma once

#include <map>
#include <set>

#include "paralox/tools/lab/translate/program/queries.hpp"

namespace paralox::lab::translation {

/// Tells what some code may get to, by way of the calls that it makes. It goes by names alone, so it needs no
/// types, and errs towards yes.
class Reach {
 public:
  /// A piece of a program.
  struct Start {
    Statements statements = {};
    std::vector<const Expr*> values = {};

    void add(const Member& member);
  };

  explicit Reach(const Program& program);

  [[nodiscard]] bool finds(const Start& start, const ExprTest& test) const;
  /// For code that runs on an object which is being built, and which nothing else knows yet.
  [[nodiscard]] bool findsField(const Start& start, const std::string& name, bool countsStores) const;
  /// Whether a field of an instance may be read before it has a value. `early` is what runs before its
  /// class's turn.
  [[nodiscard]] bool mayBeUnset(const Field& field, Start early) const;

 private:
  class Walk;

  std::multimap<std::string, const Function*, std::less<>> methods_;
  std::vector<const Function*> values_;  ///< The functions that can be called other than by their names.
  std::set<const Expr*> stores_;         ///< The targets of `=`.
};

}  // namespace paralox::lab::translation
