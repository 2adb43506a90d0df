// The calls that are not written as calls: of accessors and operators, and the steps of a sequence. They get
// the same frames as in the interpreter, relays too, so that the code can leave at any point. Once inlined, a
// relay costs nothing.

#include "paralox/core/native/translate/translator.hpp"
#include "paralox/core/vm/operators.hpp"

namespace paralox::native {

Condition Translator::isAnObject(Node* value) {
  if (const std::optional<ShapeId> shape = knownShape(value))
    return Condition::always(isObject(shapeWithId(*shape).kind));
  if (is(value, allBut(kOtherCell))) return Condition::always(false);
  Node* kind = compute(Ir::KindOf, Rep::Int, tagged(value), nullptr, 0, kInt);
  static_assert(static_cast<int>(Kind::Class) == static_cast<int>(Kind::Object) + 1);
  return compare(Test::Below, offset(kind, -static_cast<int>(Kind::Object)), integer(2));
}

void Translator::objectOperator(Site& site) {
  const OpInfo& info = infoOf(insn().op());
  const auto operandAt = [&](bool isFirst) {
    if (isFirst != site.isSwapped) return info.jumps() ? a() : b();
    return info.k != Operand::None ? constant(insn().constant) : info.jumps() ? b() : c();
  };
  const auto byPlans = [&] {
    if (machine.options.countLookUps) emit({.op = Ir::Count, .in = {address(&site.lookUps.count)}});
    const Request request{site, nullptr, operandAt(true), operandAt(false),
                          insn().op() == Op::SetIndex ? a() : nullptr};
    speculate(
        insn().deopts > 1 || job_.isLastTry, [&] { dispatch(request); }, [&] { interpret(); });
  };
  const bool indexes = operatorOf(insn().op()) >= Operator::GetIndex;
  if (is(operandAt(true), allBut(kOtherCell)) && (indexes || is(operandAt(false), allBut(kOtherCell))))
    return plainInstruction();
  // Nothing records that it has met numbers too. It is taken to meet only objects until that proves wrong.
  if (insn().deopts == 0 && !job_.isLastTry) return byPlans();
  when(isAnObject(operandAt(true)), byPlans);
  if (isAlive() && !indexes) when(isAnObject(operandAt(false)), byPlans);
  if (isAlive()) plainInstruction();
}

void Translator::ifPlain() {
  when(isAnObject(a()), [&] { next(); });
  if (isAlive()) when(isAnObject(b()), [&] { next(); });
  if (isAlive()) jump();
}

void Translator::callImplicitly(const Request& request, bool isReversed, const std::function<void()>& call) {
  if (!isAlive()) return;
  const auto passArguments = [&] {
    const std::uint32_t first = frameBase + window() + kFirstArgument;
    at.slots.resize(std::max<std::size_t>(at.slots.size(), first + request.site.info.argumentCount));
    if (request.site.info.argumentCount > 0 && (isReversed || request.written != nullptr))
      write(first, isReversed ? request.receiver : request.written);
    if (request.item != nullptr) write(first + 1, request.item);
    call();
  };
  const Code* relay = relayFor(machine, insn().op());
  if (relay == nullptr) return passArguments();
  at.slots.resize(std::max<std::size_t>(at.slots.size(), frameBase + window() + kFirstArgument));
  inlineCall(*relay, openFrame(nullptr, a(), true), passArguments);
}

void Translator::enterStep() {
  Node* method = capture(get(kClosureRegister), insn().c, true);
  const auto [copied, given, all] = stepParameters(insn().argumentCount);
  for (std::uint32_t i = 0; i < all; ++i) {
    if (i < copied || i >= given)
      write(frameBase + window() + kFirstParameter + i,
            i < copied ? get(kFirstParameter + i) : constant(Value::nil()));
  }
  if (method->isConstant()) return enter(codeOf(method->value().as()), method, nullptr, true);
  callOut(load({method, sizeof(Cell), kTimeless}, Rep::Raw), method, nullptr, true);
}

void Translator::decide() {
  const Condition holds = isTruthy(a());
  backInCaller([&] { branch(isPositive(insn().op()) ? holds : !holds); });
}

}  // namespace paralox::native
