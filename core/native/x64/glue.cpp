#include "paralox/core/native/x64/glue.hpp"

#include "paralox/core/native/backend/backend.hpp"
#include "paralox/core/native/runtime/helpers.hpp"
#include "paralox/core/native/x64/assembler.hpp"

namespace paralox::native {
namespace {

class GlueWriter : Assembler {
 public:
  GlueWriter(CodeSpace& codeSpace, std::span<std::uint8_t> room) : Assembler(codeSpace, room) {}

  std::size_t write(Glue& glue) {
    glue.enter = getCurr<decltype(glue.enter)>();
    waysInAndOut(glue);
    glue.allocate = start();
    keepingRegisters(helpers::allocate);
    returnOrLeave();
    glue.remember = start();
    remember();
    glue.refuel = start();
    keepingRegisters(helpers::refuel);
    ret();
    glue.growStack = start();
    mov(inMachine(&machine.fp), frame);
    keepingRegisters(helpers::growStack);
    mov(frame, inMachine(&machine.fp));
    ret();
    glue.interpret = start();
    interpret();
    return getSize();
  }

 private:
  const void* start() {
    align(16);
    return getCurr();
  }

  void waysInAndOut(Glue& glue) {
    const std::array kept{rbx, rbp, r12, r13, r14, r15};
    Label stop;
    Label unwind;
    for (const Reg64& each : kept) push(each);
    mov(data(&context.entryStack), rsp);
    mov(machineBase, Value::raw(&machine).bits());
    mov(untag, 0 - kFirstCell);
    mov(frame, inMachine(&machine.fp));
    mov(fuel, inMachine(&machine.fuel));
    call(rdi);
    mov(data(context.arguments.data()), rax);
    mov(eax, Backend::kReturned);
    L(stop);
    mov(inMachine(&machine.fp), frame);
    mov(inMachine(&machine.fuel), fuel);
    L(unwind);
    mov(rsp, data(&context.entryStack));
    for (auto each = kept.rbegin(); each != kept.rend(); ++each) pop(*each);
    ret();

    glue.exit = start();
    saveRegisters(kAllocatable);
    jmp(stop);
    glue.uncompiled = start();
    mov(inMachine(&machine.pc), rax);
    mov(eax, Backend::kUncompiled);
    jmp(stop);
    L(leave_);
    mov(eax, Backend::kLeft);
    jmp(unwind);
  }

  void keepingRegisters(HelperFunction helper) {
    mov(data(context.arguments.data()), rax);
    callHelper(reinterpret_cast<std::uintptr_t>(helper), kClobbered);
    test(rax, rax);
  }

  void returnOrLeave() {
    jz(leave_);
    ret();
  }

  /// The rest of `Heap::tryStore`, for the slot at rax.
  void remember() {
    const Heap::FastPaths heap = machine.heap.fastPaths();
    Label again;
    Label done;
    Label full;
    mov(rdx, qword[rax]);
    testYoung(rdx);
    jb(done);
    L(again);
    mov(rdx, inMachine(heap.rememberedTop));
    cmp(rdx, inMachine(heap.rememberedEnd));
    je(full);
    mov(qword[rdx], rax);
    add(rdx, sizeof(Value*));
    mov(inMachine(heap.rememberedTop), rdx);
    L(done);
    ret();
    L(full);
    keepingRegisters(helpers::remember);
    jnz(again);
    jmp(leave_);
  }

  void interpret() {
    Label called;
    Label returned;
    Label dropped;
    mov(inMachine(&machine.pc), rax);
    mov(inMachine(&machine.fp), frame);
    callHelper(reinterpret_cast<std::uintptr_t>(helpers::interpret), 0);
    mov(frame, inMachine(&machine.fp));
    cmp(rax, helpers::kFinished);
    jb(leave_);
    ja(called);
    ret();

    L(called);
    call(ptr[rax - sizeof(Insn) + offsetof(Insn, machineCode)]);
    // The routine that keeps a new object may stand between, and then that is the result.
    mov(rdx, qword[frame + kReturnRegister * sizeof(Value)]);
    mov(frame, qword[frame + kCallerRegister * sizeof(Value)]);
    cmp(rdx, pooled(Value::raw(machine.routines.construct->entry).bits()));
    jne(returned);
    mov(rax, qword[frame + kFirstParameter * sizeof(Value)]);
    mov(rdx, qword[frame + kReturnRegister * sizeof(Value)]);
    mov(frame, qword[frame + kCallerRegister * sizeof(Value)]);
    L(returned);
    // A write has no register for a result.
    movzx(ecx, byte[rdx + offsetof(Insn, quick)]);
    add(rcx, pooled(Value::raw(kResultUses.data()).bits()));
    cmp(byte[rcx], static_cast<std::uint8_t>(ResultUse::Store));
    jne(dropped);
    movzx(edx, word[rdx + offsetof(Insn, a)]);
    mov(qword[frame + rdx * sizeof(Value)], rax);
    L(dropped);
    ret();
  }

  Label leave_;
};

}  // namespace

Glue::Glue(CodeSpace& space) {
  space.addCode([&](std::span<std::uint8_t> room) { return GlueWriter(space, room).write(*this); });
  space.keep();
}

}  // namespace paralox::native
