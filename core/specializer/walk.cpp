// The instructions, one by one. What can't be done now is copied to the residual code.

#include "paralox/core/specializer/walk.hpp"

#include <algorithm>

namespace paralox::specializer {
namespace {

constexpr std::size_t kMostSteps = 4000;

/// These are too rare in a model's function to be worth following.
bool isRare(Op op) {
  using enum Op;
  constexpr std::array kRare{DefineGlobal, BindDynamic, UnbindDynamic, SetCapture,  TypedClosure,
                             TopGeneric,   NewGeneric,  AddMethod,     ForwardType, CompleteType,
                             GetMember,    SetMember,   TypeOf,        Note};
  return std::find(kRare.begin(), kRare.end(), op) != kRare.end();
}

}  // namespace

const Outline& Walk::outlineOf(const Code& code) {
  return attempt_.findings.outlines.try_emplace(&code, attempt_.machine, code).first->second;
}

Known Walk::run(const Code& code, const Known& closure, const Knowns& arguments, const Activation* declarer) {
  const LoadedLibrary& library = attempt_.library;
  const Function& source = library.library.unit.functions[code.function - library.codes.front()->function];
  Activation activation{
      code, source, outlineOf(code), path_.registers.size(), frame_, declarer, std::vector<Paths>(code.size)};
  if (!activation.outline.isSupported) attempt_.failInnermost();
  frame_ = &activation;
  path_.registers.resize(activation.base + source.frameSize);
  at(kClosureRegister) = closure;
  std::copy(arguments.begin(), arguments.end(), &at(kClosureRegister) + kFirstParameter);
  const Position outer = position_;
  walk(0, code.size, false);
  position_ = outer;
  frame_ = activation.caller;
  merge(std::move(activation.returned));
  if (!isAlive_) return {};
  const Known result = path_.registers.back();
  path_.registers.pop_back();
  return result;
}

void Walk::walk(std::uint32_t from, std::uint32_t to, bool isLoopBody) {
  const std::map<std::uint32_t, Loop>& loops = frame_->outline.loops;
  for (std::uint32_t pc = from; pc < to; ++pc) {
    if (const auto inner = loops.find(pc); inner != loops.end() && !(isLoopBody && pc == from)) {
      loop(pc, inner->second);
      pc = inner->second.end - 1;
      continue;
    }
    if (!frame_->waiting[pc].empty()) mergeAt(pc);
    if (!isAlive_) continue;
    if (++attempt_.steps > kMostSteps) {
      attempt_.open.resize(std::min<std::size_t>(attempt_.open.size(), 1));
      attempt_.failInnermost();
    }
    frame_->pc = pc;
    position_ = frame_->source.positions[pc];
    step();
  }
  if (isAlive_) frame_->waiting[to].push_back(setAside());
}

void Walk::step() {
  const Instruction& instruction = current();
  if (stepOnCell()) return;
  if (infoOf(instruction.op).jumps()) return branch(foldTest(), instruction);
  if (const std::optional<Value> value = foldOperator()) return give(Known::constant(*value));
  const auto outer = [&]() -> Known& {
    return path_.registers[declarer(instruction.c).base + instruction.b];
  };
  const std::vector<SiteInfo>& sites = attempt_.library.library.unit.sites;
  switch (instruction.op) {
    case Op::Move: return give(at(instruction.b));
    case Op::LoadConstant: return give({Known::Sort::Constant, instruction.k, loaded().constant});
    case Op::GetGlobal:
      if (loaded().global->isAssigned || loaded().global->value.isUnset()) return copy(instruction);
      return give(Known::constant(loaded().global->value));
    case Op::GetCapture: return give(capture(at(kClosureRegister), instruction.c));
    case Op::GetCaptureOf: return give(capture(at(instruction.b), instruction.c));
    case Op::GetOuter: return give(outer());
    case Op::SetOuter: outer() = at(instruction.a); return;
    case Op::CheckDefined: return at(instruction.a).isVirtual() ? void() : copy(instruction);
    case Op::Closure: return makeClosure();
    case Op::Return: return leave(at(instruction.a));
    case Op::ReturnK: return leave({Known::Sort::Constant, instruction.k, loaded().constant});
    case Op::Send: return dottedCall();
    case Op::Call:
    case Op::CallLifted: break;
    default: return copy(instruction);
  }
  const bool isLifted = instruction.op == Op::CallLifted;
  const Knowns arguments =
      inWindow(instruction.b + kFirstArgument,
               isLifted ? loaded().code->function->parameters.size() : sites[instruction.k].argumentCount);
  const Known result = isLifted ? inlineCall(*loaded().code, {}, arguments, &declarer(instruction.c))
                                : call(Known(at(instruction.c)), arguments, Passing::Plain);
  if (isAlive_) give(result);
}

void Walk::copy(Instruction instruction) {
  const OpInfo& info = infoOf(instruction.op);
  const SiteInfo* site =
      info.k == Operand::Site ? &attempt_.library.library.unit.sites[instruction.k] : nullptr;
  if (isRare(instruction.op) || (site != nullptr && (site->hasHome || site->namesPrivate)))
    attempt_.failInnermost();
  if (info.a == Operand::In) instruction.a = inRegister(at(instruction.a));
  if (info.b == Operand::In) instruction.b = inRegister(at(instruction.b));
  if (info.c == Operand::In) instruction.c = inRegister(at(instruction.c));
  if (info.b == Operand::Window) {
    const std::size_t first = site != nullptr ? kFirstArgument : 0;
    fillWindow(first, inWindow(static_cast<Register>(instruction.b + first),
                               site != nullptr ? site->argumentCount : instruction.c));
    instruction.b = ResidualFunction::kWindow;
  }
  if (info.a == Operand::Out) give(Known::inRegister(instruction.a = out_.newRegister()));
  const Buffer<std::uint32_t>& swapped = frame_->source.swapped;
  out_.emit(instruction, position_, std::binary_search(swapped.begin(), swapped.end(), frame_->pc));
}

void Walk::leave(const Known& result) {
  if (frame_->caller != nullptr) {
    const Known kept = result;  // It may be in the registers.
    path_.registers.resize(frame_->base);
    path_.registers.push_back(kept);
    return frame_->returned.push_back(setAside());
  }
  const auto literal = !result.isConstant()                ? std::nullopt
                       : result.index != Known::kNoLiteral ? std::optional(result.index)
                                                           : attempt_.residual.literalFor(result.value);
  emit(literal ? Instruction{.op = Op::ReturnK, .k = *literal} : Instruction{Op::Return, inRegister(result)});
  isAlive_ = false;
}

void Walk::branch(std::optional<bool> isTaken, const Instruction& instruction) {
  Paths& waiting = frame_->waiting[instruction.target];
  if (isTaken) return *isTaken ? waiting.push_back(setAside()) : void();
  if (instruction.target <= frame_->pc) {
    const Loop& extent = frame_->outline.loops.at(instruction.target);
    if (!attempt_.hasFailed(&extent)) attempt_.fail(&extent);
  }
  copy(instruction);
  waiting.emplace_back(path_).jump = out_.here() - 1;
}

const Walk::Activation& Walk::declarer(unsigned hops) const {
  const Activation* found = frame_;
  for (; hops > 0 && found != nullptr; --hops) found = found->declarer;
  if (found == nullptr) throw GiveUp();
  return *found;
}

Knowns Walk::inWindow(Register first, std::size_t count) {
  const auto start = path_.registers.begin() + static_cast<std::ptrdiff_t>(frame_->base + first);
  return {start, start + static_cast<std::ptrdiff_t>(count)};
}

Known Walk::compute(Instruction instruction) {
  instruction.a = out_.newRegister();
  emit(instruction);
  return Known::inRegister(instruction.a);
}

void Walk::put(Register to, const Known& value) {
  const auto index = static_cast<Register>(value.index);
  switch (value.sort) {
    case Known::Sort::InRegister: emit({Op::Move, to, index}); return;
    case Known::Sort::InCapture: emit({.op = Op::GetCapture, .a = to, .c = index}); return;
    case Known::Sort::Virtual: attempt_.fail(attempt_.cells[value.index].hope);
    case Known::Sort::Nothing: throw GiveUp();
    case Known::Sort::Constant: break;
  }
  const auto literal =
      value.index != Known::kNoLiteral ? value.index : attempt_.residual.literalFor(value.value);
  emit(literal ? Instruction{.op = Op::LoadConstant, .a = to, .k = *literal}
               : Instruction{.op = Op::GetCapture, .a = to, .c = out_.captureOf(value.value)});
}

Register Walk::inRegister(const Known& value) {
  if (value.sort == Known::Sort::InRegister) return static_cast<Register>(value.index);
  const Register reg = out_.newRegister();
  put(reg, value);
  return reg;
}

void Walk::fillWindow(std::size_t first, std::span<const Known> values) {
  out_.window(std::max<std::size_t>(first, 1) - 1);
  for (const Known& value : values) put(out_.window(first++), value);
}

}  // namespace paralox::specializer
