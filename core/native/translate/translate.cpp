// The walk over the bytecode, which is an abstract interpretation: registers hold nodes in place of values.
// Paths wait at the instruction that they go to, and are merged when the walk gets there. Only a loop jumps
// back, so by then all have arrived.

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {
namespace {

constexpr std::size_t kMostTries = 16;
constexpr std::size_t kMostInstructions = 4000;
constexpr std::size_t kMostNodes = 30'000;
/// Each exit has a copy of them all.
constexpr std::size_t kMostVirtualCells = 32;
/// How many instructions after a meeting point each path may run for itself.
constexpr std::uint32_t kMostRepeats = 5;

struct TooLarge {};

}  // namespace

std::unique_ptr<Translation> translate(Machine& machine, Outlines& outlines, const Job& job) {
  LoopSummaries summaries;
  std::size_t effort = 0;
  try {
    for (std::size_t tries = 0; tries < kMostTries && outlines.of(job.code).isSupported; ++tries) {
      auto result = std::make_unique<Translation>();
      result->dependencies.mayWatchShapes = !job.isWary;
      const bool isDone = Translator(machine, outlines, job, summaries, *result).run();
      result->effort = effort += result->graph.nodes.size();
      if (isDone) return result;
    }
  } catch (const TooLarge&) {
  }
  return nullptr;
}

bool Translator::run() {
  const Outline& outline = outlines_.of(job_.code);
  const std::size_t end = job_.pc == 0 ? job_.code.size : outline.loops.at(job_.pc).end;
  if (end - job_.pc > kMostInstructions) throw TooLarge();
  Activation root{
      job_.code, outline, 0, nullptr, 0, 0, 0, job_.pc, std::vector<std::vector<Path>>(end - job_.pc)};
  moveTo(root, job_.pc);
  resume({newBlock(), std::vector<SlotState>(job_.code.function->frameSize), {}, {}, {}});
  if (job_.pc == 0 && job_.code.cost > 0) spend();
  emit({.op = Ir::CheckStack, .exit = exitFor(Reason::Stack)});
  if (job_.pc != 0) guessFromFrame();
  // The collector lays cells out depth first, so a method that walks a structure moves forward in memory.
  if (job_.pc == 0 && job_.code.cost > 0 && job_.code.function->isMethod)
    emit({.op = Ir::Prefetch, .in = {get(kFirstParameter)}});
  flowTo(job_.pc);
  walk(job_.pc, static_cast<std::uint32_t>(end), false);
  return !mustRetry_;
}

void Translator::moveTo(Activation& activation, std::uint32_t pc) {
  frame_ = &activation;
  frameBase = activation.base;
  pc_ = pc;
  position = activation.code.entry + pc;
}

void Translator::walk(std::uint32_t from, std::uint32_t to, bool isLoopBody) {
  const std::map<std::uint32_t, Loop>& loops = frame_->outline.loops;
  for (std::uint32_t pc = from; pc < to; ++pc) {
    if (const auto inner = loops.find(pc); inner != loops.end() && !(isLoopBody && pc == from)) {
      loop(pc, inner->second);
      pc = inner->second.end - 1;
    } else if (!frame_->waitingAt(pc).empty()) {
      merge(std::exchange(frame_->waitingAt(pc), {}));
      visit(pc);
    }
  }
}

void Translator::visit(std::uint32_t pc) {
  if (graph().nodes.size() > kMostNodes) throw TooLarge();
  const std::uint32_t before = pc_;
  std::vector<Path>* outerMisses = std::exchange(misses, nullptr);
  moveTo(*frame_, pc);
  if (at.cells.size() > kMostVirtualCells) at.cells = reachableCells();
  if (at.cells.size() > kMostVirtualCells) escapeAll();
  instruction();
  at.block = nullptr;
  misses = outerMisses;
  moveTo(*frame_, before);
}

void Translator::instruction() {
  Site* site = operatorSiteOf(insn());
  site != nullptr ? objectOperator(*site) : plainInstruction();
}

void Translator::plainInstruction() {
  const Op op = insn().op();
  if (infoOf(op).k == Operand::Site) return lookUp();
  if (op <= Op::Closure) return variable();
  if (op >= Op::Add && op <= Op::Not) return arithmetic();
  if (op >= Op::Equal && op <= Op::LessEqual) return comparison();
  switch (op) {
    case Op::Jump: return jump();
    case Op::Perform: return perform();
    case Op::NewList: return newList();
    case Op::Items: return items();
    case Op::IfMore: return ifMore();
    case Op::IfPlain: return ifPlain();
    case Op::Enter: return enterStep();
    case Op::Decide: return decide();
    case Op::GetIndex: return getIndex();
    case Op::SetIndex: return setIndex();
    case Op::NewWord: return give(callHelper(helpers::newWord, {address(insn().name)}, kWord));
    case Op::CallLifted: return callLifted();
    case Op::Return: return returnWith(a());
    case Op::ReturnK: return returnWith(constant(insn().constant));
    default: return infoOf(op).jumps() ? conditionalJump() : interpret();
  }
}

void Translator::keepOnly(const Registers& live, std::uint32_t end) {
  // An inlined frame's links to its caller are for the interpreter, should the code leave.
  for (std::uint32_t reg = 0; frameBase + reg < end; ++reg) {
    if ((reg >= kMostRegisters || !live[reg]) && reg != kReturnRegister && reg != kCallerRegister)
      at.slots[frameBase + reg] = {};
  }
}

/// Whether this path knows something about the instruction that would be lost where paths meet.
bool Translator::isWorthRepeating(std::uint32_t pc) {
  if (repeats_ == kMostRepeats || frame_->outline.loops.contains(pc)) return false;
  const Insn& target = frame_->code.entry[pc];
  const auto valueIn = [&](Register reg) { return at.slots[frameBase + reg].value; };
  const auto isDecided = [&](Node* value) {
    return value != nullptr && (value->op == Ir::Test || isTruthy(value).known);
  };
  switch (target.op()) {
    case Op::Jump: return target.c == 0;
    case Op::Move:
    case Op::Return:
    case Op::Decide:
    case Op::ReturnK: return true;
    case Op::Not: return isDecided(valueIn(target.b));
    case Op::IfTrue:
    case Op::IfFalse: return isDecided(valueIn(target.a));
    case Op::IfSame:
    case Op::IfNotSame:
      return valueIn(target.a) != nullptr && isSame(valueIn(target.a), constant(target.constant)).known;
    case Op::GetField: return valueIn(target.c) != nullptr && valueIn(target.c)->op == Ir::Virtual;
    default: return false;
  }
}

void Translator::flowTo(std::uint32_t pc) {
  if (!isAlive()) return;
  keepOnly(frame_->outline.live[pc], static_cast<std::uint32_t>(at.slots.size()));
  if (!frame_->covers(pc)) {
    Insn* before = std::exchange(position, frame_->code.entry + pc);
    leave(Reason::LoopEnd);
    position = before;
  } else if (isWorthRepeating(pc)) {
    ++repeats_;
    visit(pc);
    --repeats_;
  } else {
    frame_->waitingAt(pc).push_back(takePath());
  }
}

void Translator::give(Node* result) {
  if (!isAlive()) return;
  write(frameBase + insn().a, result);
  next();
}

void Translator::spend() { emit({.op = Ir::Spend, .exit = exitFor(Reason::Poll)}); }

void Translator::jump() {
  const auto target = static_cast<std::uint32_t>(frame_->code.indexOf(insn().target));
  if (insn().c > 0 && isAlive()) {
    keepOnly(frame_->outline.live[target], static_cast<std::uint32_t>(at.slots.size()));
    Insn* before = std::exchange(position, insn().target);
    spend();
    position = before;
  }
  flowTo(target);
}

void Translator::branch(const Condition& condition) {
  // The arm that is taken up first follows with no jump.
  if (insn().c > 0) {
    when(condition, [&] { jump(); });
    next();
  } else {
    when(!condition, [&] { next(); });
    jump();
  }
}

void Translator::afterCall() {
  forgetAfterCall();
  eachSharedSlot([&](std::uint32_t slot) { at.slots[slot] = {}; });
}

void Translator::interpret() {
  if (!isAlive()) return;
  flush();
  emit({.op = Ir::Interpret, .imm = frameBase, .in = {address(position)}});
  graph().extent = std::max(graph().extent, frameBase + 1);
  afterCall();
  if (infoOf(insn().op()).a == Operand::Out) at.slots[frameBase + insn().a] = {};
  next();
}

void Translator::unreached() {
  if (!job_.isLastTry) return leave(Reason::Unreached);
  interpret();
}

}  // namespace paralox::native
