// Notes on a word that stands where a keyword or a modifier would.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/predicate.hpp>

#include "paralox/core/support/suggestion.hpp"
#include "paralox/core/syntax/members.hpp"
#include "paralox/core/syntax/notes/finding.hpp"
#include "paralox/core/syntax/notes/habit_table.hpp"
#include "paralox/core/syntax/notes/notes.hpp"

namespace paralox::notes {

std::optional<Finding> misspeltKeywordAt(const Layout& layout, const Stop& stop) {
  using enum TokenKind;
  if (stop.at == 0 || layout[stop.at].startsLine || !stop.says("after expression")) return std::nullopt;
  // It reads as a variable, or with a condition after it as a call.
  const Piece& last = layout[stop.at - 1];
  const bool hasCondition = last.is(RightParen) && last.partner != kNoPiece;
  const std::size_t at = hasCondition ? last.partner - 1 : stop.at - 1;
  const Piece& word = layout[at];
  if (!word.is(Identifier) || !layout.startsStatement(at)) return std::nullopt;
  using Words = std::vector<std::string>;
  const auto keyword = closestName(word.text, hasCondition ? Words{"if", "while", "for"}
                                                           : Words{"class", "fun", "var", "print", "return"});
  // A short word is near many, and `Point p;` is meant as a declaration.
  const bool isSlip = word.text.size() > 3 && !looksLikeType(word.text);
  if (!keyword || !(isSlip || boost::iequals(word.text, *keyword))) return std::nullopt;
  return Finding{fmt::format("Did you mean '{}'?", *keyword), word.span, layout.lineEnd(word.end())};
}

std::string noteOnModifier(std::string_view word, std::vector<std::string> declared) {
  declared.insert(declared.end(), kModifierNames.begin(), kModifierNames.end());
  const auto closest = closestName(word, declared);
  const std::string_view foreign = noteOnForeignModifier(word);
  const bool isSlip = closest && (foreign.empty() || boost::iequals(word, *closest));
  return isSlip ? fmt::format("Did you mean '{}'?", *closest) : std::string(foreign);
}

std::string noteOnClassModifiers(const std::vector<std::string>& words,
                                 const std::vector<std::string>& declared) {
  if (const auto closest = closestName(words.front(), declared))
    return fmt::format("Did you mean '{}'?", *closest);
  if (words.back() == "abstract") return std::string(noteOnForeignModifier(words.back()));
  return fmt::format("Leave out '{}'. {}", fmt::join(words, " "),
                     declared.empty() ? "A class has no modifiers." : "The model does not declare that.");
}

}  // namespace paralox::notes
