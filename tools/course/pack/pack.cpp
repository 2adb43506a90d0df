#include "paralox/tools/course/pack/pack.hpp"

#include <array>
#include <range/v3/algorithm/find.hpp>

namespace paralox::course {
namespace {

constexpr std::array<std::string_view, 6> kKindNames = {"predict", "classify", "identify",
                                                        "write",   "repair",   "model"};

std::string oneALine(const std::vector<Mistake>& mistakes) {
  std::string text;
  for (const Mistake& mistake : mistakes) text += (text.empty() ? "" : "\n") + mistake.text();
  return text;
}

}  // namespace

std::string_view nameOf(ExerciseKind kind) { return kKindNames.at(static_cast<std::size_t>(kind)); }

std::vector<std::string> kindNames() { return {kKindNames.begin(), kKindNames.end()}; }

std::vector<std::string> Exercise::shownVariants() const {
  if (kind == ExerciseKind::Identify) return {"mystery"};
  std::vector<std::string> names;
  for (const Variant& variant : variants)
    names.push_back(kind == ExerciseKind::Classify ? "L" + std::to_string(names.size() + 1) : variant.spec);
  return names;
}

const Exercise* Pack::find(std::string_view id) const {
  const auto found = ranges::find(exercises, id, &Exercise::id);
  return found != exercises.end() ? &*found : nullptr;
}

std::string Mistake::text() const {
  return file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + message;
}

PackError::PackError(std::vector<Mistake> found)
    : std::runtime_error(oneALine(found)), mistakes(std::move(found)) {}

}  // namespace paralox::course
