#include "paralox/tools/course/pack/mystery.hpp"

#include <fmt/format.h>

#include "paralox/tools/course/pack/comments.hpp"
#include "paralox/tools/course/pack/digest.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {

std::size_t mysteryOf(const Exercise& exercise, std::string_view seed) {
  const std::uint64_t hash = digestOf(lowered(seed) + "\n" + exercise.id);
  // Its low bits depend only on the low bits of each byte, so the high ones are folded in.
  return static_cast<std::size_t>((hash ^ hash >> 32U) % exercise.variants.size());
}

std::string valueOf(const Variant& candidate, const OpenRule& rule) {
  if (rule.name != kModelRule) return candidate.settings.at(rule.name);
  const std::string_view file = modelFileOf(candidate.spec);
  return file.empty() ? candidate.model->name : std::string(file);
}

std::string answerSheet(const Exercise& exercise, std::string_view seed, const Variant* mystery) {
  std::string text = fmt::format(
      "// {}: {}\n//\n// The seed picks your mystery; leave it as it is. Replace each ? with a value.\n",
      kSeedKey, seed);
  for (const OpenRule& rule : exercise.openRules) {
    const std::string answer = rule.name + " = " + (mystery != nullptr ? valueOf(*mystery, rule) : "?");
    text += fmt::format("//   {:<26} ({})\n", answer, lab::listed(rule.values, "or"));
  }
  return text + "\n";
}

}  // namespace paralox::course
