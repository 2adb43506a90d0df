#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "paralox/core/bytecode/opcodes.hpp"
#include "paralox/core/syntax/members.hpp"

namespace paralox {

using Register = std::uint16_t;

// A frame starts with three registers of its own, then the parameters. A caller builds the callee's
// frame in a *window* at the top of its own, with the receiver just before the arguments. So a method's
// frame starts at the window, any other function's one register later, and no argument is ever moved.
inline constexpr Register kClosureRegister =
    0;  ///< In a lifted function: how far down its declarer's frame is.
inline constexpr Register kReturnRegister = 1;
inline constexpr Register kCallerRegister = 2;
inline constexpr Register kFirstParameter = 3;

// Until the call is made, the first registers of a window hold what the look-up depends on.
inline constexpr Register kCalleeSlot = 0;  ///< For a dotted call or read: the innermost local generic.
inline constexpr Register kHomeSlot = 1;
inline constexpr Register kSwitchesSlot = 2;  ///< Which of the model's switches are on.
inline constexpr Register kReceiverSlot = 3;
inline constexpr Register kFirstArgument = 4;

inline constexpr std::uint32_t kMaxFrameSize = 65000;

enum class Op : std::uint8_t {
#define PARALOX_ENUMERATOR(name, ...) name,
  PARALOX_OPCODES(PARALOX_ENUMERATOR)
#undef PARALOX_ENUMERATOR
};

// clang-format off
enum class Operand : std::uint8_t {
  None,
  In, Out, Window,  // Registers of this frame.
  Outer,            // A register of a declarer's frame.
  Count, Capture,
  Constant, Number, String, Global, Name, Function, Site, Note,  // Indexes into the unit's tables.
};
// clang-format on

enum class Flow : std::uint8_t { Next, Branch, Always, Leave };

struct OpInfo {
  std::string_view name;
  Operand a, b, c, k;
  Flow flow;

  [[nodiscard]] constexpr bool jumps() const { return flow == Flow::Branch || flow == Flow::Always; }
};

inline constexpr std::array kOpInfo{
#define PARALOX_DESCRIBE(name, a, b, c, k, flow) \
  OpInfo{#name, Operand::a, Operand::b, Operand::c, Operand::k, Flow::flow},
    PARALOX_OPCODES(PARALOX_DESCRIBE)
#undef PARALOX_DESCRIBE
};

constexpr const OpInfo& infoOf(Op op) { return kOpInfo[static_cast<std::size_t>(op)]; }

/// Of a jump from `IfTrue` on: whether it is taken when its test holds. Each is followed by its opposite.
constexpr bool isPositive(Op test) {
  return (static_cast<int>(test) - static_cast<int>(Op::IfTrue)) % 2 == 0;
}

/// What the instruction asks the model for when an operand is an object, if anything.
constexpr std::optional<Operator> operatorOf(Op op) {
  using enum Op;
  // clang-format off
  switch (op) {
    case Add: case AddK: return Operator::Add;
    case Subtract: case SubtractK: return Operator::Subtract;
    case Multiply: case MultiplyK: return Operator::Multiply;
    case Divide: case DivideK: return Operator::Divide;
    case Remainder: case RemainderK: return Operator::Remainder;
    case Less: case IfLess: case IfNotLess: case IfLessK: case IfNotLessK: return Operator::Less;
    case LessEqual: case IfLessEqual: case IfNotLessEqual: case IfLessEqualK: case IfNotLessEqualK:
      return Operator::LessEqual;
    case IfGreaterK: case IfNotGreaterK: return Operator::Greater;
    case IfGreaterEqualK: case IfNotGreaterEqualK: return Operator::GreaterEqual;
    case GetIndex: return Operator::GetIndex;
    case SetIndex: return Operator::SetIndex;
    default: return std::nullopt;
  }
  // clang-format on
}

/// The operand of `Enter`, which says where the callee's parameters come from. The first are this frame's
/// own, those up to `given` are in the window already, and the rest are nil.
struct StepParameters {
  static constexpr std::uint32_t kBits = 10;

  std::uint32_t copied;
  std::uint32_t given;
  std::uint32_t all;

  [[nodiscard]] constexpr std::uint32_t packed() const { return (all << kBits | given) << kBits | copied; }
};
constexpr StepParameters stepParameters(std::uint64_t packed) {
  const auto part = [packed](std::uint32_t index) {
    return static_cast<std::uint32_t>(packed >> (index * StepParameters::kBits)) %
           (1U << StepParameters::kBits);
  };
  return {part(0), part(1), part(2)};
}

struct Instruction {
  Op op;
  Register a = 0;
  Register b = 0;
  Register c = 0;
  std::uint32_t k = 0;
  std::uint32_t target = 0;
};

}  // namespace paralox
