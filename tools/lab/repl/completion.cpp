#include "paralox/tools/lab/repl/completion.hpp"

#include <range/v3/algorithm/mismatch.hpp>
#include <set>

#include "paralox/core/syntax/keywords.hpp"
#include "paralox/core/syntax/members.hpp"

namespace paralox::lab {
namespace {

constexpr std::string_view kNameCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

}  // namespace

Completion complete(std::string_view typed, const KnownNames& known) {
  const std::size_t start = typed.find_last_not_of(kNameCharacters) + 1;
  const std::string_view prefix = typed.substr(start);
  const bool afterDot = typed.substr(0, start).ends_with('.');

  const std::vector<std::string>& pool = afterDot ? known.members : known.globals;
  std::set<std::string> names(pool.begin(), pool.end());
  for (const Keyword& keyword : kKeywords) {
    if (!afterDot) names.emplace(keyword.text);
  }
  const bool mayBeInClass = typed.find('{') != std::string_view::npos || typed.starts_with(' ');
  for (const std::string_view modifier : kModifierNames) {
    if (!afterDot && mayBeInClass) names.emplace(modifier);
  }
  std::erase_if(names,
                [&](const std::string& name) { return !name.starts_with(prefix) || operatorNamed(name); });
  if (names.empty()) return {};

  const std::string& first = *names.begin();
  const std::string shared(first.begin(), ranges::mismatch(first, *names.rbegin()).in1);
  return {{names.begin(), names.end()}, shared.substr(prefix.size())};
}

}  // namespace paralox::lab
