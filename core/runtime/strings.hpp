#pragma once

#include <array>
#include <string>
#include <string_view>

#include "paralox/core/heap/heap.hpp"
#include "paralox/core/support/hash_map.hpp"

namespace paralox {

/// Makes and takes apart strings, which are immutable, valid UTF-8, and indexed by code point.
class Strings {
 public:
  static constexpr std::size_t kMaxBytes = std::size_t{1} << 30U;

  explicit Strings(Heap& heap) : heap_(heap) {}

  Value make(std::string_view text);
  /// The one permanent string with this text, for code to refer to.
  Value constant(std::string_view text);
  /// Takes constant time, so that a loop can grow a string at either end.
  Value concatenate(Value left, Value right);

  /// The string itself, or what a rope was flattened to; null for a rope that is still one.
  static String* flatAlready(Value text) {
    if (text.as()->kind == Kind::String) return text.as<String>();
    return text.as<Rope>()->right.isNil() ? text.as<Rope>()->left.as<String>() : nullptr;
  }
  String* flat(Value text) {
    return text.as()->kind == Kind::String ? text.as<String>() : flatten(text.as<Rope>());
  }
  std::string_view view(Value text) { return flat(text)->view(); }
  /// The code points from `from` up to `to`, which must be in range.
  Value slice(Value text, std::size_t from, std::size_t to);
  bool sameText(Value left, Value right);
  std::uint32_t hash(Value text);
  /// Throws if no string could be so long.
  void checkLength(std::size_t bytes) const;

  /// A string of one ASCII character, or not a cell if none has been needed yet.
  [[nodiscard]] Value knownCharacter(char ascii) const {
    return characters_[static_cast<unsigned char>(ascii)];
  }

  void makeAllCharacters();
  [[nodiscard]] const Value* knownCharacters() const { return characters_.data(); }

  /// Lox's `==`.
  bool equal(Value left, Value right) {
    if (left.isNumber()) return left.number() == right.number();
    if (left.is(right)) return true;
    if (!left.isCell() || !right.isCell() || left.as()->shape != right.as()->shape) return false;
    if (left.as()->kind == Kind::Word) return left.as<Word>()->name == right.as<Word>()->name;
    return isText(left) && sameText(left, right);
  }

 private:
  String* allocate(std::size_t bytes, std::size_t points);
  Value character(char ascii);
  String* join(String* left, String* right);
  Value rope(Value left, Value right, std::uint64_t walked);
  String* leafWith(Value text, std::size_t& from, std::size_t& to);
  String* flatten(Rope* rope);

  Heap& heap_;
  std::array<Value, 128> characters_;
  HashMap<std::string_view, Value> constants_;
};

/// A hash that a collection does not change. Strings go by their text, and numbers by their bits.
inline std::uint64_t hashOfIdentity(const Heap& heap, Strings& strings, Value value) {
  return isText(value) ? strings.hash(value) : value.isCell() ? heap.identityHash(value.as()) : value.bits();
}

/// The first code point of valid, non-empty UTF-8, and how many bytes it takes.
std::pair<char32_t, std::size_t> firstPoint(std::string_view text);
std::string encodePoint(char32_t point);
bool isValidUtf8(std::string_view bytes);

}  // namespace paralox
