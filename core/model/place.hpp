#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "paralox/core/syntax/source_map.hpp"

namespace paralox {

/// A file, a class body or literal, or a function, as a stretch of source in which things are written.
struct Scope {
  enum class Kind : std::uint8_t { File, Body, Function };

  Kind kind;
  std::string_view name;  ///< Empty for the main program, a literal, and a function that has none.
  // These two tell it from others of its name.
  const SourceMap* source = nullptr;
  Position start = 0;

  bool operator==(const Scope&) const = default;
};

/// Where something is written.
struct Place {
  Span span;
  std::vector<Scope> scopes;  ///< Innermost first. The last is the file.
};

}  // namespace paralox
