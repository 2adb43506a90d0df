#pragma once

#include <cstdint>
#include <string>
#include <utility>

namespace paralox::lab::translation {

/// Why a program has no plain counterpart in a language. The translator's passes throw it.
struct Refusal {
  std::uint32_t line = 0;
  std::string reason;  ///< A sentence.
  std::string cure;    ///< Another, which says what to write instead.
};

[[noreturn]] inline void refuse(std::uint32_t line, std::string reason, std::string cure) {
  throw Refusal{line, std::move(reason), std::move(cure)};
}

}  // namespace paralox::lab::translation
