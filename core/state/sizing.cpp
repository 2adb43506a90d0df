#include "paralox/core/state/sizing.hpp"

#include <algorithm>
#include <boost/container/flat_set.hpp>

#include "paralox/core/code/code.hpp"
#include "paralox/core/runtime/objects.hpp"

namespace paralox {
namespace {

/// One odd object must not make all its kin large.
constexpr std::uint32_t kMostLearned = 12;
constexpr std::size_t kMostSlotsExamined = 512;

/// Counts the names that the ancestors' methods assign on `this`.
std::uint32_t fieldsAssigned(const Heap& heap, const Lineage& lineage) {
  boost::container::flat_set<const Name*> names;
  std::size_t examined = 0;
  Ancestors(lineage).find([&](const Type* type) {
    const std::uint32_t count = shapeOf(heap, type->object).count;
    for (std::uint32_t i = 0; i < count && ++examined < kMostSlotsExamined; ++i) {
      const Value value = slotValue(heap, type->object.as(), i);
      if (kindOf(value) != Kind::Method) continue;
      const Buffer<Name*>& fields = codeOf(value.as()).ownFields;
      names.insert(fields.begin(), fields.end());
    }
    return ++examined >= kMostSlotsExamined;
  });
  return static_cast<std::uint32_t>(names.size());
}

}  // namespace

std::uint32_t roomFor(const Heap& heap, const SiteInfo& site, Lineage& lineage) {
  if (site.question == Question::NewClass) return site.memberCount;
  if (lineage.assignedFields == 0) lineage.assignedFields = std::max(fieldsAssigned(heap, lineage), 1U);
  const std::uint32_t guess = std::max(site.memberCount, lineage.assignedFields);
  return lineage.learnedRoom.try_emplace(guess, guess).first->second;
}

void noteOutgrown(const Shape& shape) {
  if (shape.isSingleton) return;
  for (auto& [guess, room] : shape.lineage->learnedRoom) {
    const bool gaveItsRoom = guess <= shape.capacity && shape.capacity <= room;
    if (!gaveItsRoom || shape.count <= room || shape.count > guess + kMostLearned) continue;
    room = shape.count;
    shape.lineage->validity.kill();
  }
}

}  // namespace paralox
