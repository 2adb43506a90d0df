// Loads and stores, the write barrier, allocation, and looking at what a value is.

#include <bit>

#include "paralox/core/native/x64/emitter.hpp"

namespace paralox::native {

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

}  // namespace paralox::native
