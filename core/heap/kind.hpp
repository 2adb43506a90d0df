#pragma once

#include <cstdint>

namespace paralox {

/// What sort of thing a value is. Code tests ranges of these, so their order matters.
// clang-format off
enum class Kind : std::uint8_t {
  // No cells, but values with shapes.
  Number, Nil, Bool,
  // Opaque to the collector.
  Bytes, String,
  Rope, List, Map, Word,
  // With slots.
  Object, Class, Generic,
  // Other things to call. Methods, which take a receiver, come last.
  Native, Bound, Closure, Method, Selector,
  // No program sees these.
  Box, Array,
};
// clang-format on

/// Only these can give an operator a meaning.
constexpr bool isObject(Kind kind) { return kind == Kind::Object || kind == Kind::Class; }
constexpr bool isFunction(Kind kind) { return kind >= Kind::Generic && kind <= Kind::Selector; }
constexpr bool isMethodKind(Kind kind) { return kind == Kind::Method || kind == Kind::Selector; }

using ShapeId = std::uint32_t;

/// Each kind has a shape with the kind's number; objects and functions have many more.
constexpr ShapeId baseShape(Kind kind) {
  return static_cast<ShapeId>(kind == Kind::Rope ? Kind::String : kind) + 1;
}

}  // namespace paralox
