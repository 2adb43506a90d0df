#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "paralox/tools/course/pack/pack.hpp"

// The hidden variant of an `identify` exercise.
namespace paralox::course {

inline constexpr std::string_view kSeedKey = "seed";
inline constexpr std::string_view kModelRule = "model";

/// Which of the exercise's variants a seed picks. Answers depend on it, so it is part of the pack format.
std::size_t mysteryOf(const Exercise& exercise, std::string_view seed);

/// The value that a candidate has for an open rule.
std::string valueOf(const Variant& candidate, const OpenRule& rule);

/// The comments that start an answer: the seed, and each rule with the mystery's value or else `?`.
std::string answerSheet(const Exercise& exercise, std::string_view seed, const Variant* mystery);

}  // namespace paralox::course
