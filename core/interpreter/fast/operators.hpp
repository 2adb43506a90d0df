#pragma once

#include <cmath>

#include "paralox/core/interpreter/fast/cursor.hpp"

// Whatever is no number reads as NaN, so these compute first and check only the outcome.
namespace paralox::fast {

PARALOX_INLINE Then giveNumber(Cursor& at, double result) {
  if (std::isnan(result)) [[unlikely]]
    return Then::Miss;
  return at.give(Value(result));
}

inline constexpr std::uint64_t kSignBit = Value(-0.0).bits();

/// From +0 up to 2^53. The bits of such doubles are in the same order as their values.
PARALOX_INLINE bool isSmallPositive(Value value) { return value.bits() < Value(0x1p53).bits(); }

PARALOX_INLINE bool toWhole(Value value, std::uint64_t& whole) {
  if (!isSmallPositive(value)) [[unlikely]]
    return false;
  const auto truncated = static_cast<std::int64_t>(value.number());
  whole = static_cast<std::uint64_t>(truncated);
  return !std::islessgreater(static_cast<double>(truncated), value.number());
}

PARALOX_INLINE bool wholeRemainder(Value left, Value right, double& remainder) {
  std::uint64_t dividend = 0;
  std::uint64_t divisor = 0;
  const bool isNegative = !toWhole(left, dividend);
  if ((isNegative && !toWhole(Value::fromBits(left.bits() ^ kSignBit), dividend)) ||
      !toWhole(right, divisor) || divisor == 0) [[unlikely]]
    return false;
  remainder = static_cast<double>(static_cast<std::int64_t>(dividend % divisor));
  if (isNegative) [[unlikely]]
    remainder = -remainder;
  return true;
}

PARALOX_INLINE Then giveRemainder(Cursor& at, Value left, Value right) {
  double remainder = 0;
  return wholeRemainder(left, right, remainder) ? at.give(Value(remainder)) : Then::Miss;
}

PARALOX_FAST_PATH(Add) { return giveNumber(at, at.numberB() + at.numberC()); }
PARALOX_FAST_PATH(Subtract) { return giveNumber(at, at.numberB() - at.numberC()); }
PARALOX_FAST_PATH(Multiply) { return giveNumber(at, at.numberB() * at.numberC()); }
PARALOX_FAST_PATH(Divide) { return giveNumber(at, at.numberB() / at.numberC()); }
PARALOX_FAST_PATH(Remainder) { return giveRemainder(at, at.b(), at.c()); }
PARALOX_FAST_PATH(AddK) { return giveNumber(at, at.numberB() + at.numberK()); }
PARALOX_FAST_PATH(SubtractK) { return giveNumber(at, at.numberB() - at.numberK()); }
PARALOX_FAST_PATH(MultiplyK) { return giveNumber(at, at.numberB() * at.numberK()); }
PARALOX_FAST_PATH(DivideK) { return giveNumber(at, at.numberB() / at.numberK()); }
PARALOX_FAST_PATH(RemainderK) { return giveRemainder(at, at.b(), at.k()); }
PARALOX_FAST_PATH(Negate) { return giveNumber(at, -at.numberB()); }
PARALOX_FAST_PATH(Not) { return at.give(Value::boolean(!at.b().isTruthy())); }

enum class Verdict : std::uint8_t { No, Yes, Unknown };

PARALOX_INLINE Verdict verdict(bool truth) { return truth ? Verdict::Yes : Verdict::No; }

/// Gives no answer if that would take a look inside long strings, ropes, words or bound methods.
PARALOX_INLINE Verdict equal(Value left, Value right) {
  if (left.isNumber()) return verdict(left.number() == right.number());
  if (left.is(right)) return Verdict::Yes;
  Text* first = nullptr;
  Text* second = nullptr;
  if (!left.toCell(first) || (first->kind > Kind::Word && first->kind != Kind::Bound) ||
      !right.toCell(second))
    return Verdict::No;
  if ((first->flags & second->flags & Cell::kInterned) != 0 || first->shape != second->shape)
    return Verdict::No;
  if (first->shape != baseShape(Kind::String)) return Verdict::Unknown;
  if (first->bytes != second->bytes) return Verdict::No;
  if (first->kind != Kind::String || second->kind != Kind::String) return Verdict::Unknown;
  // Text is padded with zeros to a multiple of four bytes.
  const auto* firstWords = reinterpret_cast<const std::uint32_t*>(static_cast<String*>(first)->data());
  const auto* secondWords = reinterpret_cast<const std::uint32_t*>(static_cast<String*>(second)->data());
  constexpr std::uint32_t kLongest = 32;
  if (first->bytes > kLongest) return *firstWords != *secondWords ? Verdict::No : Verdict::Unknown;
  for (std::uint32_t i = 0; 4 * i < first->bytes; ++i) {
    if (firstWords[i] != secondWords[i]) return Verdict::No;
  }
  return Verdict::Yes;
}

PARALOX_INLINE Verdict less(double left, double right) {
  if (std::isunordered(left, right)) [[unlikely]]
    return Verdict::Unknown;
  return verdict(std::isless(left, right));
}

PARALOX_INLINE Then giveIf(Cursor& at, Verdict found, Verdict wanted) {
  if (found == Verdict::Unknown) [[unlikely]]
    return Then::Miss;
  return at.give(Value::boolean(found == wanted));
}

PARALOX_INLINE Then jumpIf(Cursor& at, Verdict found, Verdict wanted) {
  if (found == Verdict::Unknown) [[unlikely]]
    return Then::Miss;
  return at.jumpIf(found == wanted);
}

// With NaN out of the way, `a <= b` is `!(b < a)`.
PARALOX_FAST_PATH(Equal) { return giveIf(at, equal(at.b(), at.c()), Verdict::Yes); }
PARALOX_FAST_PATH(NotEqual) { return giveIf(at, equal(at.b(), at.c()), Verdict::No); }
PARALOX_FAST_PATH(Less) { return giveIf(at, less(at.numberB(), at.numberC()), Verdict::Yes); }
PARALOX_FAST_PATH(LessEqual) { return giveIf(at, less(at.numberC(), at.numberB()), Verdict::No); }

PARALOX_FAST_PATH(Jump) { return at.jumpIf(true); }
PARALOX_FAST_PATH(IfSet) { return at.jumpIf(!at.a().isUnset()); }
PARALOX_FAST_PATH(IfPlain) { return at.jumpIf(!isObject(kindOf(at.a())) && !isObject(kindOf(at.b()))); }
PARALOX_FAST_PATH(IfTrue) { return at.jumpIf(at.a().isTruthy()); }
PARALOX_FAST_PATH(IfFalse) { return at.jumpIf(!at.a().isTruthy()); }
PARALOX_FAST_PATH(IfEqual) { return jumpIf(at, equal(at.a(), at.b()), Verdict::Yes); }
PARALOX_FAST_PATH(IfNotEqual) { return jumpIf(at, equal(at.a(), at.b()), Verdict::No); }
PARALOX_FAST_PATH(IfEqualK) { return at.jumpIf(at.numberA() == at.numberK()); }
PARALOX_FAST_PATH(IfNotEqualK) { return at.jumpIf(at.numberA() != at.numberK()); }
PARALOX_FAST_PATH(IfSame) { return at.jumpIf(at.a().is(at.k())); }
PARALOX_FAST_PATH(IfNotSame) { return at.jumpIf(!at.a().is(at.k())); }
PARALOX_FAST_PATH(IfText) { return jumpIf(at, equal(at.a(), at.k()), Verdict::Yes); }
PARALOX_FAST_PATH(IfNotText) { return jumpIf(at, equal(at.a(), at.k()), Verdict::No); }
PARALOX_FAST_PATH(IfLess) { return jumpIf(at, less(at.numberA(), at.numberB()), Verdict::Yes); }
PARALOX_FAST_PATH(IfNotLess) { return jumpIf(at, less(at.numberA(), at.numberB()), Verdict::No); }
PARALOX_FAST_PATH(IfLessEqual) { return jumpIf(at, less(at.numberB(), at.numberA()), Verdict::No); }
PARALOX_FAST_PATH(IfNotLessEqual) { return jumpIf(at, less(at.numberB(), at.numberA()), Verdict::Yes); }
PARALOX_FAST_PATH(IfLessK) { return jumpIf(at, less(at.numberA(), at.numberK()), Verdict::Yes); }
PARALOX_FAST_PATH(IfNotLessK) { return jumpIf(at, less(at.numberA(), at.numberK()), Verdict::No); }
PARALOX_FAST_PATH(IfLessEqualK) { return jumpIf(at, less(at.numberK(), at.numberA()), Verdict::No); }
PARALOX_FAST_PATH(IfNotLessEqualK) { return jumpIf(at, less(at.numberK(), at.numberA()), Verdict::Yes); }
PARALOX_FAST_PATH(IfGreaterK) { return jumpIf(at, less(at.numberK(), at.numberA()), Verdict::Yes); }
PARALOX_FAST_PATH(IfNotGreaterK) { return jumpIf(at, less(at.numberK(), at.numberA()), Verdict::No); }
PARALOX_FAST_PATH(IfGreaterEqualK) { return jumpIf(at, less(at.numberA(), at.numberK()), Verdict::No); }
PARALOX_FAST_PATH(IfNotGreaterEqualK) { return jumpIf(at, less(at.numberA(), at.numberK()), Verdict::Yes); }

}  // namespace paralox::fast
