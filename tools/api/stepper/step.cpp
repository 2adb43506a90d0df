#include "paralox/tools/api/stepper/step.hpp"

#include <algorithm>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/find_if.hpp>

#include "paralox/tools/api/compare.hpp"
#include "paralox/tools/lab/graph/diagram.hpp"
#include "paralox/tools/lab/graph/snapshot_text.hpp"
#include "paralox/tools/lab/graph/snapshot_trimming.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/trace/event_text.hpp"

namespace paralox::api {
namespace {

using Node = Snapshot::Node;

constexpr Snapshot::Limits kDiagramSize = {.nodes = 20, .slots = 10};
constexpr std::size_t kPrintsShown = 6;

std::vector<page::Frame> framesOf(const Snapshot& snapshot) {
  std::vector<page::Frame> frames;
  for (const Node& node : snapshot.nodes) {
    if (node.kind != Node::Kind::Frame) continue;
    const auto shownVariable = [&](const Snapshot::Slot& slot) {
      return page::Variable{lab::describeLabel(node, slot), lab::visible(lab::describeContent(slot))};
    };
    frames.push_back({lab::describeTitle(node), node.span.line, arrayOf(node.slots, shownVariable)});
  }
  return frames;
}

/// Where a search shows in the diagram: the holder's box, or for the top level that of its generic function.
/// That box lists the methods of classes too, so a miss at the top level is no miss in it.
std::optional<std::size_t> boxOf(const Snapshot& snapshot, const Event& event, const Event::Search& search) {
  using Place = Event::Search::Place;
  if (search.place == Place::LocalScope || (search.place == Place::TopLevel && !search.found))
    return std::nullopt;
  const ValueInfo::Id id =
      search.place == Place::NewObject && event.target ? event.target->id : search.holder.id;
  // A bound method or a shared variable has the identity of what it wraps, but is not that thing's box.
  const auto box = ranges::find_if(snapshot.nodes, [&](const Node& node) {
    return id != 0 && node.value.id == id &&
           (node.kind == Node::Kind::Object || node.kind == Node::Kind::Class ||
            node.kind == Node::Kind::Generic);
  });
  return box != snapshot.nodes.end() ? std::optional<std::size_t>(box - snapshot.nodes.begin())
                                     : std::nullopt;
}

bool isChosen(const Event::Candidate& candidate) {
  return candidate.standing == Event::Candidate::Standing::Chosen;
}

/// The box of a generic function, and the row in it, of the method that a dispatch chose.
std::optional<page::Winner> winnerOf(const Snapshot& snapshot, const Event& event) {
  const auto chosen = ranges::find_if(event.reasoning.candidates, isChosen);
  if (chosen == event.reasoning.candidates.end()) return std::nullopt;
  for (std::size_t box = 0; box < snapshot.nodes.size(); ++box) {
    if (snapshot.nodes[box].kind != Node::Kind::Generic) continue;
    std::size_t row = 0;
    for (const Snapshot::Slot& slot : snapshot.nodes[box].slots) {
      if (slot.node) continue;  // It is drawn as an arrow.
      if (slot.value.id == chosen->method.id) return page::Winner{box, row};
      ++row;
    }
  }
  return std::nullopt;
}

page::Reasoning reasoningOf(const Variant& variant, const Snapshot& snapshot, const Event& event) {
  const auto shownSearch = [&](const Event::Search* search) {
    return page::Search{lab::visible(lab::describeHolder(*search)),
                        lab::visible(lab::describeSought(*search, event)), search->found,
                        boxOf(snapshot, event, *search)};
  };
  const auto shownCandidate = [](const Event::Candidate& candidate) {
    return page::Candidate{lab::describeMethod(candidate), isChosen(candidate), candidate.verdict};
  };
  const auto shownReason = [&](const Event::Reason& reason) {
    const auto setting = variant.settings.find(reason.rule);
    return page::Reason{setting != variant.settings.end() ? reason.rule + "=" + setting->second : reason.rule,
                        lab::visible(reason.text)};
  };
  return {.searches = arrayOf(lab::searchesShown(event), shownSearch),
          .candidates = arrayOf(event.reasoning.candidates, shownCandidate),
          .winner = winnerOf(snapshot, event),
          .reasons = arrayOf(event.reasoning.reasons, shownReason)};
}

/// The outcome of an operation, worded so that it reads differently from any other at the step that differs.
std::string outcomeOf(const Walk& walk, std::size_t step, const Event& event) {
  std::vector<const Event*> others;
  for (std::size_t run = 0; run < walk.trails().size(); ++run) {
    const std::optional<std::size_t> moment = walk.steps()[step].moments[run];
    const Event* other = moment ? walk.trails()[run].eventAt(*moment) : nullptr;
    if (other != nullptr && other->span == event.span) others.push_back(other);
  }
  return lab::describeOutcome(event, others, lab::SourceText(walk.setup().source));
}

page::Deed deedOf(const Walk& walk, std::size_t step, const Trail& trail, std::size_t moment) {
  if (const Event* event = trail.eventAt(moment)) {
    if (event->kind == Event::Kind::Statement) return {page::DeedKind::Statement};
    return {.kind = page::DeedKind::Operation,
            .operation = lab::visible(lab::describeOperation(*event)),
            .outcome = lab::visible(outcomeOf(walk, step, *event)),
            .failed = event->error.has_value()};
  }
  if (trail.moments[moment].kind == Moment::Kind::Print) return {page::DeedKind::Print};
  return {.kind = page::DeedKind::End, .ending = shownCell(lab::endingOf(trail.transcript.outcome))};
}

page::View viewOf(const Walk& walk, std::size_t run, std::size_t step) {
  const Trail& trail = walk.trails()[run];
  std::optional<std::size_t> latest;
  for (std::size_t index = step + 1; index-- > 0 && !latest;) latest = walk.steps()[index].moments[run];
  std::size_t moment = latest.value_or(0);
  // A run that has done all it will do shows how it ended, while the others go on.
  bool isWaiting = !walk.steps()[step].moments[run];
  if (isWaiting && moment + 2 >= trail.moments.size()) {
    moment = trail.moments.size() - 1;
    isWaiting = false;
  }

  const Snapshot whole = walk.snapshotAt(run, moment, lab::limitsBeforeTrimming(kDiagramSize));
  lab::Scene scene;
  scene.snapshot = lab::trimSnapshot(whole, kDiagramSize);
  const bool isCut = std::exchange(scene.snapshot.isCut, false);  // The page says so in its own words.

  const std::size_t prints = trail.moments[moment].prints;
  const std::size_t skipped = prints - std::min(prints, kPrintsShown);
  const auto shownPrint = [](const lab::Printed& printed) { return shownCell(lab::cellOf(printed)); };
  const Event* event = isWaiting ? nullptr : trail.eventAt(moment);
  const Span span = trail.spanAt(moment);
  return {
      .deed = isWaiting ? page::Deed{page::DeedKind::Waiting} : deedOf(walk, step, trail, moment),
      .line = span.line,
      .range = walk.setup().rangeOf(span),
      .reasoning = reasoningOf(walk.setup().variants[run], scene.snapshot,
                               event != nullptr ? *event : Event{Event::Kind::Statement, {}}),
      .frames = framesOf(scene.snapshot),
      .dot = scene.snapshot.nodes.empty() ? "" : lab::renderDot({scene}),
      .isDiagramCut = isCut,
      .printsSkipped = skipped,
      .prints = arrayOf(std::span(trail.transcript.printed.data() + skipped, prints - skipped), shownPrint)};
}

std::size_t indexOf(const Walk& walk, const std::variant<std::uint64_t, page::Pair>& at) {
  if (const auto* index = std::get_if<std::uint64_t>(&at))
    return std::min(*index, std::uint64_t{walk.steps().size() - 1});
  const auto variantOf = [&](std::size_t side) {
    return walk.setup().columns.at(std::get<page::Pair>(at).at(side)).variant.value_or(0);
  };
  return walk.partingOf(variantOf(0), variantOf(1)).value_or(0);
}

}  // namespace

page::Step stepOf(const Walk& walk, const std::variant<std::uint64_t, page::Pair>& at) {
  const std::size_t index = indexOf(walk, at);
  std::vector<page::View> views;
  views.reserve(walk.trails().size());
  for (std::size_t run = 0; run < walk.trails().size(); ++run) views.push_back(viewOf(walk, run, index));
  return {.index = index,
          .count = walk.steps().size(),
          .differs = walk.steps()[index].differs,
          .parting = walk.firstParting(),
          .isCut = ranges::any_of(walk.trails(), &Trail::isCut),
          .views = walk.setup().byColumn(std::move(views))};
}

}  // namespace paralox::api
