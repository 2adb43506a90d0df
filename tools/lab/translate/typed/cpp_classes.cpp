#include "paralox/tools/lab/translate/typed/cpp.hpp"

namespace paralox::lab::translation {

bool CppWriter::looksAhead(const Member& each) const {
  const Class* own = each.isMethod || !each.has(Modifier::Static) ? nullptr : each.function->home;
  const auto isAhead = [&](const Class* other) {
    return other != nullptr && (!begun_.contains(other) || other == own);
  };
  return mentions(each, [&](const Expr& use) {
    return isAhead(commonAncestor(use.type.instances)) || isAhead(commonAncestor(use.type.classes));
  });
}

std::string CppWriter::field(const Member& each, const std::string& scope) {
  const std::string head = fieldHead(fieldOf(each));
  const std::string given = fieldValue(each);
  const std::string start = given.empty() ? "{}" : given;
  if (each.value == nullptr || !looksAhead(each))
    return (each.has(Modifier::Static) ? "static inline " : "") + head + start + ";";
  if (!each.has(Modifier::Static))
    lacks(each.line, "initializer that uses a class below it", "Move that class up.");
  later_.push_back(std::string(head).insert(head.rfind(' ') + 1, scope) + start + ";");
  return "static " + head + ";";
}

std::string CppWriter::declaration(const Member& each) {
  const Function& method = *each.function;
  const std::string owner = nameOf(*method.home->variable);
  if (!each.isMethod) return field(each, owner + "::");
  if (each.name == "[]=")
    lacks(each.line, "method for assignment to an index", "Give the method a name, and call it.");
  const bool isFriend = each.has(Modifier::Right);
  if (isFriend &&
      (each.has(Modifier::Virtual) || each.has(Modifier::Override) || each.has(Modifier::Private)))
    lacks(each.line, "'right' operator that is virtual or private", "Give the method a name, and call it.");
  const std::string name =
      method.isInit ? owner : (isWordCharacter(each.name[0]) ? "" : "operator") + memberName(each.name);
  const std::string result = method.isInit ? "" : resultOf(method);
  const std::string head = callText(name, {parameters(method), isFriend ? owner + "& self" : ""});
  const std::optional<Texts> passed = method.isInit ? initArguments(method) : std::nullopt;
  if (passed) checkOrder(argumentsOf(*leadingInit(method)->value));
  const std::string bases =
      passed
          ? callText(" : " + (chains(method) ? owner : nameOf(*parentWith(*method.home, "init")->variable)),
                     *passed)
          : "";
  const std::string text = body(method, method.isInit ? leadingInit(method) : nullptr);
  const std::string inside = joined({isFriend ? "friend" : "", each.has(Modifier::Static) ? "static" : "",
                                     each.has(Modifier::Virtual) && !method.isInit ? "virtual" : "", result,
                                     head, each.has(Modifier::Override) && !method.isInit ? "override" : ""},
                                    " ");
  if (!looksAhead(each)) return compact(inside + bases, text);
  later_.push_back(compact(joined({result, (isFriend ? "" : owner + "::") + head + bases}, " "), text));
  return inside + ";";
}

std::string CppWriter::declareClass(const Stmt& stmt) {
  const Class& owner = *stmt.declared;
  refuseModifiers(owner, {Modifier::Get, Modifier::Set}, false);
  checkClass(stmt);
  checkEarlyUse(owner);
  checkCopies(owner);
  checkResults(owner);
  begun_.insert(&owner);
  const std::string name = nameOf(*stmt.variable);
  Texts parents;
  for (const Class* parent : owner.parents) parents.push_back(nameOf(*parent->variable));
  Texts parts{assignedFields(owner, "", "{}")};
  if (parents.empty() && (needsTypeInfo_ || facts.contains("object")))
    parts.push_back(fmt::format("virtual ~{}() = default;", name));
  if (!inheritedInits(owner).empty())
    parts.push_back(fmt::format("using {0}::{0};", nameOf(*parentWith(owner, "init")->variable)));
  bool isPrivate = false;
  parts.push_back(members(owner, [&](const Member& each) {
    const bool turns = std::exchange(isPrivate, each.has(Modifier::Private)) != each.has(Modifier::Private);
    return (!turns ? "" : isPrivate ? "private: " : "public: ") + declaration(each);
  }));
  return braced("struct " + joined({name, joined(parents)}, " : "), lines(parts)) + ";";
}

std::set<const Expr*> CppWriter::calleesIn(const Program& source) {
  std::set<const Expr*> callees;
  for (const Expr& each : source.expressions) {
    if (each.kind == E::Call) callees.insert(&each[0]);
  }
  return callees;
}

}  // namespace paralox::lab::translation
