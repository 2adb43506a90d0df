// Gathers the counters that the heap, the sites and the native tier keep into one report.

#include <algorithm>

#include "paralox/core/inspect/reports.hpp"
#include "paralox/core/vm/machine.hpp"

namespace paralox {
namespace {

std::string operationOf(const Site& site) {
  if (site.insn == nullptr) return "word #" + site.name->text;
  const std::string member = (site.info.hasHome ? "super." : ".") + site.name->text;
  if (site.info.wantsType) return "declared type";
  switch (site.info.question) {
    case Question::Inspect:
    case Question::Fetch:
    case Question::Read: return "read " + member;
    case Question::Write: return "write " + member;
    case Question::Send: return "call " + member + "()";
    case Question::Call: return "call";
    case Question::NewClass:
    case Question::NewLiteral: return "create";
    case Question::Operator: return "operator " + site.name->text;
    case Question::CheckVariable:
    case Question::CheckField:
    case Question::CheckResult: return "check " + site.name->text;
    default: return "define " + site.name->text;
  }
}

void add(Costs::LookUps& sum, const Costs::LookUps& more) {
  sum.count += more.count;
  sum.misses += more.misses;
  sum.invalidations += more.invalidations;
}

}  // namespace

Costs costsOf(const Machine& machine) {
  const HeapStats heap = machine.heap.stats();
  Costs costs;
  costs.collectSeconds = heap.collectSeconds;
  if (machine.tier) costs.native = machine.tier->costs();
  costs.steps = machine.stepsTaken();
  costs.allocatedBytes = heap.allocatedBytes;
  costs.minorCollections = heap.minorCollections;
  costs.majorCollections = heap.majorCollections;
  for (const auto& site : machine.caches.sites()) {
    Costs::Site entry{site->firstUse, operationOf(*site), site->lookUps, site->stubs.size()};
    if (site->whyNotKept != nullptr) entry.whyNotKept = site->whyNotKept;
    for (const auto& helper : site->valueSites) {
      if (!helper) continue;
      if (helper->whyNotKept != nullptr) entry.whyNotKept = helper->whyNotKept;
      add(entry.lookUps, helper->lookUps);
      entry.plans += helper->stubs.size();
    }
    // One look-up may put several questions to the model.
    if (machine.options.countLookUps)
      entry.lookUps.misses = std::min(entry.lookUps.misses, entry.lookUps.count);
    add(costs.lookUps, entry.lookUps);
    if (site->insn != nullptr) entry.span = machine.program.spanOf(site->insn);
    if (entry.span.line > 0 && entry.lookUps.count + entry.lookUps.misses > 0)
      costs.sites.push_back(std::move(entry));
  }
  std::stable_sort(costs.sites.begin(), costs.sites.end(),
                   [](const auto& a, const auto& b) { return a.span.offset < b.span.offset; });
  return costs;
}

}  // namespace paralox
