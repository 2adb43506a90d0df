#include "paralox/tools/lab/translate/types/presence.hpp"

#include <algorithm>

namespace paralox::lab::translation {
namespace {

/// It runs while an object or a class is being made.
bool builds(const Member& member) { return !member.isMethod || member.function->isInit; }

bool isWithinBuilding(const Function& where) {
  const Function* method = methodAround(&where);
  return method != nullptr && method->home != nullptr &&
         std::any_of(method->home->members.begin(), method->home->members.end(),
                     [&](const Member* each) { return each->function == method && builds(*each); });
}

/// Whether other code may see an instance before it has all of its fields.
bool isSeenHalfMade(const Class& type) {
  int uses = 0;
  int plainUses = 0;
  const auto count = [&](const Expr& use) {
    uses += isThis(use) || use.kind == Expr::Kind::Super ? 1 : 0;
    const bool isField =
        use.kind == Expr::Kind::Get && isThis(use[0]) && methodsNamed(type, use.text).empty();
    plainUses += isField || isSuperInit(use) ? 1 : 0;
    return false;
  };
  for (const Class* part : type.parts) {
    for (const Member* member : part->members) {
      if (builds(*member) && (member->isMethod || member->value != nullptr)) mentions(*member, count);
    }
  }
  return uses > plainUses;
}

/// Whether one of the statements that surely run passes the test.
bool surelyDoes(const Function& init, const ExprTest& test) {
  for (const Stmt* stmt : init.body) {
    if (isRemark(*stmt)) continue;
    if (stmt->kind != Stmt::Kind::Evaluate && stmt->kind != Stmt::Kind::Var) return false;
    if (stmt->value != nullptr && test(*stmt->value)) return true;
  }
  return false;
}

bool isSetByConstruction(const Class& type, const std::string& name) {
  const auto assigns = [&](const Expr& use) {
    return use.kind == Expr::Kind::Assign && use[0].kind == Expr::Kind::Get && use[0].text == name &&
           isThis(use[0][0]);
  };
  for (const Class* part : type.parts) {
    if (part->parents.size() > 1 || part->name.empty() || part->variable->classes.size() > 1) return false;
    for (const Member* member : membersNamed(*part, name)) {
      if (!member->isMethod && !member->has(Modifier::Static)) return true;
    }
    std::vector<const Function*> inits;
    for (const Member* member : membersNamed(*part, "init")) {
      if (member->isMethod) inits.push_back(member->function);
    }
    const auto all = [&](const ExprTest& test) {
      return std::all_of(inits.begin(), inits.end(),
                         [&](const Function* init) { return surelyDoes(*init, test); });
    };
    if (!inits.empty() && all(assigns)) return true;
    if (!all(isSuperInit)) return false;
  }
  return false;
}

/// A private one is not there for all code.
bool areReadable(const Namesakes& members) {
  return members.all.size() == 1 ||
         std::none_of(members.all.begin(), members.all.end(),
                      [](const Member* each) { return each->has(Modifier::Private); });
}

/// A class's variables are set one by one too, and their values may call anything.
bool computesStatics(const Class& type) {
  return std::any_of(type.members.begin(), type.members.end(), [](const Member* member) {
    return member->has(Modifier::Static) && member->value != nullptr && !isRepeatable(*member->value);
  });
}

}  // namespace

bool Presence::instancesHave(const Class& type, const std::string& name, const Namesakes& members) {
  const bool isCode = members.reader != nullptr && !members.hasField();
  if (isCode || (type.name.empty() && memberNamed(type, name) != nullptr)) return true;
  if (!isSetByConstruction(type, name)) return false;
  const auto [entry, isNew] = seenHalfMade_.try_emplace(&type);
  if (isNew) entry->second = isSeenHalfMade(type);
  return !entry->second;
}

const Presence::Holding& Presence::holding(const Receiver& receiver, const std::string& name) {
  const std::tuple key(receiver.type, receiver.isClass, name);
  if (const auto known = holdings_.find(key); known != holdings_.end()) return known->second;
  const Class& type = *receiver.type;
  Namesakes members(type, name, receiver.isClass);
  const bool has = (!keepsPrivate_ || areReadable(members)) &&
                   (receiver.isClass ? !members.all.empty() && !computesStatics(type)
                                     : instancesHave(type, name, members));
  return holdings_.emplace(key, Holding{std::move(members), has}).first->second;
}

bool Presence::isSure(const Expr& read, const Function& where) {
  const Expr& receiver = read[0];
  if (receiver.kind == Expr::Kind::Super) return false;
  const Function* method = methodAround(&where);
  // A setter alone hides an inherited getter.
  const bool hasSetter =
      std::any_of(read.candidates.begin(), read.candidates.end(), [](const Function* each) {
        return each->has(Modifier::Set) && accessorNamed(*each->home, each->name, Modifier::Get) == nullptr;
      });
  if (hasSetter) return false;
  const bool mayComeEarly = isThis(receiver) && isWithinBuilding(where);
  for (const Receiver& each : receiversOf(receiver)) {
    const auto& [members, has] = holding(each, read.text);
    const Member* first = members.all.empty() ? nullptr : members.all.front();
    const bool isKeptFromHere = keepsPrivate_ && first != nullptr && first->has(Modifier::Private) &&
                                (method == nullptr || method->home != first->function->home);
    if (!has || isKeptFromHere || (members.hasField() && mayComeEarly)) return false;
  }
  return true;
}

}  // namespace paralox::lab::translation
