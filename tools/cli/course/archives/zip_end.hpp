#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace paralox::cli {

/// Gives `count` bytes of a file from `start` on, or as many as there are.
using BytesAt = std::function<std::string(std::uint64_t start, std::size_t count)>;

/// Where a zip of this size ends, without the comment or padding that may follow. Nothing if it does not
/// start as a zip does. Throws `course::Unreadable` if its end is missing.
std::optional<std::uint64_t> endOfZip(std::uint64_t size, const BytesAt& bytesAt);

}  // namespace paralox::cli
