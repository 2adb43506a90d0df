#include "paralox/tools/course/check/examiner.hpp"
#include "paralox/tools/course/check/probes.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

class ClassifyExaminer final : public Examiner {
 public:
  explicit ClassifyExaminer(const Exercise& exercise) : exercise_(exercise) {}

  [[nodiscard]] Findings examine(const std::string& answer, Depth /*depth*/) const override {
    Probing probing = runProbes(exercise_, answer);
    if (probing.objection) return {.remarks = {*probing.objection}};

    Findings findings;
    std::vector<std::string> together;
    const std::vector<std::string> labels = exercise_.shownVariants();
    for (std::size_t first = 0; first < labels.size(); ++first) {
      for (std::size_t second = first + 1; second < labels.size(); ++second) {
        Check& check = findings.checks.emplace_back(
            Check{"tell " + labels[first] + " from " + labels[second], probing.separates(first, second)});
        if (check.passed) continue;
        together.push_back(labels[first] + "/" + labels[second]);
        if (auto remark = probing.nearMiss(first, second)) check.remarks.push_back(std::move(*remark));
      }
    }
    if (probing.probes.empty()) findings.remarks.push_back({"The file has no program yet."});
    if (!together.empty()) findings.remarks.push_back({"Not yet told apart: " + lab::listed(together) + "."});
    findings.probes = std::move(probing.probes);
    return findings;
  }

  [[nodiscard]] std::string_view tally() const override { return "pairs told apart"; }

 private:
  const Exercise& exercise_;
};

}  // namespace

std::unique_ptr<Examiner> classifyExaminer(const Exercise& exercise) {
  return std::make_unique<ClassifyExaminer>(exercise);
}

}  // namespace paralox::course
