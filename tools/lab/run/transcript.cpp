#include "paralox/tools/lab/run/transcript.hpp"

#include <utility>

#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {

std::vector<OutputLine> outputLinesOf(const Transcript& run) {
  std::vector<OutputLine> lines;
  for (const Printed& printed : run.printed) {
    if (printed.stream != Stream::Output) continue;
    for (const std::string_view text : splitLines(printed.text)) lines.push_back({text, printed.line});
  }
  return lines;
}

void Recorder::begin(SharedInput& input) {
  input_ = &input;
  inputPosition_ = 0;
  bytes_ = 0;
}

std::vector<Printed> Recorder::finish() {
  input_ = nullptr;
  return std::exchange(printed_, {});
}

Transcript Recorder::finish(std::string variant, Outcome outcome, Costs costs) {
  try {
    if (outcome.value) count(*outcome.value);
    if (outcome.failure && !isCutOff(outcome)) count(outcome.failure->message);
  } catch (const Halt& limit) {
    Failure cut{.message = limit.what(), .halt = limit.cause};
    if (outcome.failure && !outcome.failure->trace.empty()) cut.trace = {outcome.failure->trace.front()};
    outcome = {};
    outcome.failure = std::move(cut);
  }
  return {std::move(variant), finish(), std::move(outcome), std::move(costs)};
}

void Recorder::print(std::string_view text, std::uint32_t line) { keep(text, line, Stream::Output); }

void Recorder::printError(std::string_view text, std::uint32_t line) { keep(text, line, Stream::Error); }

void Recorder::survived(const Failure& failure) {
  keep(failure.message, failure.trace.empty() ? 0 : failure.trace.back().span.mainLine(), Stream::Error,
       std::make_shared<const Failure>(failure));
}

std::optional<std::string> Recorder::readLine() { return input_->readLine(inputPosition_); }

void Recorder::count(std::string_view text) {
  bytes_ += text.size() + 1;
  if (maxOutput_ != 0 && bytes_ > maxOutput_)
    throw Halt(HaltCause::Output, "Output limit of " + sizeText(maxOutput_) + " reached.");
}

void Recorder::keep(std::string_view text, std::uint32_t line, Stream stream,
                    std::shared_ptr<const Failure> failure) {
  count(text);
  printed_.push_back({std::string(text), line, stream, std::move(failure)});
  if (onPrint_) onPrint_(printed_.size());
}

Transcript record(const Variant& variant, std::string_view source, const Limits& limits, SharedInput& input,
                  const PrintHook& onPrint) {
  Recorder recorder(limits.maxOutput, onPrint);
  recorder.begin(input);
  Session session(variant.semantics(), recorder, limits.run);
  Outcome outcome = session.run(source);
  return recorder.finish(variant.spec, std::move(outcome), session.costs());
}

Transcript recordOutput(const Variant& variant, std::string_view source, const Limits& limits) {
  struct OutputOnly final : Host {
    explicit OutputOnly(std::size_t maxOutput) : recorder(maxOutput) {}
    void print(std::string_view text, std::uint32_t line) override { recorder.print(text, line); }
    void printError(std::string_view /*text*/, std::uint32_t /*line*/) override {}
    std::optional<std::string> readLine() override { return std::nullopt; }
    double now() override { return recorder.now(); }
    Recorder recorder;
  } host(limits.maxOutput);
  Session session(variant.semantics(), host, limits.run);
  Outcome outcome = session.run(source);
  return host.recorder.finish(variant.spec, std::move(outcome), session.costs());
}

std::vector<Transcript> recordAll(const std::vector<Variant>& variants, std::string_view source,
                                  const Limits& limits, SharedInput& input) {
  std::vector<Transcript> transcripts;
  transcripts.reserve(variants.size());
  for (const Variant& variant : variants) transcripts.push_back(record(variant, source, limits, input));
  return transcripts;
}

}  // namespace paralox::lab
