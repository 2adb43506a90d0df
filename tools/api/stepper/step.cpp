#include "paralox/tools/api/stepper/step.hpp"

#include <algorithm>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/find_if.hpp>

#include "paralox/tools/api/compare.hpp"
#include "paralox/tools/lab/graph/diagram.hpp"
#include "paralox/tools/lab/graph/snapshot_trimming.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/trace/event_text.hpp"

namespace paralox::api {
namespace {

using Node = Snapshot::Node;

constexpr Snapshot::Limits kDiagramSize = {.nodes = 20, .slots = 10};
constexpr std::size_t kPrintsShown = 6;

std::vector<page::Frame> framesOf(const Snapshot& snapshot) {
  const auto shownVariable = [](const Snapshot::Slot& slot) {
    return page::Variable{slot.label, lab::visible(slot.text)};
  };
  std::vector<page::Frame> frames;
  for (const Node& node : snapshot.nodes) {
    if (node.kind != Node::Kind::Frame) continue;
    frames.push_back({node.title, node.line, arrayOf(node.slots, shownVariable)});
  }
  return frames;
}

/// Where a search shows in the diagram: the holder's box, or for the top level that of its generic function.
/// That box lists the methods of classes too, so a miss at the top level is no miss in it.
std::optional<std::size_t> boxOf(const Snapshot& snapshot, const Event& event, const Event::Search& search) {
  const std::string name = search.sought.ends_with(" init") ? "init" : event.name;
  const bool isScope = search.holder == "the top level" && search.found;
  const std::string& title = search.holder == "the new object" && event.callee && event.callee->self
                                 ? *event.callee->self
                                 : search.holder;
  std::optional<std::size_t> found;
  for (std::size_t index = 0; index < snapshot.nodes.size(); ++index) {
    const Node& node = snapshot.nodes[index];
    const bool isHolder = node.kind == Node::Kind::Object || node.kind == Node::Kind::Class;
    if (isScope ? node.kind != Node::Kind::Generic || node.title != name : !isHolder || node.title != title)
      continue;
    if (found) return std::nullopt;  // Two boxes have that title, and to mark the wrong one would mislead.
    found = index;
  }
  return found;
}

/// The box of a generic function, and the row in it, of the method that a dispatch chose.
std::optional<page::Winner> winnerOf(const Snapshot& snapshot, const Event& event) {
  const auto chosen = ranges::find_if(event.reasoning.candidates, &Event::Candidate::chosen);
  if (chosen == event.reasoning.candidates.end()) return std::nullopt;
  for (std::size_t index = 0; index < snapshot.nodes.size(); ++index) {
    if (snapshot.nodes[index].kind != Node::Kind::Generic) continue;
    for (const Snapshot::Slot& slot : snapshot.nodes[index].slots) {
      if (slot.label + ", " + slot.text == chosen->method) return page::Winner{index, slot.label};
    }
  }
  return std::nullopt;
}

page::Reasoning reasoningOf(const Variant& variant, const Snapshot& snapshot, const Event& event) {
  const auto shownSearch = [&](const Event::Search& search) {
    return page::Search{lab::visible(search.holder), lab::visible(search.sought), search.found,
                        boxOf(snapshot, event, search)};
  };
  const auto shownCandidate = [](const Event::Candidate& candidate) {
    return page::Candidate{candidate.method, candidate.chosen, candidate.verdict};
  };
  const auto shownReason = [&](const Event::Reason& reason) {
    const auto setting = variant.settings.find(reason.rule);
    return page::Reason{setting != variant.settings.end() ? reason.rule + "=" + setting->second : reason.rule,
                        lab::visible(reason.text)};
  };
  return {.searches = arrayOf(event.reasoning.searches, shownSearch),
          .candidates = arrayOf(event.reasoning.candidates, shownCandidate),
          .winner = winnerOf(snapshot, event),
          .reasons = arrayOf(event.reasoning.reasons, shownReason)};
}

page::Deed deedOf(const Trail& trail, std::size_t moment) {
  if (const Event* event = trail.eventAt(moment)) {
    if (event->kind == Event::Kind::Statement) return {page::DeedKind::Statement};
    return {.kind = page::DeedKind::Operation,
            .operation = lab::visible(lab::describeOperation(*event)),
            .outcome = lab::visible(lab::describeOutcome(*event)),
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
      .deed = isWaiting ? page::Deed{page::DeedKind::Waiting} : deedOf(trail, moment),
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
