// The walk over the blocks, and operands: getting a value from its home, and putting a result in one.

#include <algorithm>

#include "paralox/core/native/x64/emitter.hpp"

namespace paralox::native {

std::size_t Emitter::write(const std::vector<Block*>& blocks) {
  labels_.resize(blocks.size());
  std::vector<const Block*> kept;
  std::copy_if(blocks.begin(), blocks.end(), std::back_inserter(kept),
               [&](const Block* block) { return !onlyJumps(*block); });
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const Block& block = *kept[i];
    following_ = i + 1 < kept.size() ? kept[i + 1] : nullptr;
    if (block.isLoopHeader && !block.isCold) align(16);
    L(labels_[block.order]);
    for (const Node* node : std::span(block.nodes).first(block.nodes.size() - 1)) operation(*node);
    endBlock(block, *block.nodes.back());
  }
  for (; !outOfLine_.empty(); outOfLine_.pop_front()) outOfLine_.front()();
  if (hasUndefinedLabel()) throw InternalError("A jump has no target.");
  return getSize();
}

const Value* Emitter::movableAddress(const Node& constant) {
  constexpr std::uint8_t kPermanent = Cell::kFixed | Cell::kMarked;
  const Value value = constant.value();
  if (constant.rep != Rep::Tagged || !value.isCell() || (value.as()->flags & kPermanent) == kPermanent)
    return nullptr;
  Value*& address = cells_[value.bits()];
  if (address == nullptr)
    address = compiled_.cells.emplace_back(static_cast<Value*>(space.addData(&value, sizeof(value))));
  return address;
}

void Emitter::loadInto(const Reg64& to, const Node& node) {
  if (node.op == Ir::FrameAddress) return lea(to, ptr[frame + node.bits() * sizeof(Value)]);
  if (node.isConstant()) {
    if (const Value* address = movableAddress(node)) return mov(to, data(address));
    return mov(to, node.rep == Rep::Int ? static_cast<std::uint32_t>(node.imm) : node.bits());
  }
  if (node.home.is == Home::Is::Spill) return mov(to, spill(node.home));
  if (node.home.is != Home::Is::Register || node.rep == Rep::Double)
    throw InternalError("A value is not where it should be.");
  if (node.home.index != to.getIdx()) mov(to, Reg64(node.home.index));
}

Xbyak::Reg64 Emitter::use(const Node& node, const Reg64& scratch) {
  if (node.home.is == Home::Is::Register && node.rep != Rep::Double) return Reg64(node.home.index);
  loadInto(scratch, node);
  return scratch;
}

Xbyak::Xmm Emitter::use(const Node& node, const Xmm& scratch) {
  if (node.rep != Rep::Double) throw InternalError("A double is not where it should be.");
  if (node.home.is == Home::Is::Register) return Xmm(node.home.index);
  vmovsd(scratch, node.isConstant() ? pooled(node.bits()) : spill(node.home));
  return scratch;
}

void Emitter::define(const Node& node, const Reg64& value) {
  if (node.home.is == Home::Is::Spill) return mov(spill(node.home), value);
  if (node.home.index != value.getIdx()) mov(Reg64(node.home.index), value);
}

void Emitter::define(const Node& node, const Xmm& value) {
  if (node.home.is == Home::Is::Spill) return vmovsd(spill(node.home), value);
  if (node.home.index != value.getIdx()) vmovaps(Xmm(node.home.index), value);
}

}  // namespace paralox::native
