// The code for each kind of node.

#include <bit>

#include "paralox/core/native/x64/emitter.hpp"

namespace paralox::native {
namespace {

constexpr std::uint64_t kSignOfDouble = Value(-0.0).bits();
constexpr std::size_t kPrefetchDistance = 1024;
constexpr int kSlotShift = std::countr_zero(sizeof(Value));

std::uint32_t slotOffset(std::int64_t slot) { return static_cast<std::uint32_t>(slot) * sizeof(Value); }

}  // namespace

void Emitter::operation(const Node& node) {
  const Reg64 out = target(node);
  const Xmm vectorOut = vectorTarget(node);
  switch (node.op) {
    case Ir::Phi: return;
    case Ir::LoadSlot:
      if (node.rep == Rep::Double)
        return vmovsd(vectorOut, qword[frame + slotOffset(node.imm)]), define(node, vectorOut);
      mov(out, qword[frame + slotOffset(node.imm)]);
      break;
    case Ir::StoreSlot: return store(frame + slotOffset(node.imm), *node.in[0], sizeof(Value));
    case Ir::Load: return load(node);
    case Ir::Store:
      return store(placeOf(node, node.in.size() > 2 ? node.in[2] : nullptr), *node.in[1], node.width);
    case Ir::Barrier: return barrier(node);
    case Ir::Count: return inc(qword[use(*node.in[0], rax)]);
    case Ir::Prefetch: return prefetcht0(ptr[use(*node.in[0], rax) + untag + kPrefetchDistance]);
    case Ir::Allocate: return allocate(node);
    case Ir::Untag: lea(out, ptr[use(*node.in[0], rax) + untag]); break;
    case Ir::BitsOf: vmovq(out, use(*node.in[0], xmm15)); break;
    case Ir::DoubleOf: return vmovq(vectorOut, use(*node.in[0], rax)), define(node, vectorOut);
    case Ir::IntToDouble: {
      // The conversion keeps the upper half of its first source, and must not wait for that.
      const Reg64 whole = use(*node.in[0], rax);
      vxorps(xmm14, xmm14, xmm14);
      vcvtsi2sd(vectorOut, xmm14, sized(whole, node.in[0]->rep != Rep::Int));
      return define(node, vectorOut);
    }
    case Ir::Truncate:
      node.rep == Rep::Int ? vcvttsd2si(out.cvt32(), use(*node.in[0], xmm15))
                           : vcvttsd2si(out, use(*node.in[0], xmm15));
      break;
    case Ir::Offset: lea(out.cvt32(), ptr[use(*node.in[0], rax) + node.bits()]); break;
    case Ir::ShiftRight:
      loadInto(out, *node.in[0]);
      sar(out.cvt32(), static_cast<int>(node.imm));
      break;
    case Ir::Modulo: return modulo(node);
    case Ir::IntAdd:
    case Ir::IntSubtract:
    case Ir::IntMultiply: return intArithmetic(node);
    case Ir::Test:
      setIf(compare(node));
      movzx(out.cvt32(), al);
      add(out, pooled(Value::boolean(false).bits()));
      break;
    case Ir::ShapeOf:
    case Ir::KindOf:
    case Ir::Flat: return inspect(node);
    case Ir::Combine:
      loadInto(rax, *node.in[0]);
      std::has_single_bit(node.bits()) ? shl(eax, std::countr_zero(node.bits()))
                                       : imul(eax, eax, static_cast<int>(node.imm));
      lea(out.cvt32(), ptr[rax + use(*node.in[1], rdx)]);
      break;
    case Ir::Probe: return probe(node);
    case Ir::FrameBelow:
      imul(rdx, use(*node.in[1], rdx), -static_cast<int>(sizeof(Value)));
      lea(out, ptr[use(*node.in[0], rax) + rdx]);
      break;
    case Ir::FrameDistance:
      loadInto(rax, *node.in[0]);
      sub(rax, use(*node.in[1], rdx));
      shr(rax, kSlotShift);
      return define(node, rax);
    case Ir::Guard: return jumpIf(opposite(compare(node)), exitOf(node));
    case Ir::Spend:
    case Ir::CheckStack: return poll(node);
    case Ir::Helper: return helper(node);
    case Ir::Call:
    case Ir::Interpret: return callFunction(node);
    default: return node.rep == Rep::Int ? intArithmetic(node) : doubleArithmetic(node);
  }
  define(node, out);
}

// Memory

/// Uses no scratch register but rax.
Xbyak::RegExp Emitter::placeOf(const Node& node, const Node* index) {
  const Node& base = *node.in[0];
  const std::uint64_t fromMachine = base.bits() - Value::raw(&machine).bits() + node.bits();
  const bool isNearMachine =
      base.isConstant() && base.rep == Rep::Raw && Xbyak::inner::IsInInt32(fromMachine);
  const Xbyak::RegExp start = isNearMachine ? machineBase + fromMachine : use(base, rax) + node.bits();
  if (index == nullptr) return base.rep == Rep::Tagged ? start + untag : start;
  const Xbyak::RegExp place = start + use(*index, rdx) * node.width;
  if (index->home.is == Home::Is::Register) return place;
  lea(rax, ptr[place]);
  return rax;
}

void Emitter::load(const Node& node) {
  const Xbyak::RegExp place = placeOf(node, node.in.size() > 1 ? node.in[1] : nullptr);
  const Reg64 out = target(node);
  if (node.width == 1) {
    movzx(out.cvt32(), byte[place]);
  } else {
    mov(sized(out, node.width == sizeof(Value)), ptr[place]);
  }
  define(node, out);
}

void Emitter::store(const Xbyak::RegExp& place, const Node& value, std::uint8_t width) {
  if (width != sizeof(Value))
    return withOperand(value, false, [&](const auto& operand) { mov(dword[place], operand); });
  if (value.rep == Rep::Double && value.home.is == Home::Is::Register)
    return vmovsd(qword[place], Xmm(value.home.index));
  mov(qword[place], value.op == Ir::FrameAddress && value.imm == 0 ? frame : use(value, rdx));
}

void Emitter::barrier(const Node& node) {
  Label& done = newLabel();
  test(byte[use(*node.in[2], rax) + untag + offsetof(Cell, flags)], Cell::kOld);
  jz(done, T_SHORT);
  loadInto(rax, *node.in[1]);
  testYoung(rax);
  jb(outOfLine([this, &node, &done] {
    lea(rax, ptr[placeOf(node, node.in.size() > 3 ? node.in[3] : nullptr)]);
    call(glue_.remember);
    jmp(done);
  }));
  L(done);
}

void Emitter::allocate(const Node& node) {
  const Heap::FastPaths heap = machine.heap.fastPaths();
  const Reg64 out = target(node);
  Label& done = newLabel();
  mov(out, inMachine(heap.top));
  lea(rdx, ptr[out + std::bit_cast<Cell>(node.imm).words * sizeof(Value)]);
  cmp(rdx, inMachine(heap.limit));
  ja(outOfLine([this, &node, &done, out] {
    mov(rax, node.bits());
    call(glue_.allocate);
    mov(out, rax);
    jmp(done);
  }));
  mov(inMachine(heap.top), rdx);
  mov(rdx, node.bits());
  mov(qword[out], rdx);
  sub(out, untag);
  L(done);
  define(node, out);
}

// Arithmetic

void Emitter::doubleArithmetic(const Node& node) {
  constexpr std::uint8_t kDown = 9;
  constexpr std::uint8_t kUp = 10;
  const Xmm out = vectorTarget(node);
  const Xmm left = use(*node.in[0], xmm15);
  if (node.op == Ir::Negate || node.op == Ir::Abs) vmovsd(xmm14, pooled(kSignOfDouble));
  if (node.op == Ir::Negate) vxorpd(out, xmm14, left);
  if (node.op == Ir::Abs) vandnpd(out, xmm14, left);
  if (node.op == Ir::Sqrt) vsqrtsd(out, left, left);
  if (node.op == Ir::Floor || node.op == Ir::Ceil)
    vroundsd(out, left, left, node.op == Ir::Floor ? kDown : kUp);
  if (node.in.size() > 1) {
    withDouble(*node.in[1], [&](const Xbyak::Operand& right) {
      if (node.op == Ir::Add) vaddsd(out, left, right);
      if (node.op == Ir::Subtract) vsubsd(out, left, right);
      if (node.op == Ir::Multiply) vmulsd(out, left, right);
      if (node.op == Ir::Divide) vdivsd(out, left, right);
      if (node.op == Ir::Min) vminsd(out, left, right);
      if (node.op == Ir::Max) vmaxsd(out, left, right);
    });
  }
  define(node, out);
}

void Emitter::intArithmetic(const Node& node) {
  const Node& left = *node.in[0];
  const Node& right = *node.in[1];
  loadInto(rax, left);
  if (node.op == Ir::IntAdd) withOperand(right, false, [&](const auto& operand) { add(eax, operand); });
  if (node.op == Ir::IntSubtract) withOperand(right, false, [&](const auto& operand) { sub(eax, operand); });
  if (node.op == Ir::IntMultiply) imul(eax, use(right, rdx).cvt32());
  if (node.op == Ir::Min || node.op == Ir::Max) {
    const Xbyak::Reg32 other = use(right, rdx).cvt32();
    cmp(eax, other);
    node.op == Ir::Min ? cmovg(eax, other) : cmovl(eax, other);
  } else {
    jo(exitOf(node));
  }
  if (node.op == Ir::IntMultiply && !(right.isConstant() && right.imm > 0)) {
    // A zero with a negative factor is -0.
    Label& done = newLabel();
    test(eax, eax);
    jz(outOfLine([this, &node, &done] {
      loadInto(rax, *node.in[0]);
      or_(eax, use(*node.in[1], rdx).cvt32());
      js(exitOf(node));
      xor_(eax, eax);
      jmp(done);
    }));
    L(done);
  }
  define(node, rax);
}

/// Neither operand is negative.
void Emitter::modulo(const Node& node) {
  const Node& left = *node.in[0];
  const Node& right = *node.in[1];
  loadInto(rax, left);
  if (!right.isConstant()) {
    const bool isWide = left.rep != Rep::Int || right.rep != Rep::Int;
    xor_(edx, edx);
    if (right.home.is == Home::Is::Spill) {
      div(spill(right.home));
    } else {
      div(sized(Reg64(right.home.index), isWide));
    }
    return define(node, rdx);
  }
  const std::uint64_t divisor = right.bits();
  if (std::has_single_bit(divisor)) {
    and_(rax, pooled(divisor - 1));
    return define(node, rax);
  }
  // Granlund and Montgomery's division by multiplication, for 63 bits.
  const auto places = static_cast<int>(std::bit_width(divisor));
  mul(pooled(static_cast<std::uint64_t>((__uint128_t{1} << (63 + places)) / divisor + 1)));
  shr(rdx, places - 1);
  imul(rdx, pooled(divisor));
  loadInto(rax, left);
  sub(rax, rdx);
  define(node, rax);
}

// Looking at values

void Emitter::inspect(const Node& node) {
  Label& done = newLabel();
  loadInto(rax, *node.in[0]);
  if (node.op == Ir::Flat) {
    // A flattened rope's right half is nil, and its left half is the string.
    cmp(byte[rax + untag + offsetof(Cell, kind)], static_cast<std::uint8_t>(Kind::String));
    je(done, T_SHORT);
    mov(rdx, pooled(Value::nil().bits()));
    cmp(qword[rax + untag + sizeof(Text) + sizeof(Value)], rdx);
    cmove(rdx, qword[rax + untag + sizeof(Text)]);
    mov(rax, rdx);
  } else if (node.op == Ir::KindOf) {
    // What is no cell counts as a number.
    add(rax, untag);
    mov(edx, static_cast<std::uint32_t>(Kind::Number));
    jnc(done, T_SHORT);
    movzx(edx, byte[rax + offsetof(Cell, kind)]);
  } else {
    add(rax, untag);
    jnc(outOfLine([this, &done] {
      sub(rax, untag);
      cmp(rax, pooled(Value::nil().bits()));
      mov(eax, baseShape(Kind::Number));
      jb(done);
      mov(eax, baseShape(Kind::Nil));
      je(done);
      mov(eax, baseShape(Kind::Bool));
      jmp(done);
    }));
    mov(eax, dword[rax + offsetof(Cell, shape)]);
  }
  L(done);
  define(node, node.op == Ir::KindOf ? rdx : rax);
}

/// As `StubTable::probe`.
void Emitter::probe(const Node& node) {
  const auto& table = *Value::fromBits(node.bits()).asRaw<const StubTable>();
  const auto offsetIn = [](const auto& whole, const auto& part) {
    return Value::raw(&part).bits() - Value::raw(&whole).bits();
  };
  const std::uint64_t keys = offsetIn(table.any(), table.any().keys);
  loadInto(rax, *node.in[0]);
  if (node.in.size() > 1) {
    shl(rax, StubTable::kFraction);
    for (std::size_t i = 1; i < node.in.size(); ++i) {
      imul(rdx, use(*node.in[i], rdx), static_cast<int>(StubTable::weigh(i, 1)));
      add(rax, rdx);
    }
    shr(rax, StubTable::kFraction);
  }
  Label& again = newLabel();
  Label& done = newLabel();
  Label& collided = outOfLine([this, &again] {
    inc(eax);
    jmp(again);
  });
  L(again);
  mov(rdx, node.bits());
  and_(eax, dword[rdx + offsetIn(table, table.mask())]);
  mov(rdx, qword[rdx + offsetIn(table, table.buckets())]);
  mov(rdx, qword[rdx + rax * sizeof(void*)]);
  test(rdx, rdx);
  jz(done);
  for (std::size_t i = 0; i < node.in.size(); ++i) {
    const Address key = dword[rdx + keys + i * sizeof(ShapeId)];
    const bool needsScratch = node.in[i]->home.is != Home::Is::Register;
    if (needsScratch) vmovd(xmm15, eax);
    cmp(key, use(*node.in[i], rax).cvt32());
    if (needsScratch) vmovd(eax, xmm15);
    jne(collided);
  }
  L(done);
  define(node, rdx);
}

// Calls

void Emitter::poll(const Node& node) {
  if (node.op == Ir::CheckStack && graph_.extent == 0) return;
  Label& done = newLabel();
  Label& slowly = outOfLine([this, &node, &done] {
    mov(eax, graph_.extent);
    call(node.op == Ir::Spend ? glue_.refuel : glue_.growStack);
    jnz(done);
    jmp(exitOf(node));
  });
  if (node.op == Ir::Spend) {
    dec(fuel);
    js(slowly);
  } else {
    lea(rax, ptr[frame + slotOffset(graph_.extent)]);
    cmp(rax, data(&context.stackLimit));
    ja(slowly);
  }
  L(done);
}

void Emitter::helper(const Node& node) {
  for (std::size_t i = 0; i < node.in.size(); ++i) {
    const Node& argument = *node.in[i];
    const Address place = data(&context.arguments.at(i));
    argument.rep == Rep::Double ? vmovsd(place, use(argument, xmm15)) : mov(place, use(argument, rax));
  }
  callHelper(node.bits(), node.liveAcross);
  cmp(rax, pooled(Value::unset().bits()));
  je(exitOf(node));
  define(node, rax);
}

void Emitter::callFunction(const Node& node) {
  loadInto(rax, *node.in[0]);
  if (node.imm != 0) add(frame, slotOffset(node.imm));
  if (node.op == Ir::Interpret) {
    call(glue_.interpret);
  } else {
    call(ptr[rax - sizeof(Insn) + offsetof(Insn, machineCode)]);
  }
  if (node.imm != 0) sub(frame, slotOffset(node.imm));
  if (node.op == Ir::Call) define(node, rax);
}

}  // namespace paralox::native
