// Reading and assigning variables. The resolver has decided where each one lives: in a register, a closure, a
// box, a declarer's frame or a global. This file emits the instructions for each of those places.

#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {

InternalError FunctionCompiler::lost(const Variable& variable) const {
  return InternalError("closure conversion lost the variable '" + std::string(nameOf(variable)) +
                       "' of line " + std::to_string(context_.tree.map->lineAt(variable.at)) + ".");
}

// Under dynamic scope, a variable that a callee may assign lives in the global of its name for a while.
bool FunctionCompiler::isInGlobal(const Variable& variable) const {
  if (variable.assignedByCallees) return true;
  return variable.globalVersion && (parent_ == nullptr || !context_.resolution.isCapturable(variable));
}

std::uint32_t FunctionCompiler::globalOf(const Variable& variable, GlobalPart part) {
  return unit_.global(variable.name, variable.globalVersion.value_or(0), part);
}

FunctionCompiler::Location FunctionCompiler::locate(const Variable& variable) const {
  Register hops = 0;
  const FunctionCompiler* compiler = this;
  for (; compiler->facts_.lifted && &compiler->facts_ != variable.owner; compiler = compiler->parent_) ++hops;
  if (&compiler->facts_ == variable.owner) {
    if (context_.registers[variable.id] == 0) throw lost(variable);
    return {hops, false, context_.registers[variable.id]};
  }
  const auto capture = compiler->captures_.find(&variable);
  if (capture == compiler->captures_.end()) throw lost(variable);
  return {hops, true, capture->second};
}

Register FunctionCompiler::hopsTo(const FunctionFacts& declarer) const {
  Register hops = 0;
  for (const FunctionFacts* function = &facts_; function != &declarer; function = function->parent) ++hops;
  return hops;
}

/// The register that can stand for this use as an operand, if there is one.
std::optional<Register> FunctionCompiler::plainRegister(const Use& use) const {
  const Variable& variable = *use.variable();
  if (use.candidates.size() > 1 || use.mayBeUnset || variable.owner != &facts_ || variable.isBoxed() ||
      isInGlobal(variable) || isNoted(variable)) {
    return std::nullopt;
  }
  return locate(variable).index;
}

std::optional<Register> FunctionCompiler::assignableRegister(const Use& use) const {
  return use.variable()->readByCallees || mayBeAnnotated(*use.variable()) ? std::nullopt : plainRegister(use);
}

Register FunctionCompiler::place(const Variable& variable, Register reg) {
  return context_.registers[variable.id] = reg;
}

/// A register with the variable's box, or with its value if it has none.
Register FunctionCompiler::fetchCell(const Variable& variable, Register scratch) {
  if (isInGlobal(variable)) {
    emit({.op = Op::PeekGlobal, .a = scratch, .k = globalOf(variable)});
    return scratch;
  }
  const Location location = locate(variable);
  if (location.hops > 0) {
    emit({Op::GetOuter, scratch, location.isCapture ? kClosureRegister : location.index, location.hops});
    if (location.isCapture) emit({Op::GetCaptureOf, scratch, scratch, location.index});
  } else if (location.isCapture) {
    emit({.op = Op::GetCapture, .a = scratch, .c = location.index});
  } else {
    return location.index;
  }
  return scratch;
}

void FunctionCompiler::load(const Variable& variable, Register to) {
  const Register cell = fetchCell(variable, to);
  if (variable.isBoxed()) {
    emit({Op::GetBox, to, cell});
  } else {
    move(to, cell);
  }
}

void FunctionCompiler::store(const Variable& variable, Register from) {
  const Temporaries temporaries(*this);
  if (isInGlobal(variable) || variable.readByCallees)
    emit({.op = Op::SetGlobal, .a = from, .k = globalOf(variable)});
  if (isInGlobal(variable)) return;
  if (variable.isBoxed()) return emit({Op::SetBox, fetchCell(variable, reserve()), from});
  const Location location = locate(variable);
  if (location.isCapture) {
    if (!variable.isOnlyCopied) throw lost(variable);
    emit({.op = Op::SetCapture, .a = from, .c = location.index});
  } else if (location.hops > 0) {
    emit({Op::SetOuter, from, location.index, location.hops});
  } else {
    move(location.index, from);
  }
}

void FunctionCompiler::loadUse(const Use& use, Target to, bool mustBeSet) {
  if (use.candidates.empty()) return loadConstant(to.reg, Unset{});
  const Temporaries temporaries(*this);
  const Variable& last = *use.candidates.back();
  const bool checks = mustBeSet && use.mayBeUnset && !isInGlobal(last);
  // A variable must keep its value if the read fails.
  const Register reg = checks || use.candidates.size() > 1 ? scratchFor(to) : to.reg;
  Label found;
  for (const Variable* candidate : use.candidates.first(use.candidates.size() - 1)) {
    load(*candidate, reg);
    if (mustBeSet) note(NoteInfo::Kind::Read, *candidate, reg, use.reason);
    emitJump(found, {Op::IfSet, reg});
  }
  if (mustBeSet && isInGlobal(last)) {
    emit({.op = Op::GetGlobal, .a = reg, .k = globalOf(last)});
  } else {
    load(last, reg);
  }
  if (mustBeSet) note(NoteInfo::Kind::Read, last, reg, use.reason);
  if (checks) emit({.op = Op::CheckDefined, .a = reg, .k = unit_.name(last.name)});
  land(found);
  move(to.reg, reg);
}

void FunctionCompiler::storeUse(const Use& use, Register from) {
  const Temporaries temporaries(*this);
  const Variable& last = *use.candidates.back();
  // The instruction that assigns a global refuses one that is undeclared, which one that is preset is not.
  const bool isChecked = isInGlobal(last) && !(last.isChosen && last.isPreset);
  const bool checks = use.mayBeUnset && !isChecked && !last.mayBeAssignedUnset;
  const Register present = checks || use.candidates.size() > 1 ? reserve() : from;
  std::vector<Label> chosen(use.candidates.size() - 1);
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    load(*use.candidates[i], present);
    emitJump(chosen[i], {Op::IfSet, present});
  }
  if (checks) {
    load(last, present);
    emit({.op = Op::CheckDefined, .a = present, .k = unit_.name(last.name)});
  }
  check(last, from);
  store(last, from);
  note(NoteInfo::Kind::Assign, last, from, use.reason);
  Label done;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    emitJump(done, {Op::Jump});
    land(chosen[i]);
    check(*use.candidates[i], from);
    store(*use.candidates[i], from);
    note(NoteInfo::Kind::Assign, *use.candidates[i], from, use.reason);
  }
  land(done);
}

/// Makes `reg`, which holds its first value, the home of a local variable.
void FunctionCompiler::initialize(const Variable& variable, Register reg) {
  place(variable, reg);
  openLocal(variable, reg);
  if (variable.isBoxed()) emit({Op::NewBox, reg, reg});
  if (variable.readByCallees) {
    emit({.op = Op::BindDynamic, .a = reg, .k = globalOf(variable)});
    note(NoteInfo::Kind::BindsDynamically, variable, reg);
    ++dynamicBindings_;
    bindAnnotation(variable);
  }
}

void FunctionCompiler::startUnset(const Variable& variable, Register reg) {
  loadConstant(reg, Unset{});
  initialize(variable, reg);
}

/// Takes a register for the rest of the scope if the declaration needs one, else returns 0.
Register FunctionCompiler::registerToDefine(const Use& declaration) {
  const Variable& variable = *declaration.variable();
  return variable.globalVersion || context_.registers[variable.id] != 0 ? 0 : reserve();
}

/// For a new local, `value` is the register from `registerToDefine`.
void FunctionCompiler::define(const Use& declaration, Register value, DeclaredTypes types) {
  const Variable& variable = *declaration.variable();
  defineTypes(variable, types);
  if (variable.globalVersion) {
    emit({.op = variable.outlastsBlock ? Op::SetGlobal : Op::DefineGlobal,
          .a = value,
          .k = globalOf(variable)});
    note(NoteInfo::Kind::BindsGlobal, variable, value);
  } else if (context_.registers[variable.id] == 0) {
    initialize(variable, value);
  } else {
    store(variable, value);
  }
}

void FunctionCompiler::unbindDownTo(std::uint32_t count) {
  if (dynamicBindings_ > count)
    emit({.op = Op::UnbindDynamic, .c = static_cast<Register>(dynamicBindings_ - count)});
}

}  // namespace paralox
