#pragma once

#include "paralox/core/code/builtin_description.hpp"
#include "paralox/core/native/runtime/context.hpp"

// What machine code calls for all that is not worth doing in line. The meanings are the interpreter's.
namespace paralox::native::helpers {

std::uint64_t add(Context& context) noexcept;        // left, right
std::uint64_t remainder(Context& context) noexcept;  // left, right
std::uint64_t equal(Context& context) noexcept;      // left, right
std::uint64_t getItem(Context& context) noexcept;    // subject, key
std::uint64_t setItem(Context& context) noexcept;    // subject, key, item
std::uint64_t newMap(Context& context) noexcept;
std::uint64_t newWord(Context& context) noexcept;  // name
std::uint64_t bind(Context& context) noexcept;     // global, value, frame
std::uint64_t unbind(Context& context) noexcept;   // count
std::uint64_t turned(Context& context) noexcept;   // a switch's name, a value, whether it goes on
/// The helper that calls such a built-in. It takes the built-in, a count, and the arguments.
HelperFunction forBuiltIn(Intrinsic intrinsic);

// These are for the glue, and give 0 to make the code leave.
std::uint64_t allocate(Context& context) noexcept;  // header
std::uint64_t remember(Context& context) noexcept;  // slot
std::uint64_t refuel(Context& context) noexcept;
std::uint64_t growStack(Context& context) noexcept;  // extent

/// Runs the instruction at the machine's position. If that makes a call, gives the callee's entry.
std::uint64_t interpret(Context& context) noexcept;
inline constexpr std::uint64_t kFinished = 1;

}  // namespace paralox::native::helpers
