#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/course/feedback/feedback.hpp"
#include "paralox/tools/lab/run/transcript.hpp"

// Runs of a student's code.
namespace paralox::course {

/// The same on every run: the input is empty, and `clock()` stands still at 0. If the spec names a file, the
/// model is the pack's, and standard error is dropped: what its hooks print is no business of the student's.
lab::Transcript runRepeatably(const Variant& variant, std::string_view source, const lab::Limits& limits,
                              const std::function<void(Session&)>& prepare = nullptr);

/// The lines on standard output.
std::vector<std::string> outputOf(const lab::Transcript& run);

/// The run without its variant's name, and without the notes of an error, which can give a rule away.
Observation observationOf(std::string label, const lab::Transcript& run);

/// As `observationOf`, and the message tells nothing of the script of a model in Lox.
Observation secretObservationOf(std::string label, const lab::Transcript& run);
Observation observeSecret(const Variant& variant, std::string_view source, const lab::Limits& limits);

/// The message, if the run ended because a hook of the pack's model went wrong or past a limit. An `error`
/// with which a hook refuses the program is no fault.
std::optional<std::string> faultOfModelIn(const lab::Transcript& run);

/// Whether both print the same lines and end in the same way. The wording of an error does not count.
inline bool doSame(const Observation& one, const Observation& other) {
  return one.output == other.output && one.ending == other.ending;
}

/// The output, and then a line for any error or limit.
std::vector<std::string> linesOf(const Observation& observation);

/// Each of the lines and a newline. Only the first few, if there are many.
std::string listingOf(const std::vector<std::string>& lines);
std::string listingOf(const Observation& observation);

/// The line of the first token, or nothing if there are only comments.
std::optional<std::uint32_t> firstLineOfCode(std::string_view text);

/// Why the text is no program under any variant: it has no code, or bad syntax.
std::optional<Remark> whyNoProgram(std::string_view text, bool mayImport = false);

}  // namespace paralox::course
