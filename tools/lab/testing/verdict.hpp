#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/run/transcript.hpp"
#include "paralox/tools/lab/testing/expectations.hpp"

// `paralox test`: runs a file, and lists each way in which the run differs from what its comments expect.
namespace paralox::lab {

/// Something that the comments expect and the run did not do, or the other way round.
struct Mismatch {
  enum class Side { Expected, Actual };

  Side side;
  std::uint32_t line;  ///< Of the comment, or of the code that did it; 0 if there is none.
  std::string label;   ///< Such as "expected", "printed" or "runtime error".
  std::string text;
  bool isOutput = false;  ///< It is a line of output, and not how the run ended.
};

/// How one file fared under one variant.
struct Verdict {
  std::string variant;
  std::vector<Mismatch> mismatches;

  [[nodiscard]] bool passed() const { return mismatches.empty(); }
};

/// The variants that the file names, or else the default one.
std::vector<std::string> ownVariants(const SourceText& source, const Catalog& catalog);

Verdict judge(const Expectations& expected, const Transcript& run);

/// Runs a test file under each of `specs`, or under the variants that it names if there are none.
/// Standard input is empty.
std::vector<Verdict> testProgram(std::string_view source, const Catalog& catalog,
                                 std::vector<std::string> specs, const Limits& limits);

}  // namespace paralox::lab
