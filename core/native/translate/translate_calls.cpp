// Calls: working out the callee, and then inlining it or calling its code.

#include "paralox/core/code/closures.hpp"
#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {
namespace {

// In instructions.
constexpr std::size_t kAlwaysInlined = 12;
constexpr std::size_t kLargestInlined = 160;
constexpr std::size_t kLargestRecursive = 40;
// In nodes. Past this only the smallest are inlined, and past twice this none.
constexpr std::size_t kInliningBudget = 2000;
constexpr std::uint32_t kDeepestInlining = 10;
/// The stack keeps this many registers ready past any frame.
constexpr std::uint32_t kFurthestInlinedFrame = 600;

constexpr std::int64_t kHeaderOffset = -std::int64_t{sizeof(Insn)};

}  // namespace

void Translator::plainCall() {
  Site& site = machine.caches.site(insn());
  Node* callee = c();
  const Quick form = insn().quick;
  if (callee->isConstant() && callee->value().is(machine.hierarchy.builtIn(BuiltInType::Map).object) &&
      site.info.argumentCount == 0)
    return give(callHelper(helpers::newMap, {}, kMap));
  const bool hasMetOneFunction =
      site.stubs.size() == 0 && (form == Quick::CallClosure || form >= Quick::CallBuiltIn);
  if (hasMetOneFunction && insn().deopts == 0 && !knownShape(callee)) {
    dependencies.calleeShapes.push_back(insn().cache.shape);
    requireShape(callee, insn().cache.shape);
  }
  if (!isAlive()) return;
  const bool hasOnlyPlans = site.stubs.size() > 0 && !site.isSettled && insn().deopts == 0;
  if (hasOnlyPlans && !knownShape(callee)) return dispatch({site, callee});
  callValue(site, callee, nullptr);
}

/// As the interpreter's `callFetched`: only a method takes the receiver.
void Translator::callValue(Site& site, Node* callee, Node* offeredReceiver) {
  const std::optional<ShapeId> id = knownShape(callee);
  if (!id) return callUnknown(site, callee, offeredReceiver);
  const Shape& shape = shapeWithId(*id);
  const std::size_t count = site.info.argumentCount;
  Node* receiver = isMethodKind(shape.kind) ? offeredReceiver : nullptr;
  if (shape.kind == Kind::Native) {
    const Value native = callee->isConstant() ? callee->value() : machine.globals.byName(*shape.name).builtIn;
    return shapeIdOf(native) == *id ? callNative(*native.as<Native>()->builtin, count, nullptr) : interpret();
  }
  if (shape.kind == Kind::Bound) return callBound(site, callee);
  if (entersDirectly(shape, count, receiver != nullptr))
    return enter(*shape.code, callee, receiver, receiver != nullptr);
  callByPlan(site, callee, receiver);
}

void Translator::callBound(Site& site, Node* bound) {
  const auto part = [&](std::uint32_t word) {
    return bound->isConstant()
               ? constant(bound->value().as()->body()[word])
               : loadWord(bound, word, kCaptures,
                          word == Bound::kReceiverWord ? allBut(kUnset) : kMethod | kOtherCell);
  };
  Node* receiver = part(Bound::kReceiverWord);
  Node* target = part(Bound::kTargetWord);
  if (const std::optional<ShapeId> id = knownShape(target)) {
    const Shape& shape = shapeWithId(*id);
    return entersDirectly(shape, site.info.argumentCount, true) ? enter(*shape.code, target, receiver, true)
                                                                : callByPlan(site, target, receiver);
  }
  callIfDirect(site, target, receiver);
  callByPlan(site, target, receiver);
}

/// Tests a cell for `DirectEntry` as the code runs, and calls it if it passes. Goes on with the other cases.
void Translator::callIfDirect(const Site& site, Node* callee, Node* receiver) {
  if (!isAlive()) return;
  const DirectEntry wanted(site.info.argumentCount, receiver != nullptr);
  Node* kind = load({callee, offsetof(Cell, kind), kTimeless, nullptr, 1}, Rep::Int, kInt);
  std::vector<Path> others;
  others.push_back(fork(compare(Test::Same, kind, integer(static_cast<int>(wanted.kind)))));
  Node* entry = load({callee, sizeof(Cell), kTimeless}, Rep::Raw);
  Node* count =
      load({entry, kHeaderOffset + std::int64_t{offsetof(Insn, argumentCount)}, kTimeless}, Rep::Raw);
  others.push_back(fork(compare(Test::Same, count, raw(wanted.count))));
  callOut(entry, callee, receiver, receiver != nullptr);
  merge(std::move(others));
}

void Translator::callUnknown(Site& site, Node* callee, Node* offeredReceiver) {
  // Every way on from here is a call, so they may as well share the stores.
  flush();
  callee = escape(callee);
  if (offeredReceiver != nullptr) offeredReceiver = escape(offeredReceiver);
  const auto byKind = [&] {
    require(isCell(callee), Reason::Type);
    if (offeredReceiver != nullptr) callIfDirect(site, callee, offeredReceiver);
    callIfDirect(site, callee, nullptr);
    if (!isAlive()) return;
    when(hasShape(callee, baseShape(Kind::Bound)), [&] { callBound(site, callee); });
    if (offeredReceiver != nullptr && isAlive()) requireNoMethod(callee);
    callByPlan(site, callee, nullptr);
  };
  speculate(true, byKind, [&] { interpret(); });
}

void Translator::callByPlan(Site& site, Node* callee, Node* receiver) {
  if (!isAlive()) return;
  const bool hasReceiver = receiver != nullptr;
  Site* asked = site.info.question == Question::Call && site.hasReceiver == hasReceiver
                    ? &site
                    : site.valueSites[hasReceiver ? 1 : 0].get();
  // A plan can lead to another call of a value, and that to another.
  if (asked == nullptr || asked->stubs.size() == 0 || planDepth_ == 2) {
    if (misses == nullptr) return interpret();
    at.block->isCold |= at.block->nodes.empty();
    return miss(Reason::Shape);
  }
  ++planDepth_;
  dispatch({*asked, callee, receiver});
  --planDepth_;
}

void Translator::callNative(const Builtin& builtin, std::size_t argumentCount, Node* receiver) {
  std::vector<Node*> arguments;
  if (receiver != nullptr) arguments.push_back(current(receiver));
  for (std::uint32_t i = 0; i < argumentCount; ++i) arguments.push_back(get(insn().b + kFirstArgument + i));
  if (!builtin.source.empty()) return enterLoxBuiltIn(builtin, arguments, receiver != nullptr);
  callBuiltIn(builtin, arguments);
}

void Translator::callLifted() {
  const std::uint32_t base = frameBase + insn().b + 1;
  Node* frame = declarer(insn().c);
  Node* link = frame->op == Ir::FrameAddress
                   ? raw(base - frame->bits())
                   : compute(Ir::FrameDistance, Rep::Raw, frameAddress(base), frame);
  enter(*insn().code, link, nullptr, false);
}

void Translator::perform() {
  Node* size = sizeOfList(get(kBlockRegister));
  when(compare(Test::Below, tagged(get(kPositionRegister)), size), [&] { interpret(); });
  jump();
}

bool Translator::mayInline(const Code& code) const {
  const std::size_t size = code.size;
  const bool fits = frameBase + window() + code.function->frameSize < kFurthestInlinedFrame &&
                    frame_->depth < kDeepestInlining;
  if (!fits || size > kLargestInlined || !code.isInlinable || !outlines_.of(code).isSupported) return false;
  const std::size_t nodes = graph().nodes.size() - peeledNodes_;
  if (nodes > (size <= kAlwaysInlined ? 2 : 1) * kInliningBudget) return false;
  // A recursive function ends in real calls anyway, and with a few arms at each level its copies multiply.
  if (!outlines_.isRecursive(code)) return true;
  if (frame_->depth > 0) return false;
  return size <= (&code == &job_.code ? kLargestRecursive : kAlwaysInlined);
}

/// If the callee is running already, notes that all the functions in between are recursive.
void Translator::watchForRecursion(const Code& callee) {
  const Activation* first = frame_;
  while (first != nullptr && &first->code != &callee) first = first->caller;
  if (first == nullptr) return;
  for (const Activation* each = frame_; each != first->caller; each = each->caller)
    mustRetry_ |= outlines_.noteRecursive(each->code) && each->depth > 0;
}

/// Makes the callee's frame in the window, drops what the caller no longer needs, and gives its start.
std::uint32_t Translator::openFrame(Node* closure, Node* receiver, bool startsAtWindow) {
  const std::uint32_t start = frameBase + window();
  const std::uint32_t base = start + (startsAtWindow ? 0 : 1);
  keepOnly(frame_->outline.liveAcross(frame_->code, pc_), base);
  if (receiver != nullptr) write(start + kReceiverSlot, receiver);
  at.slots[base + kClosureRegister] = {};
  if (closure != nullptr) write(base + kClosureRegister, closure);
  write(base + kReturnRegister, address(position));
  write(base + kCallerRegister, frameAddress(frameBase));
  graph().extent = std::max(graph().extent, base);
  return base;
}

void Translator::enter(const Code& code, Node* closure, Node* receiver, bool startsAtWindow,
                       bool paysForCallee) {
  if (!isAlive()) return;
  watchForRecursion(code);
  if (!paysForCallee && !mayInline(code)) {
    const Outline& outline = outlines_.of(code);
    const bool needsClosure = !outline.isSupported || outline.live.front()[kClosureRegister];
    return callOut(address(code.entry), needsClosure ? closure : nullptr, receiver, startsAtWindow);
  }
  ++result_.inlinedCalls;
  const std::uint32_t base = openFrame(closure, receiver, startsAtWindow);
  inlineCall(code, base, [&] {
    keepOnly(frame_->outline.live.front(), base + code.function->frameSize);
    if (code.cost > 0 || paysForCallee) spend();
    flowTo(0);
  });
}

void Translator::inlineCall(const Code& code, std::uint32_t base, const std::function<void()>& start) {
  const Function& function = *code.function;
  at.slots.resize(base + kFirstParameter + function.parameters.size());
  at.slots.resize(base + function.frameSize);

  Activation& caller = *frame_;
  const std::uint32_t callPc = pc_;
  const std::uint64_t key =
      boost::hash_value(std::tuple(caller.key, position, &code)) * kMostRegisters * kMostRegisters;
  Activation callee{code,
                    outlines_.of(code),
                    base,
                    &caller,
                    callPc,
                    key,
                    caller.depth + 1,
                    0,
                    std::vector<std::vector<Path>>(code.size)};
  const std::uint32_t repeats = std::exchange(repeats_, 0);
  const std::uint32_t planDepth = std::exchange(planDepth_, 0);
  std::vector<Path>* outerMisses = std::exchange(misses, nullptr);
  moveTo(callee, 0);
  start();
  walk(0, code.size, false);
  moveTo(caller, callPc);
  misses = outerMisses;
  repeats_ = repeats;
  planDepth_ = planDepth;
}

void Translator::callOut(Node* entry, Node* closure, Node* receiver, bool startsAtWindow) {
  if (!isAlive()) return;
  const std::uint32_t base = openFrame(closure, receiver, startsAtWindow);
  flush();
  Node* result =
      emit({.op = Ir::Call, .rep = Rep::Tagged, .sorts = allBut(kUnset), .imm = base, .in = {entry}});
  afterCall();
  std::fill(at.slots.begin() + base, at.slots.end(), SlotState());
  at.slots.resize(frameBase + frame_->code.function->frameSize);
  give(result);
}

void Translator::returnWith(Node* result) {
  if (frame_->caller == nullptr) {
    emit({.op = Ir::Return, .in = {tagged(result)}});
    return;
  }
  // A write gets back the value that its register holds still.
  backInCaller([&] { infoOf(insn().op()).a == Operand::Out ? give(result) : next(); });
}

void Translator::backInCaller(const std::function<void()>& then) {
  Activation& callee = *frame_;
  const std::uint32_t pc = pc_;
  moveTo(*callee.caller, callee.callPc);
  at.slots.resize(callee.base);
  at.slots.resize(frameBase + frame_->code.function->frameSize);
  then();
  moveTo(callee, pc);
}

}  // namespace paralox::native
