// Calls of helpers, of other compiled code and of the interpreter, and the checks of steps and of the stack.

#include "paralox/core/native/x64/emitter.hpp"

namespace paralox::native {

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
