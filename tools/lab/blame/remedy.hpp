#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "paralox/tools/lab/compare/answer.hpp"

namespace paralox::lab {

struct RuleChange {
  std::size_t side = 0;  ///< Which of the two variants it applies to.
  std::string rule;
  std::string from;
  std::string to;
};

/// What it takes to make two variants give one answer.
struct Remedy {
  enum class Cause {
    Rules,
    Model,    ///< No rules reconcile them. Any changes remove the first difference alone.
    Chance,   ///< One variant gave two answers, as a plug-in that keeps state can.
    Limit,    ///< They agree as far as both ran.
    Unknown,  ///< The program runs too long to try the rules.
  };

  Cause cause = Cause::Unknown;
  /// If all are on one side, they give it the other side's answer.
  std::vector<RuleChange> changes = {};
  bool isSmallest = true;    ///< False if there was no time to try fewer changes.
  bool isFirstOnly = false;  ///< The changes are known to remove only the first difference.
};

/// One of the two runs to be reconciled.
struct Party {
  const Variant& variant;
  const Answer& answer;
};

/// Finds remedies for one program by running it again, and remembers those runs.
class RemedySearch {
 public:
  /// `answers` are all those that will be reconciled. A rerun that takes much longer can match none of them.
  RemedySearch(const Catalog& catalog, const Experiment& experiment, const std::vector<Answer>& answers);

  /// The parties first differ in the item `difference`.
  Remedy reconcile(const std::array<Party, 2>& parties, std::size_t difference);

 private:
  /// Null if the changes don't go together, or if the allowance for this pair is spent.
  const Answer* attempt(const std::array<Party, 2>& parties, const std::vector<RuleChange>& changes,
                        std::size_t difference);

  const Catalog& catalog_;
  const Experiment& experiment_;
  std::size_t mostPrints_ = 0;
  std::uint64_t mostSteps_ = 0;
  std::uint64_t work_ = 0;
  bool gaveUp_ = false;
  std::map<std::tuple<std::string, std::size_t, std::uint64_t>, Answer> reruns_;
};

}  // namespace paralox::lab
