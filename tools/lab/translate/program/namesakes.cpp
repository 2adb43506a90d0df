#include "paralox/tools/lab/translate/program/namesakes.hpp"

#include <algorithm>

namespace paralox::lab::translation {

std::vector<const Class*> partsOf(const Class& heir) {
  std::vector<const Class*> parts;
  for (const Class* ancestor : (heir.variable != nullptr ? *heir.variable->classes.front() : heir).lineage) {
    if (ancestor->variable == nullptr) {
      parts.push_back(ancestor);
    } else {
      parts.insert(parts.end(), ancestor->variable->classes.rbegin(), ancestor->variable->classes.rend());
    }
  }
  return parts;
}

Namesakes::Namesakes(const Class& type, std::string_view name, bool isOnClass) {
  for (const Class* part : partsOf(type)) {
    isAssigned |= !isOnClass && holds(part->ownAssigned, name);
    for (auto each = part->members.rbegin(); each != part->members.rend(); ++each) {
      const Member* member = *each;
      if (member->name != name || member->has(Modifier::Static) != isOnClass || member->has(Modifier::Right))
        continue;
      all.push_back(member);
      if (!member->isMethod && variable == nullptr) variable = member;
      if (!member->isMethod) continue;
      (member->function->isAccessor() ? hasAccessor : hasMethod) = true;
      if (reader == nullptr && !member->has(Modifier::Set)) reader = member;
    }
  }
}

std::vector<Receiver> receiversOf(const Program& program, const Expr& receiver) {
  std::vector<Receiver> found;
  for (const bool isClass : {false, true}) {
    const std::vector<Class*>& known = isClass ? receiver.type.classes : receiver.type.instances;
    if (!isThis(receiver)) {
      for (const Class* each : known) found.push_back({each, isClass});
      continue;
    }
    for (const Class& each : program.classes) {
      const std::vector<const Class*> parts = partsOf(each);
      const bool isBelow =
          std::any_of(known.begin(), known.end(), [&](const Class* one) { return holds(parts, one); });
      if (isBelow && (isClass || each.isInstantiated || each.name.empty())) found.push_back({&each, isClass});
    }
    for (const Class* each : found.empty() ? known : std::vector<Class*>()) found.push_back({each, isClass});
  }
  return found;
}

}  // namespace paralox::lab::translation
