#include "paralox/core/vm/outline.hpp"

#include <algorithm>
#include <set>

namespace paralox {
namespace {

void addRange(Registers& registers, std::size_t first, std::size_t count) {
  for (std::size_t i = first; i < first + count; ++i) registers.set(i);
}

void addWindow(Registers& read, const Machine& machine, const Insn& insn) {
  const Op op = insn.op();
  if (op == Op::NewList || op == Op::ExtendList) return addRange(read, insn.b, insn.c);
  if (op == Op::CallLifted)
    return addRange(read, insn.b + kFirstArgument, insn.code->function->parameters.size());
  if (op == Op::TypedClosure) return addRange(read, insn.b, insn.code->function->annotationCount());
  if (op == Op::Enter) {
    const StepParameters parameters = stepParameters(insn.argumentCount);
    addRange(read, kFirstParameter, parameters.copied);
    return addRange(read, insn.b + kFirstParameter + parameters.copied, parameters.given - parameters.copied);
  }
  if (op == Op::Perform || op == Op::Await) return;
  const SiteInfo& site = machine.caches.infoAt(insn);
  addRange(read, insn.b + kFirstArgument, site.windowSize() - kFirstArgument);
  if (site.hasScope) read.set(insn.b + kCalleeSlot);
  if (site.hasHome) read.set(insn.b + kHomeSlot);
}

Registers readBy(const Machine& machine, const Function& function, const Insn& insn) {
  const Op op = insn.op();
  const OpInfo& info = infoOf(op);
  Registers read;
  if (info.a == Operand::In) read.set(insn.a);
  if (info.b == Operand::In) read.set(insn.b);
  if (info.c == Operand::In) read.set(insn.c);
  if (info.b == Operand::Window) addWindow(read, machine, insn);
  if (info.c == Operand::Capture || info.b == Operand::Outer || (op == Op::CallLifted && insn.c > 0))
    read.set(kClosureRegister);
  if (op == Op::Closure || op == Op::TypedClosure) {
    for (const CaptureSource source : insn.code->captures) {
      if (source.isCapture || source.index != insn.a)
        read.set(source.isCapture ? kClosureRegister : source.index);
    }
  }
  // The hint for an undefined variable looks at `this`.
  if (function.isMethod && (op == Op::GetGlobal || op == Op::SetGlobal || op == Op::CheckDefined))
    read.set(kFirstParameter);
  return read;
}

std::span<const Insn> instructionsOf(const Code& code) { return {code.entry, code.size}; }

Registers reachedByLifted(const Code& declarer) {
  Registers reached;
  std::set<const Code*> seen;
  for (std::vector<const Code*> pending{&declarer}; !pending.empty();) {
    const Code& code = *pending.back();
    pending.pop_back();
    for (const Insn& insn : instructionsOf(code)) {
      if (insn.op() == Op::CallLifted && seen.insert(insn.code).second) pending.push_back(insn.code);
      if (&code == &declarer) continue;
      if (infoOf(insn.op()).b == Operand::Outer && insn.b < kMostRegisters) reached.set(insn.b);
    }
  }
  return reached;
}

}  // namespace

Outline::Outline(const Machine& machine, const Code& code) {
  const Function& function = *code.function;
  const std::span<const Insn> all = instructionsOf(code);
  const auto has = [&](Op op) {
    return std::any_of(all.begin(), all.end(), [&](const Insn& each) { return each.op() == op; });
  };
  isSupported = function.frameSize <= kMostRegisters && &code != machine.routines.start;
  if (!isSupported) return;
  assignsCaptures = has(Op::SetCapture);
  shared = reachedByLifted(code);
  // `Perform` works on all of its routine's registers.
  if (has(Op::Perform)) addRange(shared, kBlockRegister, kPositionRegister + 2 - kBlockRegister);
  // A lifted function's link is followed by those that it calls, too.
  if (function.isLifted) shared.set(kClosureRegister);

  std::vector<Registers> read;
  for (std::uint32_t pc = 0; pc < all.size(); ++pc) {
    read.push_back(readBy(machine, function, all[pc]) | shared);
    if (infoOf(all[pc].op()).jumps() && all[pc].target <= &all[pc])
      loops[static_cast<std::uint32_t>(code.indexOf(all[pc].target))].end = pc + 1;
  }
  for (auto& [start, loop] : loops) {
    loop.assigned = shared;
    for (const Insn& insn : all.subspan(start, loop.end - start)) {
      if (infoOf(insn.op()).a == Operand::Out) loop.assigned.set(insn.a);
    }
  }

  live.resize(all.size() + 1);
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t pc = all.size(); pc-- > 0;) {
      const OpInfo& info = infoOf(all[pc].op());
      Registers after = info.flow == Flow::Next || info.flow == Flow::Branch ? live[pc + 1] : Registers();
      if (info.jumps()) after |= live[code.indexOf(all[pc].target)];
      if (info.a == Operand::Out) after.reset(all[pc].a);
      if (function.rescue && pc < *function.rescue) after |= live[*function.rescue];
      after |= read[pc];
      changed |= std::exchange(live[pc], after) != after;
    }
  }
}

Registers Outline::liveAcross(const Code& code, std::size_t call) const {
  Registers needed = live[call + 1];
  const Insn& insn = code.entry[call];
  // A comparison can call an operator's method, and then jump.
  if (infoOf(insn.op()).jumps()) needed |= live[code.indexOf(insn.target)];
  if (infoOf(insn.op()).a == Operand::Out) needed.reset(insn.a);
  if (code.function->rescue) needed |= live[*code.function->rescue];
  return needed | shared;
}

}  // namespace paralox
