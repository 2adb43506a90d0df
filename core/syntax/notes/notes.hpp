#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/syntax/diagnostic.hpp"

namespace paralox::notes {

/// A longer source was not typed by a person, and its layout would take much memory.
inline constexpr std::size_t kMaxExplainedBytes = std::size_t{256} << 10U;

/// Gives the parser's errors, which are in order, their notes and cures, and drops those that only follow
/// from an earlier one. The first always stays, and no message changes.
void explain(std::string_view text, std::vector<Diagnostic>& errors);

/// Gives the resolver's errors their notes.
void explainNames(std::string_view text, std::vector<Diagnostic>& errors);

/// For a modifier that is neither standard nor `declared` by the model. Empty if its meaning is not clear.
std::string noteOnModifier(std::string_view word, std::vector<std::string> declared);
/// The same for all the unknown words before one `class`.
std::string noteOnClassModifiers(const std::vector<std::string>& words,
                                 const std::vector<std::string>& declared);

inline constexpr std::string_view kUnknownModifier = "Unknown modifier";
/// Of such errors with one note in one file, keeps the first, and has it list the lines of the others.
void foldRepeatedModifiers(std::vector<Diagnostic>& errors);

}  // namespace paralox::notes
