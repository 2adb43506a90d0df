#pragma once

#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/course/pack/pack.hpp"
#include "paralox/tools/lab/generate/tree.hpp"
#include "paralox/tools/lab/run/transcript.hpp"

namespace paralox::course {

/// Generated programs on which a model must agree with a reference. They are the same each time: some on
/// which the reference differs from the base, and some on which a model must change nothing.
class GeneratedTests {
 public:
  GeneratedTests(const Variant& base, const Variant& reference, const lab::Limits& limits);
  /// Those that `runs` gave earlier. With no reference to ask, a counterexample can't be shrunk.
  GeneratedTests(const std::vector<RecordedRun>& runs, const lab::Limits& limits);

  [[nodiscard]] std::size_t count() const { return tests_.size(); }
  [[nodiscard]] std::vector<RecordedRun> runs() const;
  [[nodiscard]] bool areMetBy(const Variant& model) const;
  /// A short program on which the model differs: a test that it fails, shrunk, or else what a search finds.
  [[nodiscard]] std::optional<RecordedRun> counterexample(const Variant& model) const;

 private:
  struct Test {
    lab::synthesis::Node program;
    std::string source;
    Observation expected;
  };

  [[nodiscard]] Observation run(const Variant& variant, const std::string& source) const;
  [[nodiscard]] std::optional<RecordedRun> shortestFailed(const Variant& model) const;

  const Variant* reference_ = nullptr;
  lab::Limits limits_;
  std::vector<Test> tests_;
};

}  // namespace paralox::course
