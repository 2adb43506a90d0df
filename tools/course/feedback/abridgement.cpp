#include "paralox/tools/course/feedback/abridgement.hpp"

#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

constexpr std::size_t kMostSentenceBytes = 1000;
constexpr std::size_t kMostListingBytes = 4000;
constexpr std::size_t kMostOutputLines = 30;

bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

void cutText(std::string& text, std::size_t most, std::string_view ending) {
  if (text.size() <= most) return;
  while (most > 0 && continuesCharacter(text[most])) --most;
  text = text.substr(0, most).append(ending);
}

void cutRemarks(std::vector<Remark>& remarks) {
  for (Remark& remark : remarks) {
    cutText(remark.text, kMostSentenceBytes, "…");
    cutText(remark.listing, kMostListingBytes, "…\n");
  }
}

void cutObservation(Observation& observation) {
  cutText(observation.message, kMostSentenceBytes, "…");
  std::vector<std::string>& lines = observation.output;
  if (lines.size() <= kMostOutputLines + 1) return;
  std::string rest = "… " + lab::counted(lines.size() - kMostOutputLines, "more line");
  lines = std::vector(lines.begin(), lines.begin() + kMostOutputLines);
  lines.push_back(std::move(rest));
}

}  // namespace

void abridge(Feedback& feedback) {
  cutRemarks(feedback.remarks);
  for (Check& check : feedback.checks) cutRemarks(check.remarks);
  for (Probe& probe : feedback.probes) {
    for (Observation& observation : probe.observations) cutObservation(observation);
  }
}

}  // namespace paralox::course
