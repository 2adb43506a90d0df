#pragma once

#include <cstdint>
#include <limits>

// How compiling and loaded code count towards the limit on memory.
//
// A mark can depend on whether a program fits, so the count must be the same on every machine. It therefore
// uses no `sizeof` and asks no allocator. Each kind of thing has a fixed price, which is about what it takes
// on a 64-bit machine, with its share of the tables that lead to it.
namespace paralox {

/// So much code comes on top of the limit. Without it, a small limit that is meant for a program's data would
/// refuse the program itself.
inline constexpr std::uint64_t kCodeAllowance = std::uint64_t{5} << 20U;

/// In bytes. Text and the syntax tree count as the bytes that they are.
namespace price {

// Only while a source is compiled.
inline constexpr std::uint64_t kSymbol = 32;
inline constexpr std::uint64_t kVariable = 152;
inline constexpr std::uint64_t kBlock = 16;
inline constexpr std::uint64_t kFunctionFacts = 104;
inline constexpr std::uint64_t kCandidate = 8;
inline constexpr std::uint64_t kFreeVariable = 56;
inline constexpr std::uint64_t kOutlineScope =
    168;  ///< This and the next, only if a model is asked about names.
inline constexpr std::uint64_t kOutlineMention = 232;
inline constexpr std::uint64_t kInstruction = 20;
inline constexpr std::uint64_t kTableEntry = 104;  ///< A constant, name, global or site, with its index.

// For as long as the code is kept.
inline constexpr std::uint64_t kUnit = 768;
inline constexpr std::uint64_t kFunction = 344;
inline constexpr std::uint64_t kParameter = 72;
inline constexpr std::uint64_t kLocal = 32;
inline constexpr std::uint64_t kCapture = 20;
inline constexpr std::uint64_t kNote = 72;
inline constexpr std::uint64_t kOffset = 4;  ///< Of a line, a statement or a name.

// Once it is loaded.
inline constexpr std::uint64_t kLoadedInstruction = 44;
inline constexpr std::uint64_t kLoadedFunction = 144;
inline constexpr std::uint64_t kLoadedEntry = 64;
inline constexpr std::uint64_t kLoadedString = 128;
inline constexpr std::uint64_t kRecord = 160;  ///< A name or a function's shape, which the heap then counts.
inline constexpr std::uint64_t kConstant = 8;  ///< Only while it is loaded.
inline constexpr std::uint64_t kSite = 240;    ///< Made when a look-up first runs.

}  // namespace price

/// Ends a compilation, or the loading of its code.
struct OverBudget {};

/// The bytes that a compilation may still take. It gives none back until it ends.
class Budget {
 public:
  explicit Budget(std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max()) : left_(bytes) {}
  /// All that a machine with this limit has for code, less what it has `used`.
  static Budget under(std::uint64_t limit, std::uint64_t used = 0) {
    const std::uint64_t all = limit + kCodeAllowance < limit ? limit : limit + kCodeAllowance;
    return Budget(all > used ? all - used : 0);
  }

  void take(std::uint64_t bytes) {
    if (bytes > left_) [[unlikely]]
      throw OverBudget{};
    left_ -= bytes;
  }

 private:
  std::uint64_t left_;
};

}  // namespace paralox
