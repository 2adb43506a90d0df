// The built-ins for numbers, most of which are the C library's.

#include <cmath>
#include <functional>

#include "paralox/core/builtins/builtins.hpp"

namespace paralox {
namespace {

template <double (*kFunction)(double)>
constexpr Builtin unary(std::string_view name, Intrinsic intrinsic = Intrinsic::None) {
  const auto apply = [](Machine&, Arguments arguments) { return Value(kFunction(arguments[0].number())); };
  return {name, 1, {kANumber}, apply, kGivesNumber, Effects::None, intrinsic};
}

template <double (*kFunction)(double, double)>
constexpr Builtin binary(std::string_view name, Intrinsic intrinsic = Intrinsic::None) {
  const auto apply = [](Machine&, Arguments arguments) {
    return Value(kFunction(arguments[0].number(), arguments[1].number()));
  };
  return {name, 2, {kANumber, kANumber}, apply, kGivesNumber, Effects::None, intrinsic};
}

/// Up to here, every whole number is a double.
constexpr std::uint64_t kLargestWhole = std::uint64_t{1} << 53U;

template <class Operation>
Value combineBits(std::string_view name, Machine& machine, Arguments arguments) {
  const auto whole = [&](Value value) {
    const double number = value.number();
    if (!(number >= 0 && number <= kLargestWhole) || std::trunc(number) != number)
      refuseArgument(name, "whole numbers from 0 to 2^53", machine.display.text(value));
    return static_cast<std::uint64_t>(number);
  };
  const std::uint64_t left = whole(arguments[0]);
  const std::uint64_t result = Operation()(left, whole(arguments[1]));
  if (result > kLargestWhole) throw RuntimeError("The result of '" + std::string(name) + "' is beyond 2^53.");
  return Value(static_cast<double>(result));
}

Value bitAnd(Machine& machine, Arguments given) {
  return combineBits<std::bit_and<>>("bitAnd", machine, given);
}
Value bitOr(Machine& machine, Arguments given) { return combineBits<std::bit_or<>>("bitOr", machine, given); }
Value bitXor(Machine& machine, Arguments given) {
  return combineBits<std::bit_xor<>>("bitXor", machine, given);
}

constexpr std::array kMathBuiltIns{
    unary<std::floor>("floor", Intrinsic::Floor),
    unary<std::ceil>("ceil", Intrinsic::Ceil),
    unary<std::fabs>("abs", Intrinsic::Abs),
    unary<std::sqrt>("sqrt", Intrinsic::Sqrt),
    unary<std::sin>("sin"),
    unary<std::cos>("cos"),
    binary<std::pow>("pow"),
    binary<std::fmin>("min", Intrinsic::Min),
    binary<std::fmax>("max", Intrinsic::Max),
    Builtin{"bitAnd", 2, {kANumber, kANumber}, bitAnd, kGivesNumber, Effects::None, Intrinsic::BitAnd},
    Builtin{"bitOr", 2, {kANumber, kANumber}, bitOr, kGivesNumber, Effects::None, Intrinsic::BitOr},
    Builtin{"bitXor", 2, {kANumber, kANumber}, bitXor, kGivesNumber, Effects::None, Intrinsic::BitXor},
};

}  // namespace

std::span<const Builtin> mathBuiltIns() { return kMathBuiltIns; }

}  // namespace paralox
