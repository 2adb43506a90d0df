// The built-ins for numbers, which are the C library's.

#include <cmath>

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
};

}  // namespace

std::span<const Builtin> mathBuiltIns() { return kMathBuiltIns; }

}  // namespace paralox
