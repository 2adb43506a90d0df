#include "paralox/core/binding/resolution.hpp"

namespace paralox {

Variable& Resolution::add(const Variable& variable) {
  Variable& added = storage_.emplace_back(variable);
  added.id = variables_.size();
  variables_.push_back(&added);
  return added;
}

std::uint32_t Resolution::meaningOf(const Use& use) {
  const std::uint32_t flags = (use.mayBeUnset ? kMayBeUnset : 0U) | (use.declares ? kDeclares : 0U) |
                              (use.overwrites ? kOverwrites : 0U);
  if (use.candidates.empty()) return flags;
  if (use.candidates.size() == 1) return use.variable()->id << kIndexShift | kOne | flags;
  const std::uint32_t first = candidates_.size();
  candidates_.append(use.candidates.data(), use.candidates.size());
  candidates_.push_back(nullptr);
  return first << kIndexShift | kSeveral | flags;
}

}  // namespace paralox
