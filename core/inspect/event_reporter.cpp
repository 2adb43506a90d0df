// The events of statements, variables, errors and functions. Those of look-ups are in look_up_events.cpp.

#include "paralox/core/inspect/event_reporter.hpp"

#include "paralox/core/vm/machine.hpp"

namespace paralox {

std::size_t EventReporter::frame() const { return machine_.stack.offsetOf(machine_.fp); }

// Frames that an error unwound leave without a word, so the depth comes from their places on the stack.
Event EventReporter::start(Event::Kind kind) {
  while (!frames_.empty() && frames_.back() >= frame()) frames_.pop_back();
  const std::size_t depth = frames_.size();
  const Code& code = machine_.program.codeAt(machine_.pc);
  if (code.isHidden) return {kind, machine_.span(), depth};
  frames_.push_back(frame());
  return {kind, code.spanOf(machine_.pc), depth};
}

// Variables

EventReporter::Declarations& EventReporter::declarationsOf(const Global& global) {
  Declarations& declarations = declarations_[&global];
  const auto hidden = machine_.globals.hidden();
  const auto hasEnded = [&](const Binding& binding) {
    return binding.hiddenIndex >= hidden.size() || hidden[binding.hiddenIndex].global != &global;
  };
  while (!declarations.bindings.empty() && hasEnded(declarations.bindings.back()))
    declarations.bindings.pop_back();
  return declarations;
}

void EventReporter::note(const NoteInfo& note, const Global* global, Value value) {
  using enum NoteInfo::Kind;
  if (note.kind == Statement) return observer_.observe(start(Event::Kind::Statement));
  const auto declaration = [&] {
    return machine_.program.codeAt(machine_.pc).source->spanAt(note.declaredAt);
  };
  if (note.kind == BindsGlobal) {
    declarationsOf(*global).topLevel = declaration();
    return;
  }
  if (note.kind == BindsDynamically) {
    std::vector<Binding>& bindings = declarationsOf(*global).bindings;
    const std::size_t index = machine_.globals.hidden().size() - 1;
    if (!bindings.empty() && bindings.back().hiddenIndex == index) bindings.pop_back();
    return bindings.push_back({index, declaration()});
  }
  if (value.isUnset()) return;  // The name's next candidate is tried, or the use fails.
  Event event = start(note.kind == Declare ? Event::Kind::Declare
                      : note.kind == Read  ? Event::Kind::Variable
                                           : Event::Kind::Assign);
  event.name = note.name;
  event.value = describer_.describe(value);
  if (global != nullptr) {
    const Declarations& known = declarationsOf(*global);
    event.declaration = known.bindings.empty() ? known.topLevel : known.bindings.back().declaration;
  } else {
    event.declaration = declaration();
  }
  if (!note.reason.empty())
    event.reasoning.reasons.push_back({std::string(note.rule), std::string(note.reason)});
  observer_.observe(event);
}

void EventReporter::failed(const RuntimeError& error) {
  if (std::exchange(errorReported_, false)) return;
  Event event = start(Event::Kind::Error);
  if (error.unknown == RuntimeError::Unknown::Variable) {
    event.kind = machine_.pc->op() == Op::SetGlobal ? Event::Kind::Assign : Event::Kind::Variable;
    event.name = error.unknownName;
  }
  event.error = error.message;
  observer_.observe(event);
}

// Functions

bool EventReporter::watches(Op op, const Code& code) const {
  switch (op) {
    // A built-in's or a model's code is hidden, but its result is the result of the program's operation.
    case Op::Perform:
    case Op::Decide:
    case Op::Return:
    case Op::ReturnK: return true;
    case Op::Closure:
    case Op::TypedClosure:
    case Op::AddMethod: return !code.isHidden;
    default: return false;
  }
}

void EventReporter::watch(void (*run)(Machine&)) {
  const Insn& insn = *machine_.pc;
  current_.reset();
  switch (insn.op()) {
    case Op::Return:
    case Op::ReturnK:
      run(machine_);
      // The machine is now just after the instruction that made the call, whose register has the result.
      return returned(machine_.fp[machine_.pc[-1].a]);
    case Op::Decide: {
      const Value result = machine_.fp[insn.a];
      run(machine_);
      return returned(result);
    }
    case Op::Closure:
    case Op::TypedClosure: return watchClosure(run);
    case Op::AddMethod: return watchMethod(run, machine_.fp[insn.a], machine_.fp[insn.b]);
    case Op::SetField:
      if (machine_.caches.site(insn).info.question != Question::DefineMethod) break;
      return watchMethod(run, machine_.fp[insn.c], machine_.fp[insn.a]);
    default: break;
  }
  watchLookUp(run);
}

void EventReporter::watchClosure(void (*run)(Machine&)) {
  const Register result = machine_.pc->a;
  if (machine_.pc->code->function->isVariable) return run(machine_);  // The program wrote no function.
  Event event = start(Event::Kind::Closure);
  run(machine_);
  describer_.identify(machine_.fp[result]);
  event.value = describer_.describe(machine_.fp[result]);
  event.name = event.value->text;
  observer_.observe(event);
}

void EventReporter::watchMethod(void (*run)(Machine&), Value holder, Value method) {
  Event event = start(Event::Kind::Method);
  if (kindOf(holder) == Kind::Generic) describer_.identify(holder);
  event.subject = describer_.describe(holder);
  event.value = describer_.describe(method);
  event.name = event.value->text;
  run(machine_);
  observer_.observe(event);
}

void EventReporter::returned(Value result) {
  while (!unfinished_.empty() && unfinished_.back().frame > frame()) unfinished_.pop_back();
  if (unfinished_.empty() || unfinished_.back().frame != frame()) return;
  Unfinished& operation = unfinished_.back();
  Event event{Event::Kind::Return,       operation.span,    operation.depth,
              std::move(operation.name), operation.isSuper, operation.kind};
  if (operation.subject) event.subject = std::move(*operation.subject);
  event.callee = std::move(operation.callee);
  unfinished_.pop_back();
  event.value = describer_.describe(result);
  observer_.observe(event);
}

}  // namespace paralox
