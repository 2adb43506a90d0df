#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/all_of.hpp>

#include "paralox/scripted/scripted.hpp"
#include "paralox/tools/course/check/counterexample.hpp"
#include "paralox/tools/course/check/examiner.hpp"
#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/course/pack/models/pack_importer.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

GeneratedTests generatedTestsOf(const Exercise& exercise) {
  if (exercise.recording) return {exercise.recording->generated, exercise.limits};
  return {*exercise.base, exercise.variants.front(), exercise.limits};
}

/// The exercise's base, as a script in the exercise's folder names it.
std::string baseForAnswer(const Exercise& exercise) {
  if (modelFileOf(exercise.base->spec).empty()) return exercise.base->spec;
  const std::string spec = specInPack(kManifestName, exercise.base->spec);
  if (spec.starts_with(exercise.folder() + "/")) return "." + spec.substr(exercise.folder().size());
  return spec.starts_with(exercise.unit + "/") ? ".." + spec.substr(exercise.unit.size()) : "../../" + spec;
}

class ModelExaminer final : public Examiner {
 public:
  explicit ModelExaminer(const Exercise& exercise)
      : exercise_(exercise), generated_(generatedTestsOf(exercise)) {
    for (std::size_t index = 0; index < exercise.tests.size(); ++index) {
      expected_.push_back(exercise.recording ? exercise.recording->tests[index].expected
                                             : observeSecret(exercise.variants.front(),
                                                             exercise.tests[index].source, exercise.limits));
    }
  }

  [[nodiscard]] Findings examine(const std::string& answer, Depth depth) const override {
    if (auto objection = whyNoProgram(answer, /*mayImport=*/!exercise_.handedOut->empty()))
      return {.remarks = {std::move(*objection)}};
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
    // It reads as if it lay where it does in a workspace, wherever the student has handed it in.
    const PackImporter importer(*exercise_.handedOut, exercise_.folder() + "/" + exercise_.answerName(),
                                PackImporter::Owner::Student);
    RunOptions limits = exercise_.limits.run;
    limits.importer = &importer;
    ModelInfo model = scriptedModel(exercise_.answerName(), script, exercise_.catalog, limits);
    // A script could otherwise name the reference as its base, and be done.
    if (!isTheBase(model.base, importer.main()))
      throw VariantError(fmt::format(R"(The model must start from base("{}").)", baseForAnswer(exercise_)));
    Catalog catalog;
    catalog.add(std::move(model));
    Variant variant = catalog.parse(exercise_.answerName());
    variant.spec = "your model";  // It is not a file of the pack's, so a run keeps what its hooks print.
    return variant;
  }

  [[nodiscard]] bool isTheBase(const std::string& spec, const std::string& from) const {
    try {
      return exercise_.catalog.parse(specInPack(from, spec)).canonical() == exercise_.base->canonical();
    } catch (const VariantError&) {
      return false;  // It is the model of another exercise.
    } catch (const ImportError&) {
      return false;
    }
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
    if (const std::optional<RecordedRun> found = generated_.counterexample(model)) {
      findings.remarks = contrast(found->expected, runRepeatably(model, found->program, exercise_.limits));
      findings.remarks.insert(findings.remarks.begin(), {"A counterexample:", found->program});
    }
    return findings;
  }

  [[nodiscard]] std::vector<Remark> contrast(const Observation& expected, const lab::Transcript& run) const {
    const std::string reference =
        exercise_.referenceFile.empty() ? exercise_.variants.front().spec : "the reference";
    std::vector<Remark> remarks = {{"Under " + reference + ":", listingOf(expected)},
                                   {"Under your model:", listingOf(observationOf("", run))}};
    std::vector<std::string> printedByHooks;
    for (const lab::Printed& printed : run.printed) {
      if (printed.stream == lab::Stream::Error) printedByHooks.push_back(printed.text);
    }
    if (!printedByHooks.empty()) remarks.push_back({"Your hooks printed:", listingOf(printedByHooks)});
    return remarks;
  }

  const Exercise& exercise_;
  GeneratedTests generated_;
  std::vector<Observation> expected_;
};

}  // namespace

std::unique_ptr<Examiner> modelExaminer(const Exercise& exercise) {
  return std::make_unique<ModelExaminer>(exercise);
}

}  // namespace paralox::course
