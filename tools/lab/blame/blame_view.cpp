#include "paralox/tools/lab/blame/blame_view.hpp"

#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

using Cause = Remedy::Cause;

constexpr std::size_t kLongestCode = 120;
constexpr std::size_t kLongestSentence = 600;

std::string settingsOn(std::size_t side, const Remedy& remedy) {
  std::vector<std::string> settings;
  for (const RuleChange& change : remedy.changes) {
    if (change.side == side) settings.push_back(change.rule + "=" + change.to);
  }
  return listed(settings);
}

std::string effectOfChanges(const Blame& blame) {
  const Remedy& remedy = blame.remedy;
  const std::size_t side = remedy.changes.front().side;
  const std::string& changed = blame.variants[side];
  const std::string& other = blame.variants[1 - side];
  if (remedy.changes.back().side != side) {
    return "they agree if " + changed + " has " + settingsOn(side, remedy) + " and " + other + " has " +
           settingsOn(1 - side, remedy) + ".";
  }
  return "with " + settingsOn(side, remedy) + ", " + changed +
         (remedy.isFirstOnly ? " agrees with " + other + " at this first difference."
                             : " gives the same answer as " + other + ".");
}

std::string describeChanges(const Blame& blame) {
  std::vector<std::string> rules;
  rules.reserve(blame.remedy.changes.size());
  for (const RuleChange& change : blame.remedy.changes) rules.push_back("'" + change.rule + "'");
  return (rules.size() == 1 ? "The rule " + rules.front() + " decides: "
                            : "The rules " + listed(rules) + " decide: ") +
         effectOfChanges(blame);
}

}  // namespace

std::string describeRemedy(const Blame& blame) {
  const bool hasChanges = !blame.remedy.changes.empty();
  switch (blame.remedy.cause) {
    case Cause::Rules:
      return describeChanges(blame) +
             (blame.remedy.isSmallest ? ""
                                      : " Fewer changes may do; the program runs too long to try them all.");
    case Cause::Model:
      return hasChanges ? describeChanges(blame) + " The rest is the model itself."
                        : "It is the model itself: no change of rules turns one answer into the other.";
    case Cause::Chance: return "They are one variant, so its model answers differently from run to run.";
    case Cause::Limit: return "They agree as far as both ran. A limit cut them off at different points.";
    case Cause::Unknown: break;
  }
  return (hasChanges ? describeChanges(blame) + " " : "") +
         "The program runs too long to try every change of rules, and none of those tried is enough.";
}

std::vector<Finding> findingsOf(const Blame& blame, const SourceText& source) {
  std::vector<Finding> findings;
  for (const Parting& parting : blame.partings) {
    const std::string opening = findings.empty() ? "They part on " : "It takes effect on ";
    findings.push_back({opening + visible(parting.span().shortPlace()) + ":",
                        shortened(source.shownCode(parting.span()), kLongestCode)});
    for (const std::string& sentence : parting.sentences)
      findings.back().deeds.push_back(shortened(visible(sentence), kLongestSentence));
  }

  const std::string reach =
      "the first " + grouped(kMostEventsFollowed) + " operations, which are all that is followed.";
  const Cause cause = blame.remedy.cause;
  if (blame.isBeyondReach) {
    findings.push_back({findings.empty() ? "They part beyond " + reach
                                         : "That may be harmless: the answers differ only beyond " + reach});
  } else if (findings.empty() && cause != Cause::Chance && cause != Cause::Limit) {
    findings.push_back({"No look-up or binding differs before the answers do."});
  }
  return findings;
}

void addBlame(Document& document, const Blame& blame, const SourceText& source) {
  auto& blocks = document.blocks;
  const std::array names = {visible(blame.variants[0]), visible(blame.variants[1])};
  blocks.emplace_back(Document::Heading{3, "Why " + names[0] + " and " + names[1] + " differ"});
  for (const Finding& finding : findingsOf(blame, source)) {
    blocks.emplace_back(Document::Paragraph{finding.text, Tone::Plain, finding.code});
    if (finding.deeds.empty()) continue;
    Document::Definitions deeds;
    for (std::size_t side = 0; side < names.size(); ++side)
      deeds.items.emplace_back(names[side], finding.deeds[side]);
    blocks.emplace_back(std::move(deeds));
  }
  blocks.emplace_back(Document::Paragraph{visible(describeRemedy(blame)), Tone::Notable});
}

}  // namespace paralox::lab
