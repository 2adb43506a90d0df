#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/all_of.hpp>

#include "paralox/scripted/scripted.hpp"
#include "paralox/tools/course/check/counterexample.hpp"
#include "paralox/tools/course/check/examiner.hpp"
#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

class ModelExaminer final : public Examiner {
 public:
  explicit ModelExaminer(const Exercise& exercise)
      : exercise_(exercise),
        reference_(exercise.variants.front()),
        generated_(*exercise.base, reference_, exercise.limits) {
    for (const TestFile& test : exercise.tests)
      expected_.push_back(observationOf("", runRepeatably(reference_, test.source, exercise.limits)));
  }

  [[nodiscard]] Findings examine(const std::string& answer, Depth depth) const override {
    if (auto objection = whyNoProgram(answer)) return {.remarks = {std::move(*objection)}};
    try {
      Findings findings = examineModel(load(answer), depth);
      if (!exercise_.requirements.empty())
        findings.requirements = checkRequirements(exercise_, Outline(answer), Outline(exercise_.starter));
      return findings;
    } catch (const VariantError& error) {
      return {.remarks = {{error.what()}}};
    }
  }

  [[nodiscard]] std::string_view tally() const override { return "tests agree with the reference"; }

 private:
  /// Throws `VariantError`.
  [[nodiscard]] Variant load(const std::string& script) const {
    Catalog catalog = exercise_.catalog;
    ModelInfo model = scriptedModel(exercise_.answerName(), script, catalog, exercise_.limits.run);
    // A script could otherwise name the reference as its base, and be done.
    if (catalog.parse(model.base).canonical() != exercise_.base->canonical())
      throw VariantError(fmt::format(R"(The model must start from base("{}").)", exercise_.base->spec));
    catalog.add(std::move(model));
    return catalog.parse(exercise_.answerName());
  }

  [[nodiscard]] Findings examineModel(const Variant& model, Depth depth) const {
    Findings findings;
    for (std::size_t index = 0; index < expected_.size(); ++index) {
      const TestFile& test = exercise_.tests[index];
      const lab::Transcript run = runRepeatably(model, test.source, exercise_.limits);
      Check& check = findings.checks.emplace_back(
          Check{test.name, !run.outcome.exitRequest && doSame(observationOf("", run), expected_[index]),
                test.hidden});
      if (!check.passed && depth == Depth::PassOrFail) return findings;
      if (!check.passed && !check.hidden) check.remarks = contrast(expected_[index], run);
    }
    findings.checks.push_back(
        {lab::counted(generated_.count(), "generated program"), generated_.areMetBy(model)});

    if (depth != Depth::Explanation || ranges::all_of(findings.checks, &Check::passed)) return findings;
    if (const std::optional<std::string> source = generated_.counterexample(model)) {
      findings.remarks = contrast(observationOf("", runRepeatably(reference_, *source, exercise_.limits)),
                                  runRepeatably(model, *source, exercise_.limits));
      findings.remarks.insert(findings.remarks.begin(), {"A counterexample:", *source});
    }
    return findings;
  }

  [[nodiscard]] std::vector<Remark> contrast(const Observation& expected, const lab::Transcript& run) const {
    std::vector<Remark> remarks = {{"Under " + reference_.spec + ":", listingOf(expected)},
                                   {"Under your model:", listingOf(observationOf("", run))}};
    std::vector<std::string> printedByHooks;
    for (const lab::Printed& printed : run.printed) {
      if (printed.stream == lab::Stream::Error) printedByHooks.push_back(printed.text);
    }
    if (!printedByHooks.empty()) remarks.push_back({"Your hooks printed:", listingOf(printedByHooks)});
    return remarks;
  }

  const Exercise& exercise_;
  const Variant& reference_;
  GeneratedTests generated_;
  std::vector<Observation> expected_;
};

}  // namespace

std::unique_ptr<Examiner> modelExaminer(const Exercise& exercise) {
  return std::make_unique<ModelExaminer>(exercise);
}

}  // namespace paralox::course
