#include "paralox/tools/course/feedback/feedback_json.hpp"

#include <array>

namespace paralox::course {
namespace {

using lab::Json;

Json remarksJson(const std::vector<Remark>& remarks) {
  Json list = Json::array();
  for (const Remark& remark : remarks)
    list.push_back({{"text", remark.text}, {"listing", remark.listing}, {"line", remark.line}});
  return list;
}

Json probeJson(const Probe& probe) {
  constexpr std::array kEndings = {"finished", "failed", "stopped"};
  Json observations = Json::array();
  for (const Observation& observation : probe.observations) {
    observations.push_back({{"label", observation.label},
                            {"output", observation.output},
                            {"ending", kEndings.at(static_cast<std::size_t>(observation.ending))},
                            {"message", observation.message}});
  }
  return {{"line", probe.line}, {"sightings", std::move(observations)}};
}

}  // namespace

Json jsonOf(const Feedback& feedback) {
  Json probes = Json::array();
  for (const Probe& probe : feedback.probes) probes.push_back(probeJson(probe));
  Json checks = Json::array();
  for (const Check& check : feedback.checks) {
    checks.push_back({{"name", check.name},
                      {"passed", check.passed},
                      {"hidden", check.hidden},
                      {"remarks", remarksJson(check.remarks)}});
  }
  return {{"exercise", feedback.exercise}, {"passed", feedback.passed},
          {"score", feedback.score},       {"points", feedback.points},
          {"summary", feedback.summary},   {"remarks", remarksJson(feedback.remarks)},
          {"probes", std::move(probes)},   {"checks", std::move(checks)}};
}

std::string renderFeedbackJson(const Feedback& feedback) { return lab::jsonText(jsonOf(feedback)); }

}  // namespace paralox::course
