// Nothing here knows what a rule means. The search changes one rule, then two, and so on, and runs the
// program again each time until one variant gives the other's answer. So it works for a user's own model too.

#include "paralox/tools/lab/blame/remedy.hpp"

#include <algorithm>
#include <range/v3/algorithm/move.hpp>
#include <utility>

#include "paralox/tools/lab/render/sorting.hpp"

namespace paralox::lab {
namespace {

using Cause = Remedy::Cause;
using Changes = std::vector<RuleChange>;
using Parties = std::array<Party, 2>;

// Work is counted in steps, so that the search ends at the same point on any machine.
constexpr std::uint64_t kWorkForAPair = 50'000'000;
constexpr std::uint64_t kWorkOfAStart = 20'000;
constexpr std::uint64_t kWorkOfAByteOrPrint = 20;
constexpr std::uint64_t kSpareSteps = 10'000;
constexpr std::size_t kMostCandidates = 4096;
// Among more changes than this, a value that neither side has meets the other's answer by accident.
constexpr std::size_t kMostChangesWithDetour = 2;

struct Candidate {
  Changes changes;
  /// How many of them give a rule a value that is neither the other side's nor the default.
  std::size_t detours = 0;
  const Rule* lastRule = nullptr;  ///< Among those of its model.

  [[nodiscard]] std::size_t side() const { return changes.front().side; }
};

/// The changes to one side, each alone. A rule that both have takes the other's value, and any other rule
/// takes any value.
std::vector<Candidate> singleChanges(const Parties& parties, std::size_t side) {
  const Variant& own = parties[side].variant;
  const Settings& others = parties[1 - side].variant.settings;
  std::vector<Candidate> singles;
  for (const Rule& rule : own.model->rules) {
    const std::string& present = own.settings.at(rule.name);
    const auto shared = others.find(rule.name);
    for (const Choice& choice : rule.choices) {
      if (choice.name == present || (shared != others.end() && choice.name != shared->second)) continue;
      const bool isDetour = shared == others.end() && &choice != &rule.choices.front();
      singles.push_back({{{side, rule.name, present, choice.name}}, isDetour ? 1U : 0U, &rule});
    }
  }
  return singles;
}

/// The sets of them, one size after another. Two presets may differ in dozens of rules, so only the largest
/// sets are left out.
std::vector<Candidate> candidatesFor(const Parties& parties, std::size_t side) {
  const std::vector<Candidate> singles = singleChanges(parties, side);
  std::vector<Candidate> sets = singles;
  for (std::size_t start = 0, end = sets.size(); start < end; start = std::exchange(end, sets.size())) {
    for (const Candidate& single : singles) {
      // The smaller sets are in the order of their last rules.
      for (std::size_t index = start; index < end && sets[index].lastRule < single.lastRule; ++index) {
        if (sets.size() >= kMostCandidates) return sets;
        if (sets[index].detours + single.detours > 0 && sets[index].changes.size() >= kMostChangesWithDetour)
          continue;
        Candidate extended = sets[index];
        extended.changes.push_back(single.changes.front());
        extended.lastRule = single.lastRule;
        extended.detours += single.detours;
        sets.push_back(std::move(extended));
      }
    }
  }
  return sets;
}

/// Smallest first. A run that was cut off is a poor goal, so it is the one to change if there is a choice.
std::vector<Candidate> candidatesFor(const Parties& parties) {
  const std::size_t first = parties[1].answer.isCutOff && !parties[0].answer.isCutOff ? 1 : 0;
  std::vector<Candidate> all = candidatesFor(parties, first);
  if (parties[0].variant.model != parties[1].variant.model) {
    ranges::move(candidatesFor(parties, 1 - first), std::back_inserter(all));
  }
  stableSortBy(all, [](const Candidate& set) { return std::pair(set.changes.size(), set.detours); });
  return all;
}

Changes differingSettings(const Parties& parties) {
  Changes changes;
  for (const Rule& rule : parties[0].variant.model->rules) {
    const std::string& from = parties[0].variant.settings.at(rule.name);
    const std::string& to = parties[1].variant.settings.at(rule.name);
    if (from != to) changes.push_back({0, rule.name, from, to});
  }
  return changes;
}

struct Trial {
  const Candidate* candidate;
  const Answer* answer;
};

/// The fewest changes on both sides that lead to one answer. Each model may lack a rule that the other has.
Changes meeting(const std::vector<Trial>& trials) {
  Changes best;
  for (const auto& [left, leftAnswer] : trials) {
    for (const auto& [right, rightAnswer] : trials) {
      if (left->side() != 0 || right->side() != 1 || left->detours + right->detours > 0) continue;
      if (!best.empty() && best.size() <= left->changes.size() + right->changes.size()) continue;
      if (leftAnswer->isCutOff || firstDifference(*leftAnswer, *rightAnswer)) continue;
      best = left->changes;
      best.insert(best.end(), right->changes.begin(), right->changes.end());
    }
  }
  return best;
}

}  // namespace

RemedySearch::RemedySearch(const Catalog& catalog, const Experiment& experiment,
                           const std::vector<Answer>& answers)
    : catalog_(catalog), experiment_(experiment) {
  for (const Answer& answer : answers) {
    if (answer.isCutOff) continue;
    mostPrints_ = std::max(mostPrints_, answer.items.size());
    mostSteps_ = std::max(mostSteps_, 4 * answer.steps + kSpareSteps);
  }
}

Remedy RemedySearch::reconcile(const Parties& parties, std::size_t difference) {
  work_ = 0;
  gaveUp_ = false;
  const std::vector<Candidate> candidates = candidatesFor(parties);
  std::vector<Trial> trials;
  Changes forFirstDifference;
  for (const Candidate& candidate : candidates) {
    const Answer* answer = attempt(parties, candidate.changes, difference);
    if (gaveUp_) break;
    if (answer == nullptr) continue;
    const Answer& goal = parties[1 - candidate.side()].answer;
    const std::optional<std::size_t> left = firstDifference(*answer, goal);
    if (!left) return {Cause::Rules, candidate.changes};
    if (*left > difference && goal.isCutOff)
      return {.cause = Cause::Rules, .changes = candidate.changes, .isFirstOnly = true};
    if (*left > difference && forFirstDifference.empty()) forFirstDifference = candidate.changes;
    trials.push_back({&candidate, answer});
  }

  if (parties[0].variant.model == parties[1].variant.model) {
    Changes all = differingSettings(parties);
    if (all.empty()) return {Cause::Chance};
    // Not every smaller set was tried, so at least each change that can go alone is dropped.
    const bool isThorough = !gaveUp_ && candidates.size() < kMostCandidates;
    work_ = 0;
    for (std::size_t index = all.size(); !isThorough && index-- > 0 && all.size() > 1;) {
      Changes fewer = all;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
      const Answer* answer = attempt(parties, fewer, difference);
      if (answer != nullptr && !firstDifference(*answer, parties[1].answer)) all = std::move(fewer);
    }
    return {.cause = Cause::Rules, .changes = all, .isSmallest = isThorough || all.size() == 1};
  }
  if (const Changes changes = meeting(trials); !changes.empty()) {
    return {.cause = Cause::Rules, .changes = changes, .isSmallest = !gaveUp_};
  }
  return {.cause = gaveUp_ ? Cause::Unknown : Cause::Model,
          .changes = forFirstDifference,
          .isFirstOnly = !forFirstDifference.empty()};
}

const Answer* RemedySearch::attempt(const Parties& parties, const Changes& changes, std::size_t difference) {
  const std::size_t side = changes.front().side;
  std::string spec = parties[side].variant.canonical();
  for (const RuleChange& change : changes) spec += "," + change.rule + "=" + change.to;
  Variant variant;
  try {
    variant = catalog_.parse(spec);
  } catch (const VariantError&) {
    return nullptr;
  }
  const Party& goal = parties[1 - side];
  if (variant.canonical() == goal.variant.canonical()) return &goal.answer;

  const std::size_t prints = goal.answer.isCutOff ? difference + 1 : mostPrints_;
  const std::uint64_t steps = goal.answer.isCutOff ? goal.answer.steps + kSpareSteps : mostSteps_;
  const auto key = std::tuple(variant.canonical(), prints, steps);
  if (const auto known = reruns_.find(key); known != reruns_.end()) return &known->second;
  gaveUp_ = work_ >= kWorkForAPair;
  if (gaveUp_) return nullptr;

  const Answer& answer = reruns_[key] = experiment_.rerun(variant, prints, steps);
  work_ +=
      kWorkOfAStart + answer.steps + kWorkOfAByteOrPrint * (experiment_.source.size() + answer.items.size());
  return &answer;
}

}  // namespace paralox::lab
