#include "paralox/tools/course/check/recording.hpp"

#include "paralox/tools/course/check/counterexample.hpp"
#include "paralox/tools/course/feedback/running.hpp"

namespace paralox::course {

Recordings recordReferences(const Pack& pack) {
  Recordings recordings;
  for (const Exercise& exercise : pack.exercises) {
    if (exercise.referenceFile.empty() || exercise.recording) continue;
    const Variant& reference = exercise.variants.front();
    Recording& recording = recordings[exercise.id];
    for (const TestFile& test : exercise.tests) {
      if (!test.hidden)
        recording.tests.push_back({test.source, observeSecret(reference, test.source, exercise.limits)});
    }
    recording.generated = GeneratedTests(*exercise.base, reference, exercise.limits).runs();
  }
  return recordings;
}

}  // namespace paralox::course
