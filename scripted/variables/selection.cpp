#include "paralox/scripted/variables/selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bitset>

#include "paralox/scripted/script/subject.hpp"

namespace paralox::scripted {
namespace {

using scoping::Mention;
using MentionKinds = std::bitset<Mention::kKinds>;

/// In the order of `Mention::Kind`.
constexpr std::array<std::string_view, Mention::kKinds> kMentionWords{
    "read", "assign", "nonlocal", "var", "fun", "class", "parameter", "earlier"};

MentionKinds kindsForWord(const HostValue& given) {
  const auto* word = given.as<std::string>();
  if (word == nullptr) throw Misuse("Expected a kind of mention, a list of kinds, or nil.");
  if (*word == "declaration") return MentionKinds().set() << static_cast<std::size_t>(Mention::Kind::Var);
  const auto* found = std::find(kMentionWords.begin(), kMentionWords.end(), *word);
  if (found == kMentionWords.end()) {
    throw Misuse(fmt::format("There is no kind of mention '{}'.", *word),
                 {fmt::format("The kinds are {} and declaration.", fmt::join(kMentionWords, ", "))});
  }
  return MentionKinds().set(static_cast<std::size_t>(found - kMentionWords.begin()));
}

MentionKinds kindsFor(const HostValue& given) {
  if (given.isNil()) return MentionKinds().set();
  const auto* words = given.as<HostValue::List>();
  if (words == nullptr) return kindsForWord(given);
  MentionKinds kinds;
  for (const HostValue& word : *words) kinds |= kindsForWord(word);
  return kinds;
}

bool comesFirst(const Mention* one, const Mention* other) { return one->order < other->order; }

}  // namespace

std::string_view wordFor(Mention::Kind kind) { return kMentionWords[static_cast<std::size_t>(kind)]; }

Selection::Selection(const HostValue& kinds, const Finder& find) {
  const MentionKinds wanted = kindsFor(kinds);
  for (std::size_t kind = 0; kind < wanted.size(); ++kind) {
    if (!wanted[kind]) continue;
    const scoping::Mentions stretch = find(static_cast<Mention::Kind>(kind));
    if (!stretch.empty()) stretches_.push_back(stretch);
  }
}

std::size_t Selection::count() const {
  std::size_t total = 0;
  for (const scoping::Mentions stretch : stretches_) total += stretch.size();
  return total;
}

const Mention* Selection::first() const {
  const Mention* found = nullptr;
  for (const scoping::Mentions stretch : stretches_) {
    if (found == nullptr || comesFirst(stretch.front(), found)) found = stretch.front();
  }
  return found;
}

const Mention* Selection::last() const {
  const Mention* found = nullptr;
  for (const scoping::Mentions stretch : stretches_) {
    if (found == nullptr || comesFirst(found, stretch.back())) found = stretch.back();
  }
  return found;
}

std::vector<const Mention*> Selection::all() const {
  std::vector<const Mention*> merged;
  for (const scoping::Mentions stretch : stretches_) {
    const auto added = merged.insert(merged.end(), stretch.begin(), stretch.end());
    std::inplace_merge(merged.begin(), added, merged.end(), comesFirst);
  }
  return merged;
}

Selection Selection::before(const Mention& mention) const {
  Selection above;
  for (const scoping::Mentions stretch : stretches_) {
    const auto end = std::lower_bound(stretch.begin(), stretch.end(), &mention, comesFirst);
    if (end != stretch.begin()) above.stretches_.emplace_back(stretch.begin(), end);
  }
  return above;
}

}  // namespace paralox::scripted
