#pragma once

#include <chrono>
#include <cstddef>

#include "paralox/tools/lab/survey/real_language.hpp"

namespace paralox::cli {

inline constexpr std::chrono::seconds kRealTime{10};

/// Builds and runs translations with the languages that are installed, each in a temporary folder of its own.
/// `time` is for the run, and the compiler has a minute besides.
lab::RealRunner realRunner(std::chrono::seconds time, std::size_t maxOutput);

}  // namespace paralox::cli
