#include "paralox/tools/lab/translate/program/namesakes.hpp"

#include <set>

namespace paralox::lab::translation {

Namesakes::Namesakes(const Class& type, std::string_view name, bool isOnClass) {
  for (const Class* part : type.parts) {
    isAssigned |= !isOnClass && holds(part->ownAssigned, name);
    const auto own = membersNamed(*part, name);
    for (auto each = own.rbegin(); each != own.rend(); ++each) {
      const Member* member = *each;
      if (member->has(Modifier::Static) != isOnClass || member->has(Modifier::Right)) continue;
      all.push_back(member);
      if (!member->isMethod && variable == nullptr) variable = member;
      if (!member->isMethod) continue;
      (member->function->isAccessor() ? hasAccessor : hasMethod) = true;
      if (reader == nullptr && !member->has(Modifier::Set)) reader = member;
    }
  }
}

std::vector<Receiver> receiversOf(const Expr& receiver) {
  std::vector<Receiver> found;
  for (const bool isClass : {false, true}) {
    const std::vector<Class*>& known = isClass ? receiver.type.classes : receiver.type.instances;
    if (!isThis(receiver)) {
      for (const Class* each : known) found.push_back({each, isClass});
      continue;
    }
    std::set<const Class*> seen;
    for (const Class* one : known) {
      for (const Class* heir : one->heirs) {
        if (seen.insert(heir).second && (isClass || heir->isInstantiated || heir->name.empty()))
          found.push_back({heir, isClass});
      }
    }
    for (const Class* each : found.empty() ? known : std::vector<Class*>()) found.push_back({each, isClass});
  }
  return found;
}

}  // namespace paralox::lab::translation
