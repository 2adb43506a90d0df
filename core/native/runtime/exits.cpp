// Deoptimisation. An exit has no code but a jump: the backend saves every register, and the record says which
// of them go where. Exits are many and seldom taken, so a table is the cheaper form.

#include "paralox/core/native/runtime/exits.hpp"

#include <algorithm>

namespace paralox::native {

ExitRecord::ExitRecord(const Exit& exit, Piece& of, const std::function<const Value*(const Node&)>& addressOf)
    : piece(of), pc(exit.pc), reason(exit.reason), frame_(exit.frame) {
  using Is = Source::Is;
  const auto sourceOf = [&](const Node* node) -> Source {
    if (node == nullptr) return {};
    if (node->op == Ir::FrameAddress) return {Is::Frame, false, node->bits()};
    if (node->op == Ir::Virtual) {
      const auto cell = std::find_if(exit.cells.begin(), exit.cells.end(),
                                     [&](const VirtualCell& each) { return each.node == node; });
      return {Is::Cell, false, static_cast<std::uint64_t>(cell - exit.cells.begin())};
    }
    if (node->isConstant()) {
      const Value* pooled = addressOf(*node);
      return {pooled != nullptr ? Is::Pooled : Is::Bits, false,
              (pooled != nullptr ? Value::raw(pooled) : node->value()).bits()};
    }
    const Is is = node->home.is == Home::Is::Spill ? Is::Spill
                  : node->rep == Rep::Double       ? Is::Vector
                                                   : Is::General;
    return {is, node->rep == Rep::Int, node->home.index};
  };
  slots_.reserve(exit.slots.size());
  for (const auto& [slot, node] : exit.slots) slots_.emplace_back(slot, sourceOf(node));
  for (const VirtualCell& cell : exit.cells) {
    Planned& planned = cells_.emplace_back(Planned{cell.shape, cell.kind, {}});
    std::transform(cell.words.begin(), cell.words.end(), std::back_inserter(planned.words), sourceOf);
  }
}

void ExitRecord::restore(Context& context) const {
  Machine& machine = *context.machine;
  Value* frame = machine.fp;
  boost::container::small_vector<Cell*, 8> cells;
  try {
    for (const Planned& cell : cells_)
      cells.push_back(machine.heap.allocateRegardless(cell.shape, cell.kind, 1 + cell.words.size()));
  } catch (const std::bad_alloc&) {
    machine.heap.markBroken();
    throw;
  }
  const auto valueOf = [&](Source source) {
    std::uint64_t bits = source.payload;
    switch (source.is) {
      case Source::Is::Bits: break;
      case Source::Is::Pooled: return *Value::fromBits(bits).asRaw<Value>();
      case Source::Is::Frame: return Value::raw(frame + bits);
      case Source::Is::Cell: return Value(cells[bits]);
      case Source::Is::General: bits = context.general[bits]; break;
      case Source::Is::Vector: bits = context.vector[bits]; break;
      case Source::Is::Spill: bits = context.spills[bits]; break;
    }
    return source.isInt ? Value(static_cast<double>(static_cast<std::int32_t>(bits))) : Value::fromBits(bits);
  };
  for (std::size_t i = 0; i < cells.size(); ++i)
    std::transform(cells_[i].words.begin(), cells_[i].words.end(), cells[i]->body(), valueOf);
  for (const auto& [slot, source] : slots_) frame[slot] = valueOf(source);
  machine.fp = frame + frame_;
  machine.pc = pc;
}

}  // namespace paralox::native
