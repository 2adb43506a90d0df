#pragma once

#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include "paralox/core/native/backend/moves.hpp"
#include "paralox/core/native/ir/sorts.hpp"
#include "paralox/core/native/runtime/code_space.hpp"

namespace paralox::native {

// rax, rdx, xmm14 and xmm15 are scratch. These are the registers that nodes may have.
inline constexpr std::array<std::uint16_t, 9> kGeneralRegisters{5, 12, 1, 6, 7, 8, 9, 10, 11};
inline constexpr std::array<std::uint16_t, 14> kVectorRegisters{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
inline constexpr SpareRegisters kSpareRegisters{2, 14};  // rdx and xmm14

constexpr RegisterSet setOf(std::span<const std::uint16_t> registers, bool isVector) {
  RegisterSet set = 0;
  for (const std::uint16_t index : registers) set |= RegisterSet{1} << bitOfRegister(index, isVector);
  return set;
}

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

  // These four keep their meaning in all compiled code.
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

  void saveRegisters(RegisterSet which) {
    for (int i = 0; i < kRegistersOfEachClass; ++i) {
      if (holds(which, i, false)) mov(data(&context.general[i]), Reg64(i));
      if (holds(which, i, true)) vmovsd(data(&context.vector[i]), Xmm(i));
    }
  }
  void restoreRegisters(RegisterSet which) {
    for (int i = 0; i < kRegistersOfEachClass; ++i) {
      if (holds(which, i, false)) mov(Reg64(i), data(&context.general[i]));
      if (holds(which, i, true)) vmovsd(Xmm(i), data(&context.vector[i]));
    }
  }
  static constexpr RegisterSet kAllocatable = setOf(kGeneralRegisters, false) | setOf(kVectorRegisters, true);
  /// Of those, the ones that a C++ function may change under the System V ABI: all but rbp and r12.
  static constexpr RegisterSet kClobbered = kAllocatable & ~setOf(std::array<std::uint16_t, 2>{5, 12}, false);

  void callHelper(std::uint64_t helper, RegisterSet live) {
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
  static constexpr int kRegistersOfEachClass = 16;
  static bool holds(RegisterSet set, int index, bool isVector) {
    return (set >> bitOfRegister(index, isVector) & 1U) != 0;
  }

  HashMap<std::uint64_t, const void*> pool_;
};

}  // namespace paralox::native
