#pragma once

#include <cstdint>
#include <string>

// Random programs whose loops change prototypes, methods, globals and the types of operands as they run.
namespace paralox::testing {

/// A few dozen turns with many changes, for `NativeMode::Eager`.
std::string shortProgram(std::uint32_t seed, bool hasOverloads);

inline constexpr int kPhases = 4;

/// For the default mode, which compiles only what stays hot. After `warmUp` empty turns, its function `hot`
/// runs `kPhases` times `period` turns, with changes only between the phases. The caller declares those two
/// globals.
std::string phasedProgram(std::uint32_t seed, bool hasOverloads);

}  // namespace paralox::testing
