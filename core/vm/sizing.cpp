#include "paralox/core/vm/sizing.hpp"

#include <algorithm>
#include <boost/container/flat_set.hpp>

#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/vm/machine.hpp"

namespace paralox {
namespace {

constexpr std::uint32_t kRoomForUnknown = 2;
/// One odd object must not make all its kin large.
constexpr std::uint32_t kMostLearned = 12;
constexpr std::size_t kMostSlotsExamined = 512;

/// Counts the names that the ancestors' methods assign on `this`.
std::uint32_t fieldsAssigned(Machine& machine, const Lineage& lineage) {
  boost::container::flat_set<const Name*> names;
  std::size_t examined = 0;
  Ancestors(lineage).find([&](const Type* type) {
    const std::uint32_t count = shapeOf(machine.heap, type->object).count;
    for (std::uint32_t i = 0; i < count && ++examined < kMostSlotsExamined; ++i) {
      const Value value = slotValue(machine.heap, type->object.as(), i);
      if (kindOf(value) != Kind::Method) continue;
      const std::vector<Name*>& fields = codeOf(value.as()).ownFields;
      names.insert(fields.begin(), fields.end());
    }
    return ++examined >= kMostSlotsExamined;
  });
  return static_cast<std::uint32_t>(names.size());
}

}  // namespace

std::uint32_t roomFor(Machine& machine, const SiteInfo& site, Lineage& lineage) {
  if (site.question == Question::NewClass) return site.memberCount;
  if (lineage.parents.empty()) return site.memberCount > 0 ? site.memberCount : 2 * kRoomForUnknown;
  if (lineage.expectedSlots == 0) {
    const std::uint32_t assigned = fieldsAssigned(machine, lineage);
    lineage.expectedSlots = assigned > 0 ? assigned : kRoomForUnknown;
    lineage.mostSlots = std::min(assigned + kMostLearned, kMaxInlineSlots);
  }
  return std::max(site.memberCount, lineage.expectedSlots);
}

void noteOutgrown(const Shape& shape) {
  Lineage& lineage = *shape.lineage;
  if (shape.isSingleton || shape.count <= lineage.expectedSlots || shape.count > lineage.mostSlots) return;
  lineage.expectedSlots = shape.count;
  lineage.validity.kill();
}

}  // namespace paralox
