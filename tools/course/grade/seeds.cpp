#include "paralox/tools/course/grade/seeds.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <range/v3/algorithm/any_of.hpp>

#include "paralox/tools/course/pack/comments.hpp"

namespace paralox::course {
namespace {

/// The letters and digits of a name, small and without accents, and where each word starts in them.
struct FoldedName {
  std::string letters;
  std::vector<std::size_t> wordStarts = {0};
};

FoldedName foldName(std::string_view name) {
  utf8proc_uint8_t* bytes = nullptr;
  const auto length =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()),
                   static_cast<utf8proc_ssize_t>(name.size()), &bytes,
                   static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                                  UTF8PROC_STRIPMARK | UTF8PROC_LUMP));
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  FoldedName folded;
  for (utf8proc_ssize_t index = 0; index < length; ++index) {
    const utf8proc_uint8_t byte = bytes[index];
    if (byte >= 0x80 || (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9')) {
      folded.letters += static_cast<char>(byte);
    } else {
      folded.wordStarts.push_back(folded.letters.size());
    }
  }
  return folded;
}

/// Whether moving some words from the front of `one` to its back gives `other`: "Jo Smith" and "smithjo".
bool rotatesInto(const FoldedName& one, const FoldedName& other) {
  return !one.letters.empty() && one.letters.size() == other.letters.size() &&
         ranges::any_of(one.wordStarts, [&](std::size_t start) {
           return one.letters.substr(start) + one.letters.substr(0, start) == other.letters;
         });
}

bool seedMatches(std::string_view seed, std::string_view known) {
  if (lowered(seed) == lowered(known)) return true;
  // An address stands for the login in front of its @, unless there is an address to compare it with.
  if (seed.find('@') != std::string_view::npos && known.find('@') != std::string_view::npos) return false;
  const FoldedName one = foldName(seed.substr(0, seed.find('@')));
  const FoldedName other = foldName(known.substr(0, known.find('@')));
  return rotatesInto(one, other) || rotatesInto(other, one);
}

}  // namespace

bool isSeedOf(std::string_view seed, const Student& student) {
  return seedMatches(seed, student.name) || seedMatches(seed, student.id) || seedMatches(seed, student.email);
}

}  // namespace paralox::course
