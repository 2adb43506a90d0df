// Operands, control and exits.

#include <algorithm>

#include "paralox/core/native/backend/allocator.hpp"
#include "paralox/core/native/x64/emitter.hpp"

namespace paralox::native {

std::unique_ptr<Compiled> emit(Graph& graph, Piece& piece, CodeSpace& space, const Glue& glue) {
  const std::optional<std::vector<Block*>> blocks =
      allocateRegisters(graph, {kGeneralRegisters, kVectorRegisters});
  if (!blocks) return nullptr;
  auto compiled = std::make_unique<Compiled>();
  try {
    space.addCode([&](std::span<std::uint8_t> room) {
      compiled->entry = room.data();
      return compiled->bytes = Emitter(space, room, glue, graph, piece, *compiled).write(*blocks);
    });
  } catch (const Xbyak::Error& error) {
    if (error != Xbyak::ERR_CODE_IS_TOO_BIG) throw InternalError(error.what());
    return nullptr;
  }
  compiled->tables.swap(graph.tables);
  return compiled;
}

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

// Operands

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

// Conditions and exits

Xbyak::Label& Emitter::outOfLine(std::function<void()> body) {
  Label& label = newLabel();
  outOfLine_.emplace_back([this, &label, write = std::move(body)] {
    L(label);
    write();
  });
  return label;
}

Xbyak::Label& Emitter::exitOf(const Node& node) {
  if (const auto known = exitLabels_.find(node.exit); known != exitLabels_.end()) return *known->second;
  const ExitRecord& record = compiled_.exits.emplace_back(
      *node.exit, piece_, [this](const Node& constant) { return movableAddress(constant); });
  return *(exitLabels_[node.exit] = &outOfLine([this, &record] {
             mov(rax, Value::raw(&record).bits());
             jmp(glue_.exit);
           }));
}

Emitter::Flags Emitter::compare(const Node& node) {
  const Node& left = *node.in[0];
  Flags flags = Flags::Above;
  if (node.test == Test::Truthy) {
    loadInto(rax, left);
    sub(rax, pooled(Value::nil().bits()));
    cmp(rax, 1);
  } else if (left.rep == Rep::Double) {
    // The other way round, so that NaN makes it false.
    const Xmm right = use(*node.in[1], xmm15);
    withDouble(left, [&](const Xbyak::Operand& operand) { vucomisd(right, operand); });
    flags = node.test == Test::Less        ? Flags::Above
            : node.test == Test::LessEqual ? Flags::AboveEqual
                                           : Flags::Identical;
  } else {
    const bool isWide = left.rep != Rep::Int;
    const Xbyak::Reg32e reg = sized(use(left, rax), isWide);
    if (node.test == Test::HasBits) {
      test(reg, static_cast<std::uint32_t>(node.in[1]->imm));
    } else {
      withOperand(*node.in[1], isWide, [&](const auto& operand) { cmp(reg, operand); });
    }
    constexpr std::array kByTest{Flags::Equal, Flags::Below, Flags::Less, Flags::LessEqual};
    flags = node.test == Test::HasBits ? Flags::NotEqual : kByTest.at(static_cast<std::size_t>(node.test));
  }
  return node.negated ? opposite(flags) : flags;
}

void Emitter::jumpIf(Flags flags, const Label& label) {
  switch (flags) {
    case Flags::Equal: return je(label);
    case Flags::NotEqual: return jne(label);
    case Flags::Below: return jb(label);
    case Flags::AboveEqual: return jae(label);
    case Flags::Above: return ja(label);
    case Flags::BelowEqual: return jbe(label);
    case Flags::Less: return jl(label);
    case Flags::GreaterEqual: return jge(label);
    case Flags::LessEqual: return jle(label);
    case Flags::Greater: return jg(label);
    case Flags::Different: jne(label); return jp(label);
    case Flags::Identical: {
      Label unordered;
      jp(unordered, T_SHORT);
      je(label);
      L(unordered);
    }
  }
}

/// Sets al.
void Emitter::setIf(Flags flags) {
  switch (flags) {
    case Flags::Equal: return sete(al);
    case Flags::NotEqual: return setne(al);
    case Flags::Below: return setb(al);
    case Flags::AboveEqual: return setae(al);
    case Flags::Above: return seta(al);
    case Flags::BelowEqual: return setbe(al);
    case Flags::Less: return setl(al);
    case Flags::GreaterEqual: return setge(al);
    case Flags::LessEqual: return setle(al);
    case Flags::Greater: return setg(al);
    case Flags::Identical:
      sete(al);
      setnp(dl);
      return and_(al, dl);
    case Flags::Different:
      setne(al);
      setp(dl);
      return or_(al, dl);
  }
}

// Going from block to block

std::vector<Emitter::Move> Emitter::movesOnLeaving(const Block& block) {
  const Block& to = *block.successors.front();
  const auto index =
      std::find(to.predecessors.begin(), to.predecessors.end(), &block) - to.predecessors.begin();
  std::vector<Move> moves;
  for (auto phi = to.nodes.begin(); (*phi)->op == Ir::Phi; ++phi) {
    const Node* input = (*phi)->in[index];
    if (input->home != (*phi)->home) moves.push_back({*phi, input});
  }
  return moves;
}

void Emitter::setPhis(const Block& block) {
  std::vector<Move> moves = movesOnLeaving(block);
  const auto isSamePlace = [](const Node& one, const Node& other) {
    return one.home == other.home &&
           (one.home.is == Home::Is::Spill || (one.rep == Rep::Double) == (other.rep == Rep::Double));
  };
  // A cycle is broken by setting one of its values aside, in rdx or xmm14.
  Node aside{Ir::Phi};
  while (!moves.empty()) {
    const auto ready = std::find_if(moves.begin(), moves.end(), [&](const Move& move) {
      return std::none_of(moves.begin(), moves.end(),
                          [&](const Move& other) { return isSamePlace(*other.from, *move.to); });
    });
    if (ready != moves.end()) {
      copy(*ready);
      moves.erase(ready);
      continue;
    }
    const Node* blocked = std::find_if(moves.begin(), moves.end(), [&](const Move& move) {
                            return isSamePlace(*move.from, *moves.front().to);
                          })->from;
    aside.rep = blocked->rep;
    aside.home = {Home::Is::Register,
                  static_cast<std::uint16_t>(aside.rep == Rep::Double ? xmm14.getIdx() : rdx.getIdx())};
    copy({&aside, blocked});
    for (Move& move : moves) {
      if (isSamePlace(*move.from, *blocked)) move.from = &aside;
    }
  }
}

void Emitter::copy(const Move& move) {
  if (move.to->rep == Rep::Double) return define(*move.to, use(*move.from, vectorTarget(*move.to)));
  define(*move.to, use(*move.from, target(*move.to)));
}

bool Emitter::onlyJumps(const Block& block) {
  const auto first = std::find_if(block.nodes.begin(), block.nodes.end(),
                                  [](const Node* node) { return node->op != Ir::Phi; });
  return (*first)->op == Ir::Jump && block.order > 0 && movesOnLeaving(block).empty();
}

const Block* Emitter::destinationOf(const Block* block) {
  while (onlyJumps(*block)) block = block->successors.front();
  return block;
}

void Emitter::goTo(const Block* block) {
  if (block != following_) jmp(labels_[block->order]);
}

void Emitter::jumpByTable(const Block& block, const Node& end) {
  const Table& arms = *Value::fromBits(end.bits()).asRaw<const Table>();
  const std::vector<const void*> blank(arms.size());
  auto* targets = static_cast<const void**>(space.addData(blank.data(), blank.size() * sizeof(void*)));
  lea(rdx, data(targets));
  jmp(ptr[rdx + use(*end.in[0], rax) * sizeof(void*)]);
  outOfLine_.emplace_back([this, &block, &arms, targets] {
    std::vector<const void*> addresses;
    for (const Block* arm : block.successors)
      addresses.push_back(labels_[destinationOf(arm)->order].getAddress());
    std::transform(arms.begin(), arms.end(), targets, [&](std::uint8_t arm) { return addresses[arm]; });
  });
}

void Emitter::endBlock(const Block& block, const Node& end) {
  if (end.op == Ir::Exit) return jmp(exitOf(end));
  if (end.op == Ir::Return) {
    loadInto(rax, *end.in[0]);
    return ret();
  }
  if (end.op == Ir::Switch) return jumpByTable(block, end);
  const Block* ifTrue = destinationOf(block.successors.front());
  if (end.op == Ir::Jump) {
    setPhis(block);
    return goTo(ifTrue);
  }
  const Block* ifFalse = destinationOf(block.successors.back());
  const Flags flags = compare(end);
  const bool swaps = ifTrue == following_ || (ifFalse != following_ && ifFalse->isCold);
  jumpIf(swaps ? opposite(flags) : flags, labels_[(swaps ? ifFalse : ifTrue)->order]);
  goTo(swaps ? ifTrue : ifFalse);
}

}  // namespace paralox::native
