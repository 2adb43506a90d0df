// Blame answers two questions about a pair of results, each by running the program again. Where do the runs
// part? That takes observed runs (parting.hpp). Which rules decide? That takes runs with rules changed
// (remedy.hpp). This file picks the pairs, and puts the two answers together.

#include "paralox/tools/lab/blame/blame.hpp"

#include <algorithm>
#include <memory>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <range/v3/algorithm/mismatch.hpp>
#include <range/v3/algorithm/transform.hpp>

#include "paralox/tools/lab/blame/event_record.hpp"
#include "paralox/tools/lab/blame/parting.hpp"
#include "paralox/tools/lab/blame/route.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/trace/event_text.hpp"

namespace paralox::lab {
namespace {

using Cause = Remedy::Cause;
using Group = std::vector<std::size_t>;
using Pair = std::array<std::size_t, 2>;

constexpr std::size_t kMostResultsFullyPaired = 4;
constexpr std::size_t kLongestErrorKept = 4000;
/// Details are not kept, but one statement can make any number of closures, and observing each takes time.
constexpr std::size_t kMostDetails = 20 * kMostEventsFollowed;

/// The events of a run until it has printed `prints` times.
class Recording final : public Observer {
 public:
  Recording(const Experiment& experiment, const Variant& variant, std::size_t prints) : prints_(prints) {
    experiment.observe(variant, prints, *this, [this] {
      eventsAtPrint_.push_back(record_.events().size());
      route_.addPrint();
    });
  }

  void observe(const Event& event) override {
    if (event.isDetail() ? ++details_ > kMostDetails : record_.events().size() == kMostEventsFollowed) {
      isFull_ = true;
      throw Halt(HaltCause::Host, "Enough has been observed.");
    }
    route_.add(event);
    Event* kept = record_.add(event);
    if (kept == nullptr) return;
    std::optional<std::string>& error = kept->error;
    // A message can be as long as any string of the program's. Swapping it out frees its memory.
    if (error && error->size() > kLongestErrorKept)
      shortened(visible(error->substr(0, kLongestErrorKept)), kLongestErrorKept / 4).swap(*error);
  }

  /// Whether the run was followed as far as that item of its answer, or as far as it can be.
  [[nodiscard]] bool reaches(std::size_t item) const {
    return item < prints_ || eventsAtPrint_.size() < prints_;
  }

  /// Up to that item of the answer.
  [[nodiscard]] EventLog logTo(std::size_t item) const {
    const std::span events(record_.events());
    const std::size_t seen = eventsAtPrint_.size();
    const std::size_t before = std::min(item, seen);
    return {.events = events.first(item < seen ? eventsAtPrint_[item] : events.size()),
            .agreed = before > 0 ? eventsAtPrint_[before - 1] : 0,
            .isCut = item >= seen && isFull_};
  }

  [[nodiscard]] const Route& route() const { return route_; }

 private:
  std::size_t prints_;
  Route route_;
  EventRecord record_{kMostEventsFollowed};
  std::size_t details_ = 0;
  bool isFull_ = false;
  std::vector<std::size_t> eventsAtPrint_;
};

/// What a run did, with those of its reasons that the other run did not have. If the blame lies with rules,
/// other rules are beside the point.
std::string sentenceFor(const Event* event, const Event* other, const Remedy& remedy,
                        const SourceText& source) {
  if (event == nullptr) return "It went on without that.";
  std::vector<const Event*> others;
  if (other != nullptr && other->kind == event->kind) others.push_back(other);
  std::vector<std::string> reasons;
  for (const Event::Reason& reason : event->reasoning.reasons) {
    if (remedy.cause == Cause::Rules && ranges::count(remedy.changes, reason.rule, &RuleChange::rule) == 0)
      continue;
    if (other == nullptr || ranges::count(other->reasoning.reasons, reason) == 0)
      reasons.push_back(reason.text);
  }
  std::string text = "“" + describeOperation(*event) + "” " + describeOutcome(*event, others, source);
  if (!reasons.empty()) text += (text.ends_with('.') ? " That is because " : ", because ") + listed(reasons);
  return text.ends_with('.') ? text : text + ".";
}

/// What a run did after a statement in which no event shows the difference.
std::string sequelOf(const Transcript& run, std::size_t item) {
  if (item < run.printed.size()) return "It went on to print “" + run.printed[item].text + "”.";
  return run.outcome.failure ? "It went on to fail: " + run.outcome.failure->message
                             : "It printed nothing more.";
}

/// The first compile error that they don't share.
Parting partingAtCompileTime(const Outcome& first, const Outcome& second) {
  const auto [left, right] = ranges::mismatch(first.diagnostics, second.diagnostics,
                                              [](const Diagnostic& one, const Diagnostic& other) {
                                                return one.span == other.span && one.message == other.message;
                                              });
  const std::array errors = {left != first.diagnostics.end() ? &*left : nullptr,
                             right != second.diagnostics.end() ? &*right : nullptr};
  Parting parting{UINT32_MAX, {}};
  for (const Diagnostic* error : errors) {
    if (error == nullptr || error->span.line >= parting.line) continue;
    parting.line = error->span.line;
    parting.file = error->span.file;
  }
  for (std::size_t side = 0; side < errors.size(); ++side) {
    const Diagnostic* error = errors[side];
    parting.sentences[side] = error != nullptr && error->span.place() == parting.span().place()
                                  ? "The compiler refused the line" + error->where + ": " + error->message
                                  : "The compiler accepted the line.";
  }
  return parting;
}

/// How many settings separate two variants. A rule that only one has counts double unless it has its default.
std::size_t distance(const Variant& one, const Variant& other) {
  // Any two variants of one model are nearer than those of two.
  std::size_t count = one.model == other.model ? 0 : SIZE_MAX / 2;
  for (const auto& [own, foreign] : {std::pair(&one, &other), std::pair(&other, &one)}) {
    for (const Rule& rule : own->model->rules) {
      const auto shared = foreign->settings.find(rule.name);
      const std::string& usual =
          shared != foreign->settings.end() ? shared->second : rule.choices.front().name;
      if (own->settings.at(rule.name) != usual) count += shared != foreign->settings.end() ? 1 : 2;
    }
  }
  return count;
}

class Inquiry {
 public:
  Inquiry(const Catalog& catalog, const std::vector<Variant>& variants, const std::vector<Transcript>& runs,
          const Experiment& experiment)
      : variants_(variants),
        runs_(runs),
        experiment_(experiment),
        answers_(answersOf(runs)),
        search_(catalog, experiment, answers_),
        recordings_(runs.size()) {}

  /// The runs to set against each other.
  [[nodiscard]] std::vector<Pair> pairs(bool everyPair) const {
    const std::vector<Group> groups = results();
    std::vector<Pair> found;
    Group earlier;
    for (std::size_t index = 0; index < groups.size(); ++index) {
      if (everyPair || groups.size() <= kMostResultsFullyPaired) {
        for (std::size_t other = index + 1; other < groups.size(); ++other) {
          found.push_back(nearest(groups[index], groups[other]));
        }
      } else if (index > 0) {
        found.push_back(nearest(earlier, groups[index]));
      }
      earlier.insert(earlier.end(), groups[index].begin(), groups[index].end());
    }
    return found;
  }

  Blame explain(const Pair& pair, bool findPartings) {
    const auto [first, second] = pair;
    Blame blame{{runs_[first].variant, runs_[second].variant}, {}, false, {}};
    const std::size_t difference = firstDifference(answers_[first], answers_[second]).value_or(0);
    const auto rerun = [&](std::size_t side, const Limits& limits) {
      return Experiment{experiment_.source, limits, experiment_.input}.rerun(variants_[pair[side]],
                                                                             difference + 1, UINT64_MAX);
    };
    if (isOnlyCutShort({&answers_[first], &answers_[second]}, difference, experiment_.limits, rerun)) {
      blame.remedy.cause = Cause::Limit;
      return blame;
    }
    blame.remedy = search_.reconcile(
        {{{variants_[first], answers_[first]}, {variants_[second], answers_[second]}}}, difference);
    if (findPartings) addPartings(pair, difference, blame);
    return blame;
  }

 private:
  static std::vector<Answer> answersOf(const std::vector<Transcript>& runs) {
    std::vector<Answer> answers(runs.size());
    ranges::transform(runs, answers.begin(), answerOf);
    return answers;
  }

  [[nodiscard]] std::vector<Group> results() const {
    std::vector<Group> groups;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
      auto group = ranges::find_if(groups, [&](const Group& members) {
        return !firstDifference(answers_[run], answers_[members.front()]);
      });
      if (group == groups.end()) group = groups.emplace(group);
      group->push_back(run);
    }
    return groups;
  }

  [[nodiscard]] Pair nearest(const Group& ones, const Group& others) const {
    Pair best = {ones.front(), others.front()};
    for (const std::size_t one : ones) {
      for (const std::size_t other : others) {
        if (distance(variants_[one], variants_[other]) < distance(variants_[best[0]], variants_[best[1]])) {
          best = {one, other};
        }
      }
    }
    return best;
  }

  void addPartings(const Pair& pair, std::size_t difference, Blame& blame) {
    const Outcome& first = runs_[pair[0]].outcome;
    const Outcome& second = runs_[pair[1]].outcome;
    if (!first.diagnostics.empty() || !second.diagnostics.empty()) {
      blame.partings = {partingAtCompileTime(first, second)};
      return;
    }
    // Only two recordings are kept at a time, as each may be large.
    for (std::size_t run = 0; run < recordings_.size(); ++run) {
      if (run != pair[0] && run != pair[1]) recordings_[run].reset();
    }
    const std::array logs = {logOf(pair[0], difference), logOf(pair[1], difference)};
    const SourceText source(experiment_.source);
    for (const auto& [one, other] : findParting(logs[0], logs[1])) {
      const Span& span = (one != nullptr ? one : other)->span;
      blame.partings.push_back(
          {span.line,
           {sentenceFor(one, other, blame.remedy, source), sentenceFor(other, one, blame.remedy, source)},
           span.file});
    }
    blame.isBeyondReach =
        blame.partings.empty() ? logs[0].isCut || logs[1].isCut : logs[0].isCut && logs[1].isCut;
    if (!blame.partings.empty() || blame.isBeyondReach || blame.remedy.cause != Cause::Rules) return;
    if (const auto fork = recordings_[pair[0]]->route().fork(recordings_[pair[1]]->route(), difference)) {
      blame.partings.push_back({fork->line,
                                {sequelOf(runs_[pair[0]], difference), sequelOf(runs_[pair[1]], difference)},
                                fork->file});
    }
  }

  EventLog logOf(std::size_t run, std::size_t difference) {
    std::unique_ptr<Recording>& recording = recordings_[run];
    if (!recording || !recording->reaches(difference)) {
      recording = std::make_unique<Recording>(experiment_, variants_[run], difference + 1);
    }
    return recording->logTo(difference);
  }

  const std::vector<Variant>& variants_;
  const std::vector<Transcript>& runs_;
  const Experiment& experiment_;
  std::vector<Answer> answers_;
  RemedySearch search_;
  std::vector<std::unique_ptr<Recording>> recordings_;
};

}  // namespace

std::vector<Blame> blameAll(const Catalog& catalog, const std::vector<Variant>& variants,
                            const std::vector<Transcript>& runs, const Experiment& experiment,
                            const BlameOptions& options) {
  Inquiry inquiry(catalog, variants, runs, experiment);
  const std::vector<Pair> pairs = inquiry.pairs(options.everyPair);
  std::vector<Blame> blames;
  blames.reserve(pairs.size());
  for (const Pair& pair : pairs) blames.push_back(inquiry.explain(pair, options.findPartings));
  return blames;
}

std::optional<Blame> blame(const Catalog& catalog, const Variant& first, const Variant& second,
                           const Experiment& experiment) {
  const std::vector<Variant> variants = {first, second};
  const std::vector<Transcript> runs =
      recordAll(variants, experiment.source, experiment.limits, experiment.input);
  std::vector<Blame> blames = blameAll(catalog, variants, runs, experiment);
  if (blames.empty()) return std::nullopt;
  return std::move(blames.front());
}

}  // namespace paralox::lab
