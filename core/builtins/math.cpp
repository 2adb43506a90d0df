#include <cmath>

#include "paralox/core/builtins/builtins.hpp"

namespace paralox {
namespace {

template <double (*kFunction)(double)>
constexpr Builtin unary(std::string_view name) {
  return {name, 1, {kANumber}, [](Machine&, Arguments arguments) {
            return Value(kFunction(arguments[0].number()));
          }};
}

template <double (*kFunction)(double, double)>
constexpr Builtin binary(std::string_view name) {
  return {name, 2, {kANumber, kANumber}, [](Machine&, Arguments arguments) {
            return Value(kFunction(arguments[0].number(), arguments[1].number()));
          }};
}

constexpr std::array kMathBuiltIns{
    unary<std::floor>("floor"), unary<std::ceil>("ceil"), unary<std::fabs>("abs"),
    unary<std::sqrt>("sqrt"),   unary<std::sin>("sin"),   unary<std::cos>("cos"),
    binary<std::pow>("pow"),    binary<std::fmin>("min"), binary<std::fmax>("max"),
};

}  // namespace

std::span<const Builtin> mathBuiltIns() { return kMathBuiltIns; }

}  // namespace paralox
