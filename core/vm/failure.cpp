#include "paralox/core/vm/failure.hpp"

#include <fmt/format.h>

#include "paralox/core/vm/machine.hpp"

namespace paralox {
namespace {

constexpr std::size_t kInnerFrames = 12;
constexpr std::size_t kOuterFrames = 6;

}  // namespace

std::string Failure::text() const {
  std::string out = message + '\n';
  for (std::size_t i = 0; i < trace.size(); ++i) {
    if (omitted > 0 && i == gapAt) out += fmt::format("... {} more calls ...\n", omitted);
    out += fmt::format("[line {}] in {}\n", trace[i].span.line, trace[i].function);
  }
  for (const std::string& note : notes) out += "note: " + note + '\n';
  return out;
}

Failure describeFailure(const Machine& machine, std::string message) {
  std::vector<Frame> frames = visibleFrames(machine);
  Failure failure{.message = std::move(message)};
  if (frames.size() > kInnerFrames + kOuterFrames + 1) {
    failure.gapAt = kInnerFrames;
    failure.omitted = frames.size() - kInnerFrames - kOuterFrames;
    frames.erase(frames.begin() + kInnerFrames, frames.end() - kOuterFrames);
  }
  for (const Frame& frame : frames) failure.trace.push_back({frame.span(), frame.title()});
  return failure;
}

}  // namespace paralox
