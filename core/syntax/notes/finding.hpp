#pragma once

#include <optional>
#include <string>
#include <vector>

#include "paralox/core/syntax/notes/layout.hpp"

// The causes that an error can be traced to. Each finder gives nothing unless the sign is clear.
namespace paralox::notes {

inline constexpr std::uint32_t kRestOfSource = ~std::uint32_t{0};

struct Finding {
  std::string note;
  Extent cure;
  std::uint32_t reach = 0;     ///< Errors before this offset only follow from this mistake.
  std::string_view kind = {};  ///< Not empty for a mistake that people repeat. It is the same each time.
};

/// A mistake that makes the parser misread all that follows.
struct Derailment {
  std::uint32_t from;  ///< The first offset at which it can give an error.
  Finding finding;
};

/// An error, and the piece that it is at.
struct Stop {
  std::string_view message;
  std::size_t at;

  [[nodiscard]] bool says(std::string_view words) const {
    return message.find(words) != std::string_view::npos;
  }
};

// habits.cpp
std::optional<Finding> habitAt(const Layout& layout, const Stop& stop);
/// The lines on which a habit of this kind shows for certain, even if the parser skipped them.
std::vector<std::uint32_t> linesWithHabit(const Layout& layout, std::string_view kind);

// words.cpp
std::optional<Finding> misspeltKeywordAt(const Layout& layout, const Stop& stop);

// punctuation.cpp
std::optional<Derailment> missingQuote(const Layout& layout);
/// A `(` or `[` with no partner, or a `)` or `]`, in the statement of the error. One that is opened before
/// the piece `from` is not blamed.
std::optional<Finding> loneBracketAt(const Layout& layout, const Stop& stop, std::size_t from);
/// A `;`, a `,` or an operand.
std::optional<Finding> gapAt(const Layout& layout, const Stop& stop);
inline constexpr std::string_view kSemicolonKind = ";";

// braces.cpp
std::optional<Derailment> loneBrace(const Layout& layout);

}  // namespace paralox::notes
