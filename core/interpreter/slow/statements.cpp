// The instructions that are too simple or too rare to need a slow path of their own: those for variables, and
// the remaining statements.

#include "paralox/core/interpreter/slow/operands.hpp"
#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/runtime/words.hpp"

namespace paralox::slow {
namespace {

[[noreturn]] void undefined(const Name& name) {
  throw RuntimeError::undefined(RuntimeError::Unknown::Variable, name.text);
}

void print(Machine& machine, const Operands& at) {
  std::string& text = machine.display.scratch();
  machine.display.append(text, at.a());
  machine.host.print(text, at.insn.line != 0 ? at.insn.line : machine.mainLine());
  machine.spendOn(text.size());
}

}  // namespace

void other(Machine& machine) {
  const Operands at(machine);
  const Insn& insn = at.insn;
  Heap& heap = machine.heap;
  switch (insn.op()) {
    case Op::GetGlobal:
    case Op::SetGlobal: undefined(*insn.global->name);
    case Op::CheckDefined: undefined(*insn.name);
    case Op::DefineGlobal:
      insn.global->announceChange();
      insn.global->define(at.a());
      break;
    case Op::BindDynamic:
      machine.globals.makeRoomToBind();
      machine.globals.bind(*insn.global, at.a(), at.frame);
      break;
    case Op::Turn: {
      const Value next = machine.switches.turned(at.a(), at.b(), insn.c != 0);
      if (!machine.globals.canBindQuickly()) machine.globals.makeRoomToBind();
      machine.globals.bind(machine.switches.current, next, at.frame);
      break;
    }
    case Op::NewBox: {
      auto* box = heap.allocate<Box>(Kind::Box);
      box->value = at.b();
      at.a() = Value(box);
      break;
    }
    case Op::SetBox: heap.store(at.a().as(), at.a().as<Box>()->value, at.b()); break;
    case Op::SetCapture: {
      auto* closure = at.frame[kClosureRegister].as<Closure>();
      heap.store(closure, closure->captures()[insn.c], at.a());
      break;
    }
    case Op::ExtendList:
      for (const Value item : std::span(at.window(), insn.c)) append(heap, at.a().as<List>(), item);
      break;
    case Op::ForwardType: at.a() = machine.hierarchy.makeForward(*insn.name); break;
    case Op::CompleteType: machine.hierarchy.complete(at.a(), at.b().as()); break;
    case Op::Become:
      if (kindOf(at.b()) == Kind::Word) {
        relabel(heap, machine.hierarchy, at.a().as(), *at.b().as<Word>()->name);
      } else {
        reparent(heap, machine.hierarchy, at.a().as(), {&machine.hierarchy.typeOf(at.b().as())});
      }
      break;
    case Op::NewWord: at.a() = newWord(heap, *insn.name); break;
    case Op::Note: machine.reporter->note(*insn.note, insn.noted, at.a()); break;
    case Op::Print: print(machine, at); break;
    default: throw InternalError(std::string(infoOf(insn.op()).name) + " has no slow path.");
  }
  ++machine.pc;
}

}  // namespace paralox::slow
