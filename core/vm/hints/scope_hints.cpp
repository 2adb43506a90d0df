// Why a variable that the program does declare has no value where it is used.

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/contains.hpp>

#include "paralox/core/vm/hints/finders.hpp"

namespace paralox::hints {
namespace {

bool hasGlobal(const Machine& machine, const std::string& name) {
  return ranges::any_of(machine.globals.all(), [&](const Global& global) {
    return global.name->text == name && !global.value.isUnset();
  });
}

/// The functions around the frame's own, innermost first.
std::vector<const Function*> enclosingFunctions(const Machine& machine, const Frame& frame) {
  std::vector<const Function*> unit;
  for (const Code& code : machine.program.codes()) {
    if (code.source == frame.code->source) unit.push_back(code.function);
  }
  std::vector<const Function*> found;
  // A function comes after the one in which it is written.
  for (std::size_t index = frame.code->function->parent, limit = unit.size(); index < limit;
       index = unit[limit]->parent) {
    found.push_back(unit[index]);
    limit = index;
  }
  return found;
}

bool hasLocal(const Function& function, std::string_view name) {
  return ranges::contains(function.locals, name, &LocalInfo::name);
}

bool isLocalAround(const Machine& machine, const Frame& frame, std::string_view name) {
  return ranges::any_of(enclosingFunctions(machine, frame),
                        [&](const Function* each) { return hasLocal(*each, name); });
}

Position positionOf(const Frame& frame, const Insn* insn) {
  return frame.code->function->positions[frame.code->indexOf(insn)];
}

/// For a frame that has yet to reach `store`, which gives a variable its first value. If the name stands
/// before the frame's place all the same, then the frame is in the initializer.
Hint hintForRunningDeclaration(const Frame& frame, const Insn* store, const std::string& name) {
  if (positionOf(frame, store) > positionOf(frame, frame.pc)) return std::nullopt;
  return fmt::format(
      "The declaration of '{0}' on {1} is still running, so '{0}' has no value yet. Work out its first value "
      "without using '{0}'.",
      name, frame.code->spanOf(store).shortPlace());
}

Hint hintForRunningLocal(const Machine& machine, const std::string& name) {
  for (const Frame& frame : visibleFrames(machine)) {
    const LocalInfo* innermost = nullptr;
    for (const LocalInfo* local : frame.variables()) {
      if (local->name == name) innermost = local;
    }
    if (innermost == nullptr) continue;
    for (const Insn* insn = frame.pc; insn < frame.code->entry + innermost->to; ++insn) {
      if (writes(*insn, innermost->reg) || (insn->op() == Op::SetBox && insn->a == innermost->reg))
        return hintForRunningDeclaration(frame, insn, name);
    }
    break;
  }
  return std::nullopt;
}

}  // namespace

Hint hintForLaterDeclaration(const Machine& machine, const std::string& name) {
  const Frame script = visibleFrames(machine).back();
  for (const Insn* insn = script.pc; insn < script.code->entry + script.code->size; ++insn) {
    if (insn->op() != Op::DefineGlobal || insn->global->name->text != name) continue;
    if (Hint running = hintForRunningDeclaration(script, insn, name)) return running;
    const std::string declared = script.code->spanOf(insn).shortPlace();
    const std::string needed = script.span().shortPlace();
    return fmt::format("The declaration of '{}' on {} has not run yet. Move it {}.", name, declared,
                       needed == declared ? "before the statement that needs it" : "above " + needed);
  }
  return std::nullopt;
}

std::string hintForUnsetLocal(const Machine& machine, const Frame& frame, const std::string& name) {
  const bool isOwn = hasLocal(*frame.code->function, name);
  const bool hidesAnother = hasGlobal(machine, name) || (isOwn && isLocalAround(machine, frame, name));
  if (!machine.assigningDeclares) {
    if (Hint running = hidesAnother ? std::nullopt : hintForRunningLocal(machine, name)) return *running;
    return fmt::format(
        "The declaration of the local '{0}' has not run yet. {1}", name,
        hidesAnother
            ? fmt::format("It hides the outer '{}' in all of its block, so rename one of them.", name)
            : "Move it above " + frame.span().shortPlace() + ".");
  }
  if (!isOwn)
    return fmt::format("'{}' is a local of a function around this one, which has given it no value yet.",
                       name);
  return fmt::format(
      "Assigning to '{}' makes it a local in all of {}, and here it has no value yet.{}", name, frame.title(),
      hidesAnother ? fmt::format(" To use the outer one, start the function with 'nonlocal {};'.", name)
                   : "");
}

Hint hintForLocalOutOfScope(const Machine& machine, const Frame& frame, const std::string& name) {
  // Under dynamic scope it is the callers that count, and not the functions around this one.
  if (!hasLocal(*frame.code->function, name) &&
      (machine.hasDynamicScope || !isLocalAround(machine, frame, name)))
    return std::nullopt;
  return fmt::format("The local '{}' can be used only after its declaration, and in the block that has it.",
                     name);
}

}  // namespace paralox::hints
