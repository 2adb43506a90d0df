#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/objmodel/variant.hpp"
#include "paralox/tools/lab/run/limits.hpp"
#include "paralox/tools/lab/run/shared_input.hpp"

// The lab compares runs after they have ended, so it records them: what was printed, from which line, and
// how the run ended. The clock and the input are the recorder's own, so a run can be repeated exactly.
namespace paralox::lab {

enum class Stream { Output, Error };

struct Printed {
  std::string text;
  std::uint32_t line = 0;
  Stream stream = Stream::Output;
  /// Set if it is an error that the run survived. Its line is then that of the top-level statement.
  std::shared_ptr<const Failure> failure = {};
};

/// All that one run did.
struct Transcript {
  std::string variant;
  std::vector<Printed> printed;
  Outcome outcome;
  Costs costs = {};
};

/// Whether a limit ended the run.
inline bool isCutOff(const Outcome& outcome) { return outcome.failure && outcome.failure->halt; }

/// Where it arose. The line is 0 if that is nowhere.
inline Span spanOf(const Failure& failure) {
  return failure.trace.empty() ? Span{} : failure.trace.front().span;
}

/// The line of the main program at which it arose, or that led to the imported file in which it did.
inline std::uint32_t lineOf(const Failure& failure) {
  for (const TraceFrame& frame : failure.trace) {
    if (!frame.span.file.isImported()) return frame.span.line;
  }
  return failure.trace.empty() ? 0 : failure.trace.back().span.mainLine();
}

/// Such as ` (in shapes.lox:3)` if it arose in an imported file, and otherwise empty.
inline std::string importedPlaceOf(const Failure& failure) {
  return spanOf(failure).file.isImported() ? " (in " + spanOf(failure).place() + ")" : "";
}

/// A line of standard output, and the source line that printed it.
struct OutputLine {
  std::string_view text;
  std::uint32_t line;
};
std::vector<OutputLine> outputLinesOf(const Transcript& run);

/// Is told how many things have been printed, after each. It may throw `Halt`.
using PrintHook = std::function<void(std::size_t)>;

/// A host that keeps what is printed, and ends the run when that grows past a limit.
class Recorder : public Host {
 public:
  explicit Recorder(std::size_t maxOutput, PrintHook onPrint = nullptr)
      : maxOutput_(maxOutput), onPrint_(std::move(onPrint)) {}

  /// Readies it for a run, which the input must outlive.
  void begin(SharedInput& input);
  /// Hands over what the run printed.
  std::vector<Printed> finish();
  /// The same, with the run's outcome. Its message or value counts as output, so it too can reach the limit.
  Transcript finish(std::string variant, Outcome outcome, Costs costs = {});

  void print(std::string_view text, std::uint32_t line) override;
  void printError(std::string_view text, std::uint32_t line) override;
  void survived(const Failure& failure) override;
  std::optional<std::string> readLine() override;
  /// A millisecond more at each call, so that runs can be repeated and compared.
  double now() override { return static_cast<double>(++ticks_) / 1000; }

 private:
  /// Throws `Halt` at the limit.
  void count(std::string_view text);
  void keep(std::string_view text, std::uint32_t line, Stream stream,
            std::shared_ptr<const Failure> failure = nullptr);

  std::size_t maxOutput_;
  PrintHook onPrint_;
  std::size_t bytes_ = 0;
  std::uint64_t ticks_ = 0;
  std::vector<Printed> printed_;
  SharedInput* input_ = nullptr;
  std::size_t inputPosition_ = 0;
};

/// Runs a program on a machine of its own.
Transcript record(const Variant& variant, std::string_view source, const Limits& limits, SharedInput& input,
                  const PrintHook& onPrint = nullptr);
/// As `record` with no input, but it keeps only standard output. A model may log to standard error whenever
/// it is asked, and that is no part of what the program means.
Transcript recordOutput(const Variant& variant, std::string_view source, const Limits& limits);
/// Runs it under each variant, with the same input and limits.
std::vector<Transcript> recordAll(const std::vector<Variant>& variants, std::string_view source,
                                  const Limits& limits, SharedInput& input);

}  // namespace paralox::lab
