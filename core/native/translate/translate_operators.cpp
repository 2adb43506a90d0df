// Arithmetic, comparisons and the jumps that go by them. Whole numbers are guessed to stay within 32 bits,
// until an exit at that instruction (`Insn::deopts`) has shown otherwise.

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {
namespace {

/// Equal only to themselves.
constexpr Sorts kUnique = allBut(kNumber | kOtherText | kWord);

Op withoutConstant(Op op) {
  constexpr int kDistance = static_cast<int>(Op::AddK) - static_cast<int>(Op::Add);
  return op >= Op::AddK ? static_cast<Op>(static_cast<int>(op) - kDistance) : op;
}

double fold(Op op, double left, double right) {
  return op == Op::Add        ? left + right
         : op == Op::Subtract ? left - right
         : op == Op::Multiply ? left * right
                              : left / right;
}

bool isPowerOfTwo(const Node* number) {
  int exponent = 0;
  return number->isConstant() && std::frexp(number->value().number(), &exponent) == 0.5 &&
         std::abs(exponent) < 64;
}

}  // namespace

void Translator::arithmetic() {
  const Op op = insn().op();
  if (op == Op::Not) return give(truthOf(!isTruthy(b())));
  if (op == Op::Negate)
    return give(compute(Ir::Negate, Rep::Double, toDouble(requireNumber(b())), nullptr, 0, kNumber));
  const auto right = [&] { return op >= Op::AddK ? constant(insn().constant) : c(); };
  const Op plain = withoutConstant(op);
  if (plain == Op::Remainder) {
    return speculate(
        insn().deopts > 0, [&] { remainder(b(), right()); },
        [&] {
          give(callHelper(helpers::remainder, {b(), right()}, kNumber));
        });
  }
  speculate(
      op == Op::Add && (insn().sawText || is(b(), kText) || is(c(), kText)),
      [&] { calculate(plain, b(), right()); },
      [&] {
        const bool joins = is(b(), allBut(kNumber)) || is(c(), allBut(kNumber));
        give(callHelper(helpers::add, {b(), c()}, joins ? kText : kText | kNumber));
      });
}

void Translator::calculate(Op op, Node* left, Node* right) {
  if (is(right, allBut(kNumber))) return miss(Reason::Type);
  left = requireNumber(left);
  right = requireNumber(right);
  if (!isAlive()) return;
  if (left->isConstant() && right->isConstant())
    return give(constant(Value(fold(op, left->value().number(), right->value().number()))));
  if (left->isConstant() && (op == Op::Add || op == Op::Multiply)) std::swap(left, right);
  if (left->rep == Rep::Int && right->rep == Rep::Int && op != Op::Divide && insn().deopts == 0) {
    const Ir whole = op == Op::Add ? Ir::IntAdd : op == Op::Subtract ? Ir::IntSubtract : Ir::IntMultiply;
    return give(compute(whole, Rep::Int, left, right, 0, kInt));
  }
  // Its reciprocal is exact.
  if (op == Op::Divide && isPowerOfTwo(right))
    return calculateWith(Ir::Multiply, left, constant(Value(1 / right->value().number())));
  calculateWith(op == Op::Add        ? Ir::Add
                : op == Op::Subtract ? Ir::Subtract
                : op == Op::Multiply ? Ir::Multiply
                                     : Ir::Divide,
                left, right);
}

void Translator::calculateWith(Ir op, Node* left, Node* right) {
  give(compute(op, Rep::Double, toDouble(left), toDouble(right), 0, kNumber));
}

/// Of whole numbers that are not negative, as nearly all are.
void Translator::remainder(Node* left, Node* right) {
  const auto requireAtLeast = [&](Node* number, std::int64_t least) {
    if (number->isConstant() && number->sorts != kInt) {
      const double value = number->value().number();
      if (!(value >= 1 && value < 0x1p53) || std::trunc(value) != value) miss(Reason::Range);
      return raw(isAlive() ? static_cast<std::uint64_t>(value) : 1);
    }
    Node* whole = requireWhole(number, Rep::Raw, least == 0);
    if (whole->op != Ir::Modulo || least > 0)
      require(compare(Test::LessEqual, whole->rep == Rep::Int ? integer(least) : raw(least), whole),
              Reason::Range);
    return whole;
  };
  Node* dividend = requireAtLeast(left, 0);
  Node* divisor = requireAtLeast(right, 1);
  if (!isAlive()) return;
  if (divisor->rep == Rep::Int || dividend->rep == Rep::Int)
    return give(compute(Ir::Modulo, Rep::Int, dividend, divisor, 0, kInt));
  Node* rest = compute(Ir::Modulo, Rep::Raw, dividend, divisor);
  if (insn().deopts > 0 || divisor->isConstant()) return give(toDouble(rest));
  // An index is the likeliest use.
  require(compare(Test::Below, divisor, raw(INT32_MAX)), Reason::Range);
  give(compute(Ir::Modulo, Rep::Int, dividend, divisor, 1, kInt));
}

Condition Translator::order(Test test, Node* left, Node* right) {
  left = requireNumber(left);
  right = requireNumber(right);
  if (left->rep != Rep::Int || right->rep != Rep::Int) return compare(test, toDouble(left), toDouble(right));
  return compare(test == Test::Equal ? Test::Same : test, left, right);
}

std::optional<Condition> Translator::plainEquality(Node* left, Node* right) {
  const auto isUnique = [&](Node* value) {
    if (!machine.comparesBoundMethods || is(value, allBut(kOtherCell))) return is(value, kUnique);
    return is(value, kUnique) && knownShape(value).value_or(baseShape(Kind::Bound)) != baseShape(Kind::Bound);
  };
  if (isUnique(left) || isUnique(right)) {
    if (is(left, kNumber) || is(right, kNumber)) return Condition::always(false);
    return isSame(left, right);
  }
  if (is(left, kNumber) && is(right, kNumber)) return order(Test::Equal, left, right);
  if (!is(left, kNumber) && !is(right, kNumber)) return std::nullopt;
  if (is(left, allBut(kNumber)) || is(right, allBut(kNumber))) return Condition::always(false);
  return compare(Test::Equal, toDouble(left), toDouble(right));
}

/// Calls `then` with a condition, at the end of each way to find out.
template <class Then>
void Translator::equality(Node* left, Node* right, Then then) {
  if (const auto plain = plainEquality(left, right)) return then(*plain);
  if (is(right, kText)) std::swap(left, right);
  const auto no = [&] { then(Condition::always(false)); };
  when(isNumber(left), [&] { then(*plainEquality(current(left), right)); });
  when(!isCell(left), [&] { then(isSame(left, right)); });
  if (!is(left, kText | kWord)) {
    Node* shape = shapeOf(left);
    Path word = fork(!compare(Test::Same, shape, integer(baseShape(Kind::Word))));
    if (machine.comparesBoundMethods && isAlive()) {
      when(hasShape(left, baseShape(Kind::Bound)), [&] {
        at.block->isCold = true;
        then(isTruthy(callHelper(helpers::equal, {left, right}, kBool)));
      });
    }
    when(!hasShape(left, baseShape(Kind::String)), [&] { then(isSame(left, right)); });
    Path text = takePath();
    resume(std::move(word));
    if (isAlive()) {
      at.block->isCold = true;
      then(isTruthy(callHelper(helpers::equal, {left, right}, kBool)));
    }
    resume(std::move(text));
  }
  when(isSame(left, right), [&] { then(Condition::always(true)); });
  when(!isCell(right), no);
  if (isAlive() && is(left, kText)) {
    when(!hasShape(right, baseShape(Kind::String)), no);
    when(!compare(Test::Same, bytesOf(left), bytesOf(right)), no);
    // There is only one string with each single byte, and with the text of each constant.
    when(compare(Test::Same, bytesOf(left), integer(1)), no);
    if (left->isConstant() && (left->value().as()->flags & Cell::kInterned) != 0) {
      Node* flags = load({right, offsetof(Cell, flags), kVolatile, nullptr, 1}, Rep::Int, kInt);
      when(compare(Test::HasBits, flags, integer(Cell::kInterned)), no);
    }
  }
  if (isAlive()) then(isTruthy(callHelper(helpers::equal, {left, right}, kBool)));
}

void Translator::comparison() {
  const Op op = insn().op();
  if (op == Op::Less || op == Op::LessEqual)
    return give(truthOf(order(op == Op::Less ? Test::Less : Test::LessEqual, b(), c())));
  equality(b(), c(), [&](const Condition& equal) { give(truthOf(op == Op::Equal ? equal : !equal)); });
}

void Translator::conditionalJump() {
  const Op op = insn().op();
  if (op == Op::IfSet) return branch(!isSame(a(), constant(Value::unset())));
  const auto then = [&](const Condition& holds) { branch(isPositive(op) ? holds : !holds); };
  const Op positive = isPositive(op) ? op : static_cast<Op>(static_cast<int>(op) - 1);
  if (positive == Op::IfTrue) return then(isTruthy(a()));
  Node* other = infoOf(op).k != Operand::None ? constant(insn().constant) : b();
  switch (positive) {
    case Op::IfLess:
    case Op::IfLessK: return then(order(Test::Less, a(), other));
    case Op::IfLessEqual:
    case Op::IfLessEqualK: return then(order(Test::LessEqual, a(), other));
    case Op::IfGreaterK: return then(order(Test::Less, other, a()));
    case Op::IfGreaterEqualK: return then(order(Test::LessEqual, other, a()));
    default: return equality(a(), other, then);
  }
}

}  // namespace paralox::native
