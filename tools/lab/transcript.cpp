#include "paralox/tools/lab/transcript.hpp"

#include <utility>

#include "paralox/tools/lab/text.hpp"

namespace paralox::lab {

void Recorder::begin(SharedInput& input) {
  input_ = &input;
  inputPosition_ = 0;
  bytes_ = 0;
}

std::vector<Printed> Recorder::finish() {
  input_ = nullptr;
  return std::exchange(printed_, {});
}

void Recorder::print(std::string_view text, std::uint32_t line) { keep(text, line, Stream::Output); }

void Recorder::printError(std::string_view text, std::uint32_t line) { keep(text, line, Stream::Error); }

std::optional<std::string> Recorder::readLine() { return input_->readLine(inputPosition_); }

void Recorder::keep(std::string_view text, std::uint32_t line, Stream stream) {
  bytes_ += text.size() + 1;
  if (maxOutput_ != 0 && bytes_ > maxOutput_) {
    throw Halt(HaltCause::Host,
               "Output limit of " + sizeText(maxOutput_) + " reached. Raise it with --max-output.");
  }
  printed_.push_back({std::string(text), line, stream});
}

Transcript record(const Variant& variant, std::string_view source, const Limits& limits, SharedInput& input) {
  Recorder recorder(limits.maxOutput);
  recorder.begin(input);
  Outcome outcome = Session(variant.semantics(), recorder, limits.run).run(source);
  return {variant.spec, recorder.finish(), std::move(outcome)};
}

}  // namespace paralox::lab
