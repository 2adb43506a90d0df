#pragma once

#include <cstdint>
#include <string>

#include "paralox/core/binding/rules.hpp"

namespace paralox::testing {

enum class Ground {
  Common,      ///< Only what means the same under every model, given `this=bound`.
  Everything,  ///< Also overloads, changes to prototypes, words, and mistakes that fail at run time.
};

/// A program that compiles under these rules and soon ends.
std::string generateProgram(std::uint32_t seed, int statements, const BindingRules& rules, Ground ground);

/// The spec of an allowed variant, of any model.
std::string generateVariant(std::uint32_t seed);

}  // namespace paralox::testing
