// Checks an allocation by following what each register and spill slot would hold along every path.

#include <map>

#include "paralox/core/native/backend/allocator.hpp"
#include "paralox/core/native/ir/availability.hpp"

namespace paralox::native {
namespace {

/// Numbers all homes in one run: the registers as in a `RegisterSet`, and then the spill slots.
constexpr std::size_t kFirstSpill = 2 * kMostMachineRegisters;

std::size_t numberOfHome(const Node& node) {
  return node.home.is == Home::Is::Spill ? kFirstSpill + node.home.index
                                         : bitOfRegister(node.home.index, node.rep == Rep::Double);
}

bool hasProperHome(const Node& node, const RegisterFile& registers) {
  if (node.home.is != Home::Is::Register)
    return node.home.is == Home::Is::Spill && node.home.index < kMostSpills;
  const auto allowed = node.rep == Rep::Double ? registers.vector : registers.general;
  return std::find(allowed.begin(), allowed.end(), node.home.index) != allowed.end();
}

}  // namespace

void verifyAllocation(const Graph& graph, const RegisterFile& registers) {
  using Values = Availability::Values;
  const Availability availability(graph);
  std::map<std::size_t, Values> byHome;
  for (const Block& block : graph.blocks) {
    for (const Node* node : block.nodes) {
      if (node->rep == Rep::None) continue;
      if (!hasProperHome(*node, registers)) rejectGraph(block, node, "has no home that it may have");
      byHome.try_emplace(numberOfHome(*node), availability.noValues())
          .first->second.set(availability.indexOf(*node));
    }
  }
  const auto whileRunning = [&](const Node& node, Values& values) {
    if (node.isCall()) values.reset();
    if (node.op != Ir::Helper) return;
    for (const auto& [home, held] : byHome) {
      if (home < kFirstSpill && (node.liveAcross >> home & 1U) == 0) values -= held;
    }
  };
  availability.check("uses a value that has been overwritten", whileRunning,
                     [&](const Node& node, Values& values) { values -= byHome.at(numberOfHome(node)); });
}

}  // namespace paralox::native
