#include "paralox/tools/course/check/probes.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>

#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/course/pack/comments.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

bool isStopped(const Observation& observation) { return observation.ending == Observation::Ending::Stopped; }

}  // namespace

std::vector<std::string> programsIn(std::string_view text) {
  std::vector<std::string> programs;
  std::string code;
  std::size_t start = 0;
  const auto finish = [&] {
    if (programs.size() <= kMostProbes && firstLineOfCode(code))
      programs.push_back(std::string(start, '\n') + code);
    code.clear();
  };
  std::size_t number = 0;
  for (const std::string_view line : lab::splitLines(text)) {
    ++number;
    if (commentIn(line).value_or("").starts_with("---")) {
      finish();
      start = number;
    } else {
      code.append(line).append("\n");
    }
  }
  finish();
  return programs;
}

bool Probing::separates(std::size_t first, std::size_t second) const {
  return ranges::any_of(probes, [&](const Probe& probe) {
    const Observation& one = probe.observations[first];
    const Observation& other = probe.observations[second];
    return !isStopped(one) && !isStopped(other) && !doSame(one, other);
  });
}

std::optional<Remark> Probing::nearMiss(std::size_t first, std::size_t second) const {
  for (const Probe& probe : probes) {
    const Observation& one = probe.observations[first];
    const Observation& other = probe.observations[second];
    const std::string program = fmt::format("The program on line {}", probe.line);
    if (isStopped(one) || isStopped(other))
      return Remark{program + " runs into a limit, so it shows nothing.", "", probe.line};
    if (one.message != other.message)
      return Remark{program + " fails under both, and the wording of an error does not count.", "",
                    probe.line};
  }
  return std::nullopt;
}

Probing runProbes(const Exercise& exercise, const std::string& text) {
  const std::vector<std::string> programs = programsIn(text);
  if (programs.size() > kMostProbes)
    return {{}, Remark{fmt::format("The file has more than {} programs. Keep the best.", kMostProbes)}};

  Probing probing;
  for (const std::string& program : programs) {
    Probe probe{*firstLineOfCode(program), {}};
    for (const Variant& variant : exercise.variants) {
      const lab::Transcript run = runRepeatably(variant, program, exercise.limits);
      if (run.outcome.exitRequest) {
        return {{},
                Remark{fmt::format("The program on line {} calls exit, which no answer may do.", probe.line),
                       "", probe.line}};
      }
      probe.observations.push_back(
          secretObservationOf(fmt::format("L{}", probe.observations.size() + 1), run));
    }
    probing.probes.push_back(std::move(probe));
  }
  return probing;
}

}  // namespace paralox::course
