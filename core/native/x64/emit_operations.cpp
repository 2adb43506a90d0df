// The choice of code for each node. Those that take only an instruction or two are here.

#include <bit>

#include "paralox/core/native/x64/emitter.hpp"

namespace paralox::native {
namespace {

constexpr std::size_t kPrefetchDistance = 1024;
constexpr int kSlotShift = std::countr_zero(sizeof(Value));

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
    case Ir::Advance: lea(out, ptr[use(*node.in[0], rax) + node.bits()]); break;
    case Ir::Offset: lea(out.cvt32(), ptr[use(*node.in[0], rax) + node.bits()]); break;
    case Ir::ShiftRight:
      loadInto(out, *node.in[0]);
      sar(out.cvt32(), static_cast<int>(node.imm));
      break;
    case Ir::Modulo: return modulo(node);
    case Ir::BitAnd:
    case Ir::BitOr:
    case Ir::BitXor: return bitwise(node);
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

}  // namespace paralox::native
