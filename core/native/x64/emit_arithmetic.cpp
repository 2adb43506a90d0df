// Arithmetic on doubles, and on whole numbers, which exits where a double would give another result.

#include <bit>

#include "paralox/core/native/x64/emitter.hpp"

namespace paralox::native {
namespace {

constexpr std::uint64_t kSignOfDouble = Value(-0.0).bits();

}  // namespace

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

void Emitter::bitwise(const Node& node) {
  loadInto(rax, *node.in[0]);
  const Reg64 other = use(*node.in[1], rdx);
  if (node.op == Ir::BitAnd) and_(rax, other);
  if (node.op == Ir::BitOr) or_(rax, other);
  if (node.op == Ir::BitXor) xor_(rax, other);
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

}  // namespace paralox::native
