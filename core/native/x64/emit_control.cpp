// Conditions, exits, and the ways from block to block.

#include <algorithm>

#include "paralox/core/native/x64/emitter.hpp"

namespace paralox::native {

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

void Emitter::setPhis(const Block& block) {
  sequenceMoves(movesOnLeaving(block), kSpareRegisters, [this](const Move& move) { copy(move); });
}

void Emitter::copy(const Move& move) {
  if (move.to->rep == Rep::Double) return define(*move.to, use(*move.from, vectorTarget(*move.to)));
  define(*move.to, use(*move.from, target(*move.to)));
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
