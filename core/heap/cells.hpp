#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "paralox/core/heap/kind.hpp"
#include "paralox/core/heap/value.hpp"

// The layouts of what lives in the collected heap. Every word of a cell after its header is traced as a
// `Value`, except in a String or Bytes.
namespace paralox {

struct Builtin;
struct Code;
struct Insn;
struct Name;
struct Site;

struct alignas(8) Cell {
  enum Flag : std::uint8_t {
    kOld = 1,
    kFixed = 2,  ///< It never moves: it is large, or permanent.
    kMarked = 4,
    kForwarded = 8,
    kRemembered = 16,
    kHashed = 32,      ///< Its address has served as its hash.
    kHashStored = 64,  ///< It has moved since, and keeps that hash in one more word.
    kInterned = 128,   ///< No other interned string has its text.
  };

  ShapeId shape;
  Kind kind;
  std::uint8_t flags;
  std::uint16_t words;  ///< With the header; 0 in a fixed cell.

  /// The words after the header.
  Value* body() { return reinterpret_cast<Value*>(this + 1); }
  [[nodiscard]] bool isMethod() const { return isMethodKind(kind); }
};

inline Kind kindOf(Value value) {
  if (value.isCell()) return value.as()->kind;
  if (value.isNumber()) return Kind::Number;
  return value.isNil() ? Kind::Nil : Kind::Bool;
}

inline ShapeId shapeIdOf(Value value) {
  Cell* cell = nullptr;
  if (value.toCell(cell)) [[likely]]
    return cell->shape;
  return baseShape(value.isNumber() ? Kind::Number : value.isNil() ? Kind::Nil : Kind::Bool);
}

inline bool isText(Value value) { return value.isCell() && value.as()->shape == baseShape(Kind::String); }

/// A string, flat or not.
struct Text : Cell {
  std::uint32_t bytes;
  std::uint32_t points;

  [[nodiscard]] bool isAscii() const { return bytes == points; }
};

struct String : Text {
  static constexpr std::size_t kDataOffset = sizeof(Text) + sizeof(std::uint32_t);

  std::uint32_t hash;  ///< 0 until it is needed.

  char* data() { return reinterpret_cast<char*>(this) + kDataOffset; }
  std::string_view view() { return {data(), bytes}; }
};

/// A concatenation that has not been carried out. Once it has, `left` is the result and `right` is nil.
struct Rope : Text {
  Value left;
  Value right;
  std::uint64_t walked;  ///< Nodes visited to index it, or its parts, without flattening.
};

/// The storage behind a list, a map, or the slots that did not fit in an object.
struct Array : Cell {
  std::uint64_t capacity;

  Value* items() { return body() + 1; }
};

struct List : Cell {
  std::uint64_t size;
  Value storage;  ///< An Array, or not a cell if nothing was ever added.

  Value* items() { return storage.as<Array>()->items(); }
  [[nodiscard]] std::uint64_t capacity() const {
    return storage.isCell() ? storage.as<Array>()->capacity : 0;
  }
  std::span<Value> view() { return size == 0 ? std::span<Value>{} : std::span(items(), size); }
};

struct Map : Cell {
  std::uint32_t size;
  std::uint32_t used;  ///< Entries, with those that were removed.
  Value entries;       ///< An Array of keys and values, oldest first. A removed key is unset.
  Value index;         ///< Bytes: an open-addressed table of hashes and entry numbers.
  std::uint64_t mask;  ///< One less than its size.
};

struct Word : Cell {
  Name* name;
  alignas(8) Site* binding;
  alignas(8) Value context;  ///< What `bind` gave it; unset before that.
};

struct Closure : Cell {
  Insn* entry;

  Value* captures() { return body() + 1; }
};

struct Native : Cell {
  const Builtin* builtin;
};

struct Bound : Cell {
  enum Part : std::uint8_t { kReceiverWord, kTargetWord };  ///< Their places in `body()`.

  Value receiver;
  Value target;  ///< A method, or a generic function that takes the receiver as its first argument.
};

/// Binds a method to a receiver. `makeCell(kind, body)` makes the cell, since each tier has its own way: a
/// fast path may give up, a slow path may grow the heap, and the compiler's values are nodes of a graph.
template <class Operand, class MakeCell>
[[gnu::always_inline]] inline auto bindMethod(Operand receiver, Operand target, MakeCell makeCell) {
  std::array<Operand, 2> body{};
  body[Bound::kReceiverWord] = receiver;
  body[Bound::kTargetWord] = target;
  return makeCell(Kind::Bound, body);
}

/// A method that calls a generic function.
struct Selector : Cell {
  Value generic;
  Value home;  ///< If it was read through `super`; else nil.
};

struct Box : Cell {
  Value value;
};

/// Where a slot is in an object. When its slots outgrow it, its last word points to an Array of the rest.
struct SlotAddress {
  static constexpr std::uint32_t kInline = ~0U;

  std::uint32_t word = 0;
  std::uint32_t spill = kInline;

  [[nodiscard]] bool isInline() const { return spill == kInline; }
  [[nodiscard]] std::uint32_t index() const { return isInline() ? word : word + spill; }
  [[nodiscard]] Cell* owner(Cell* object) const { return isInline() ? object : object->body()[word].as(); }
  [[nodiscard]] Value& in(Cell* object) const {
    return isInline() ? object->body()[word] : object->body()[word].as<Array>()->items()[spill];
  }
};

}  // namespace paralox
