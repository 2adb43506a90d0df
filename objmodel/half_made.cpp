#include "paralox/objmodel/half_made.hpp"

#include <unordered_set>
#include <vector>

namespace paralox {
namespace {

/// Follows the uses of `this`, from the class's `init` and variables on.
bool reachesOthers(Query& query, const Holder& builder, const Order& all) {
  std::vector<const Function*> pending;
  for (const Slot& member : builder.slots()) {
    const Function* function = member.function();
    if (function != nullptr && (function->isInitializer || function->isVariable)) pending.push_back(function);
  }
  std::unordered_set<const Name*> seen{&query.initName()};
  while (!pending.empty()) {
    const Function& function = *pending.back();
    pending.pop_back();
    if (function.passesThis) return true;
    for (const UseOfThis& use : function.usesOfThis) {
      const Name& name = query.nameFor(use.name);
      // Only a getter or a setter makes a read or a write run code, and those have modifiers.
      if ((!use.isCall && query.isPlain(name)) || !seen.insert(&name).second) continue;
      const std::size_t before = pending.size();
      for (const Holder& holder : all) {
        for (const Slot& method : holder.methods(name)) {
          if (!query.lineOf(builder).placeOf(*holder.type())) return true;
          pending.push_back(method.function());
        }
      }
      // A function in a field could do anything with its receiver.
      if (use.isCall && pending.size() == before) return true;
    }
  }
  return false;
}

}  // namespace

bool isSeenHalfMade(Query& query) {
  const Order all = query.ancestors(query.receiver());
  bool isOwnClass = true;
  for (const Holder& type : all) {
    if (!isOwnClass && reachesOthers(query, type, all)) return true;
    isOwnClass = false;
  }
  return false;
}

}  // namespace paralox
