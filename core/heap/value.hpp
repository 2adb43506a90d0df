#pragma once

#include <cstdint>

namespace paralox {

struct Cell;

/// A double, or anything else dressed as a NaN that no arithmetic produces.
///
/// Doubles are stored as they are, so the interpreter can compute first and look for NaN afterwards:
/// one test covers both operands. A word whose top 16 bits are not all ones is never a reference, so
/// counts and raw pointers can sit among values, in frames and cells, and the collector passes them by.
class Value {
 public:
  constexpr Value() = default;
  // The playground's C++ library has no `std::bit_cast`, so this file calls the compiler's own.
  constexpr explicit Value(double number) : bits_(__builtin_bit_cast(std::uint64_t, number)) {}
  explicit Value(const Cell* cell) : bits_(kCellTag | reinterpret_cast<std::uintptr_t>(cell)) {}

  static constexpr Value fromBits(std::uint64_t bits) {
    Value value;
    value.bits_ = bits;
    return value;
  }
  static constexpr Value nil() { return {}; }
  static constexpr Value boolean(bool truth) { return fromBits(kFalse + static_cast<std::uint64_t>(truth)); }
  /// What a variable holds before its declaration has run. No program sees it.
  static constexpr Value unset() { return fromBits(kUnset); }
  static Value raw(const void* pointer) { return fromBits(reinterpret_cast<std::uintptr_t>(pointer)); }

  [[nodiscard]] constexpr bool isNumber() const { return bits_ < kNil; }
  [[nodiscard]] constexpr bool isCell() const { return bits_ >= kCellTag; }
  [[nodiscard]] constexpr bool isNil() const { return bits_ == kNil; }
  [[nodiscard]] constexpr bool isUnset() const { return bits_ == kUnset; }
  [[nodiscard]] constexpr bool isTruthy() const { return bits_ - kNil > 1; }

  /// NaN if it is no number.
  [[nodiscard]] constexpr double number() const { return __builtin_bit_cast(double, bits_); }
  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  template <class Type = Cell>
  [[nodiscard]] Type* as() const {
    return reinterpret_cast<Type*>(static_cast<std::uintptr_t>(bits_ - kCellTag));
  }
  template <class Type>
  [[nodiscard]] Type* asRaw() const {
    return reinterpret_cast<Type*>(static_cast<std::uintptr_t>(bits_));
  }
  /// Tests and untags with one addition, whose carry is the test.
  template <class Type>
  [[nodiscard]] bool toCell(Type*& cell) const {
    std::uint64_t address = 0;
    const bool carried = __builtin_add_overflow(bits_, 0 - kCellTag, &address);
    cell = reinterpret_cast<Type*>(static_cast<std::uintptr_t>(address));
    return carried;
  }

  /// The same bits, which is less than Lox's `==`.
  [[nodiscard]] constexpr bool is(Value other) const { return bits_ == other.bits_; }

 private:
  static constexpr std::uint64_t kCellTag = 0xFFFF'0000'0000'0000;
  static constexpr std::uint64_t kNil = 0xFFFE'0000'0000'0000;
  static constexpr std::uint64_t kFalse = kNil + 1;
  static constexpr std::uint64_t kUnset = kNil + 3;

  std::uint64_t bits_ = kNil;
};

}  // namespace paralox
