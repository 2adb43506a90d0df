// Loops. A loop's first turn is peeled: compiled apart, so that what it checks and loads is known in all the
// others. The loop proper is compiled as if its body spoiled none of that. Where the back edge shows
// otherwise, the loop's summary notes it, and the whole translation starts again.

#include <algorithm>

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {
namespace {

constexpr std::size_t kLongestPeeled = 120;
constexpr std::size_t kMostPeeledNodes = 600;

}  // namespace

void Translator::guessFromFrame() {
  const Registers& live = frame_->outline.live[pc_];
  for (std::uint32_t reg = kFirstParameter; reg < at.slots.size() && insn().deopts < 2; ++reg) {
    if (!live[reg] || !job_.frame[reg].isNumber()) continue;
    Node* number = requireNumber(get(reg));
    if (sortOf(job_.frame[reg]) == kInt && insn().deopts == 0)
      at.slots[reg].value = requireWhole(number, Rep::Int, true);
  }
}

void Translator::learnThat(bool& fact) { mustRetry_ |= !std::exchange(fact, true); }

void Translator::loop(std::uint32_t start, const Loop& extent) {
  // A loop is entered at its test, which comes last.
  std::vector<Path> atStart = std::exchange(frame_->waitingAt(start), {});
  walk(start, extent.end, true);
  std::vector<Path>& waiting = frame_->waitingAt(start);
  std::move(atStart.begin(), atStart.end(), std::back_inserter(waiting));
  if (waiting.empty()) return;

  LoopSummary& summary = summaries_[frame_->key + start];
  const auto inner = frame_->outline.loops.upper_bound(start);
  const bool isInnermost = inner == frame_->outline.loops.end() || inner->first >= extent.end;
  const bool isSmall = extent.end - start <= kLongestPeeled && peeledNodes_ < kMostPeeledNodes;
  if (isInnermost && isSmall && !summary.hasCalls && !summary.isTooLargeToPeel) {
    const std::size_t nodes = graph().nodes.size();
    const std::size_t loops = loopCount_;
    const std::size_t peeled = peeledNodes_;
    walk(start, extent.end, true);
    if (loopCount_ != loops || graph().nodes.size() > nodes + kMostPeeledNodes)
      learnThat(summary.isTooLargeToPeel);
    // The loop proper must not inline less than its first turn did.
    peeledNodes_ = peeled + graph().nodes.size() - nodes;
  }
  ++loopCount_;
  merge(std::exchange(waiting, {}));
  if (isAlive()) repeat(start, extent, summary);
}

std::vector<std::uint32_t> Translator::slotsAssignedIn(std::uint32_t start, const Loop& extent) {
  std::vector<std::uint32_t> slots;
  const Registers assigned = extent.assigned & frame_->outline.live[start];
  for (std::uint32_t reg = kFirstParameter; frameBase + reg < at.slots.size(); ++reg) {
    if (assigned[reg]) slots.push_back(frameBase + reg);
  }
  if (!frame_->code.function->isLifted) return slots;
  eachSharedSlot([&](std::uint32_t slot) {
    if (slot < frameBase) slots.push_back(slot);
  });
  return slots;
}

void Translator::repeat(std::uint32_t start, const Loop& extent, LoopSummary& summary) {
  const std::uint32_t before = pc_;
  moveTo(*frame_, start);
  const std::vector<std::uint32_t> slots = slotsAssignedIn(start, extent);
  for (const std::uint32_t slot : slots) {
    if (summary.numbers.contains(slot)) requireNumber(read(slot));
  }
  moveTo(*frame_, before);
  if (!isAlive()) return;

  ++loopDepth;
  Block* header = newBlock();
  header->isLoopHeader = true;
  std::vector<Node*> phis;
  for (const std::uint32_t slot : slots) {
    const auto widened = summary.widened.find(slot);
    Node* first = escape(read(slot));
    Node* phi = phis.emplace_back(
        newPhi(header, sortsOf(first) | (widened != summary.widened.end() ? widened->second : 0)));
    phi->in.push_back(convert(first, phi->rep));
    at.slots[slot] = {};
  }
  if (summary.hasCalls) {
    flush();
    forgetAfterCall();
  }
  if (summary.changesCells) escapeAll();
  forget(summary.changes);
  jumpTo(header);
  for (std::size_t i = 0; i < slots.size(); ++i) at.slots[slots[i]] = {phis[i], true};
  at.cells = reachableCells();
  at.block = header;
  resume(takePath());

  const Path assumed = at;
  frame_->waitingAt(start).push_back(takePath());
  walk(start, extent.end, true);
  merge(std::exchange(frame_->waitingAt(start), {}));
  if (isAlive()) {
    for (std::size_t i = 0; i < slots.size(); ++i) {
      widen(*phis[i], slots[i], frame_->code.entry[start].deopts == 0, summary);
      phis[i]->in.push_back(convert(read(slots[i]), phis[i]->rep));
    }
    checkAssumptions(assumed, summary);
    jumpTo(header);
  }
  at.block = nullptr;
  --loopDepth;
}

void Translator::widen(const Node& phi, std::uint32_t slot, bool mayGuess, LoopSummary& summary) {
  const Sorts again = sortsOf(read(slot));
  if (!isWithin(again, phi.sorts)) {
    const bool wasWidened = summary.widened.contains(slot);
    summary.widened[slot] |= wasWidened && !isWithin(again, kNumber) ? kAny : again;
    mustRetry_ = true;
  } else if (mayGuess && isWithin(again, kNumber) && isWithin(kNumber | kCell, phi.sorts) &&
             !summary.widened.contains(slot)) {
    mustRetry_ |= summary.numbers.insert(slot).second;
  }
}

void Translator::checkAssumptions(const Path& header, LoopSummary& summary) {
  if (summary.hasCalls) return;
  if (at.lastCall != header.lastCall) return learnThat(summary.hasCalls);
  for (const VirtualCell& cell : header.cells) {
    if (std::find(at.cells.begin(), at.cells.end(), cell) == at.cells.end()) learnThat(summary.changesCells);
  }
  for (const Fact& fact : header.facts) {
    if (fact.alias == kTimeless || recall(fact) == fact.result) continue;
    summary.changes |= only(fact.alias);
    mustRetry_ = true;
  }
}

}  // namespace paralox::native
