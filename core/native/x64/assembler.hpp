#pragma once

#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include "paralox/core/native/backend/code_space.hpp"
#include "paralox/core/native/ir/sorts.hpp"

namespace paralox::native {

// rax, rdx, xmm14 and xmm15 are scratch. These are the registers that nodes may have.
inline constexpr std::array<std::uint16_t, 9> kGeneralRegisters{5, 12, 1, 6, 7, 8, 9, 10, 11};
inline constexpr std::array<std::uint16_t, 14> kVectorRegisters{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};

/// An assembler that knows the conventions of compiled code. Write the operand of `call` or `jmp` as
/// `ptr[...]`: newer Xbyaks refuse `qword[...]` there.
class Assembler : public Xbyak::CodeGenerator {
 protected:
  using Reg64 = Xbyak::Reg64;
  using Xmm = Xbyak::Xmm;
  using Label = Xbyak::Label;
  using Address = Xbyak::Address;

  Assembler(CodeSpace& codeSpace, std::span<std::uint8_t> room)
      : CodeGenerator(room.size(), room.data()),
        space(codeSpace),
        context(codeSpace.context()),
        machine(*context.machine) {
    setDefaultJmpNEAR(true);
  }

  const Reg64& frame = rbx;
  const Reg64& untag = r13;  ///< Adding it to a cell's `Value` gives the cell's address.
  const Reg64& fuel = r14;
  const Reg64& machineBase = r15;

  static Xbyak::Reg32e sized(const Reg64& reg, bool isWide) {
    return Xbyak::Reg32e(reg.getIdx(), isWide ? 64 : 32);
  }
  /// In the context or the rest of the space's data.
  Address data(const void* address) { return qword[rip + address]; }
  Address inMachine(const void* member) {
    return qword[machineBase + (static_cast<const char*>(member) - reinterpret_cast<const char*>(&machine))];
  }
  Address pooled(std::uint64_t bits) {
    const void*& address = pool_[bits];
    if (address == nullptr) address = space.addData(&bits, sizeof(bits));
    return data(address);
  }
  /// Leaves the carry set if the value in `scratch` is a young cell.
  void testYoung(const Reg64& scratch) {
    sub(scratch, pooled(machine.heap.fastPaths().youngBits));
    cmp(scratch, static_cast<std::uint32_t>(Heap::kNurseryReserve));
  }

  /// By the bits of `Node::liveAcross`.
  void saveRegisters(std::uint32_t which) {
    for (int i = 0; i < static_cast<int>(kRegisterCount); ++i) {
      if ((which >> i & 1U) != 0) mov(data(&context.general[i]), Reg64(i));
      if ((which >> (i + kRegisterCount) & 1U) != 0) vmovsd(data(&context.vector[i]), Xmm(i));
    }
  }
  void restoreRegisters(std::uint32_t which) {
    for (int i = 0; i < static_cast<int>(kRegisterCount); ++i) {
      if ((which >> i & 1U) != 0) mov(Reg64(i), data(&context.general[i]));
      if ((which >> (i + kRegisterCount) & 1U) != 0) vmovsd(Xmm(i), data(&context.vector[i]));
    }
  }
  /// Of the registers that nodes may have, those that C++ does not keep.
  static constexpr std::uint32_t kClobbered = 0x3FFF'0FC2;
  static constexpr std::uint32_t kAllocatable = kClobbered | 1U << 5U | 1U << 12U;

  void callHelper(std::uint64_t helper, std::uint32_t live) {
    saveRegisters(live & kClobbered);
    mov(inMachine(&machine.fuel), fuel);
    lea(rdi, data(&context));
    mov(data(&context.helperStack), rsp);
    and_(rsp, -16);
    mov(rax, helper);
    call(rax);
    mov(rsp, data(&context.helperStack));
    mov(fuel, inMachine(&machine.fuel));
    restoreRegisters(live & kClobbered);
  }

  CodeSpace& space;
  Context& context;
  Machine& machine;

 private:
  HashMap<std::uint64_t, const void*> pool_;
};

}  // namespace paralox::native
