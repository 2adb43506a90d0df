#pragma once

#include <cstdint>
#include <string>

#include "paralox/tools/course/feedback/feedback.hpp"
#include "paralox/tools/course/pack/pack.hpp"
#include "paralox/tools/course/syntax/namespaces.hpp"
#include "paralox/tools/lab/testing/expectations.hpp"

namespace paralox::course {

/// One test under one variant. The expectations come from the test alone, never from the answer.
struct TestCase {
  const TestFile& test;
  const Variant& variant;
  lab::Expectations expected;
  TestNames names;
  bool hasCode;  ///< Otherwise it is about what the answer itself prints.
};

struct TestResult {
  Check check;
  std::uint64_t steps = 0;  ///< All that are allowed, if any limit ended the run.
  bool callsExit = false;
  bool stalls = false;  ///< A limit ended the run before the test began.
};

/// Runs the answer and then the test, as one program.
TestResult runTest(const Exercise& exercise, const Outline& answer, const TestCase& testCase);

}  // namespace paralox::course
