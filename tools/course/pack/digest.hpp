#pragma once

#include <cstdint>
#include <string_view>

namespace paralox::course {

/// 64-bit FNV-1a. Unlike `std::hash`, it is the same on every system and in every release.
constexpr std::uint64_t digestOf(std::string_view text) {
  std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100'0000'01B3;
  return hash;
}

}  // namespace paralox::course
