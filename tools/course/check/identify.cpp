// Checks an answer that must name the rules of a hidden variant. Half of it is the names, and half is
// programs that leave no other possibility, so that guessing is not enough.

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count.hpp>

#include "paralox/tools/course/check/examiner.hpp"
#include "paralox/tools/course/check/probes.hpp"
#include "paralox/tools/course/pack/comments.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/course/pack/mystery.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

/// Without capitals, and without the marks that a student may leave around it.
std::string plainValue(std::string_view written) {
  std::string value = lowered(plainLine(written));
  // The list of choices, or a note, may follow the value.
  value.resize(std::min({value.find('('), value.find("//"), value.size()}));
  std::erase_if(
      value, [](char letter) { return std::string_view("?.;'\"").find(letter) != std::string_view::npos; });
  return std::string(lab::trimmed(value));
}

/// The first line that fills the rule in, with its value as one plain word, or else the line that asks for
/// it.
Field valueNamedIn(const std::string& answer, const OpenRule& rule) {
  const std::vector<Field> fields = fieldsIn(answer, lowered(plainLine(rule.name)));
  for (const Field& field : fields) {
    if (std::string value = plainValue(field.value); !value.empty()) return {std::move(value), field.line};
  }
  return {"", fields.empty() ? 0 : fields.front().line};
}

class IdentifyExaminer final : public Examiner {
 public:
  explicit IdentifyExaminer(const Exercise& exercise) : exercise_(exercise) {}

  [[nodiscard]] Findings examine(const std::string& answer, Depth /*depth*/) const override {
    const std::optional<std::string> seed = seedIn(exercise_, answer);
    if (!seed)
      return {.remarks = {{"The line '// seed: ...' is missing. Resetting the exercise brings it back."}}};
    const Probing probing = runProbes(exercise_, answer);
    if (probing.objection) return {.remarks = {*probing.objection}};
    if (probing.probes.empty()) return {.remarks = {{"The file has no program yet."}}};

    const std::size_t mystery = mysteryOf(exercise_, *seed);
    Findings findings{.checks = {checkEvidence(probing, mystery), checkRules(answer, mystery)}};
    for (const Probe& probe : probing.probes) {
      findings.probes.push_back({probe.line, {probe.observations[mystery]}});
      findings.probes.back().observations.front().label = exercise_.shownVariants().front();
    }
    return findings;
  }

  [[nodiscard]] std::string_view tally() const override { return "parts done"; }

 private:
  /// Without this part, trying each answer in turn would do.
  [[nodiscard]] Check checkEvidence(const Probing& probing, std::size_t mystery) const {
    const std::vector<Variant>& candidates = exercise_.variants;
    std::vector<const Variant*> fitting;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      if (!probing.separates(mystery, index)) fitting.push_back(&candidates[index]);
    }
    Check check{"your programs single the mystery out", fitting.size() == 1};
    if (check.passed) return check;

    std::vector<std::string> unsettled;
    for (const OpenRule& rule : exercise_.openRules) {
      const auto differs = [&](const Variant* other) {
        return valueOf(*other, rule) != valueOf(candidates[mystery], rule);
      };
      if (ranges::any_of(fitting, differs)) unsettled.push_back("'" + rule.name + "'");
    }
    check.remarks.push_back(
        {fmt::format("What they show fits {} of the {} possible variants. They don't yet settle {}.",
                     fitting.size(), candidates.size(), lab::listed(unsettled))});
    if (auto remark = probing.nearMiss(mystery, mystery)) check.remarks.push_back(std::move(*remark));
    return check;
  }

  [[nodiscard]] Check checkRules(const std::string& answer, std::size_t mystery) const {
    Check check{"you name its rules", true};
    for (const OpenRule& rule : exercise_.openRules) {
      const auto [named, line] = valueNamedIn(answer, rule);
      check.passed = check.passed && named == plainValue(valueOf(exercise_.variants[mystery], rule));
      if (ranges::count(rule.values, named, plainValue) > 0) continue;
      check.remarks.push_back(
          {fmt::format("Write '// {} = ' and then {}.", rule.name, lab::listed(rule.values, "or")), "",
           line});
    }
    if (!check.passed && check.remarks.empty())
      check.remarks.push_back(
          {"At least one value is wrong. Run your programs with --as and the values that "
           "you chose, and compare."});
    return check;
  }

  const Exercise& exercise_;
};

}  // namespace

std::unique_ptr<Examiner> identifyExaminer(const Exercise& exercise) {
  return std::make_unique<IdentifyExaminer>(exercise);
}

}  // namespace paralox::course
