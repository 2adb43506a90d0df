#include "paralox/tools/lab/translate/program/queries.hpp"

#include <algorithm>

namespace paralox::lab::translation {
namespace {

template <class Items, class Test>
bool anyIn(const Items& items, const Test& test) {
  return std::any_of(items.begin(), items.end(), [&](const auto* item) { return test(*item); });
}

bool classMentions(const Class& owner, const ExprTest& test) {
  return anyIn(owner.parentNames, test) ||
         anyIn(owner.members, [&](const Member& member) { return mentions(member, test); });
}

const Expr* soleValue(const Function& function, Stmt::Kind kind) {
  if (function.body.size() != 1) return nullptr;
  const Stmt& only = *function.body.front();
  return only.kind == kind && only.remark.empty() ? only.value : nullptr;
}

}  // namespace

Statements codeIn(const Statements& body) {
  Statements code = body;
  std::erase_if(code, [](const Stmt* stmt) { return isRemark(*stmt); });
  return code;
}

bool mentions(const Expr& expr, const ExprTest& test) {
  if (test(expr)) return true;
  if (expr.function != nullptr) return mentions(expr.function->body, test);
  if (expr.body != nullptr) return classMentions(*expr.body, test);
  if (expr.isCompound) return mentions(expr[1], test);
  return anyIn(expr.operands, [&](const Expr& operand) { return mentions(operand, test); });
}

bool mentions(const Statements& body, const ExprTest& test) {
  return anyIn(body, [&](const Stmt& stmt) {
    return (stmt.value != nullptr && mentions(*stmt.value, test)) ||
           (stmt.increment != nullptr && mentions(*stmt.increment, test)) ||
           (stmt.start != nullptr && mentions(Statements{stmt.start}, test)) ||
           (stmt.function != nullptr && mentions(stmt.function->body, test)) ||
           (stmt.declared != nullptr && classMentions(*stmt.declared, test)) || mentions(stmt.body, test) ||
           mentions(stmt.otherwise, test);
  });
}

bool mentions(const Member& member, const ExprTest& test) {
  if (member.value != nullptr) return mentions(*member.value, test);
  return mentions(member.function->body, test);
}

bool isRepeatable(const Expr& expr) {
  using enum Expr::Kind;
  return !mentions(expr, [](const Expr& part) {
    if (part.kind == Builtin) return part.text != "len";
    return part.kind == Call || part.kind == Send || part.kind == Assign || part.kind == List ||
           part.kind == Lambda || part.kind == Object || !part.targets.empty();
  });
}

bool terminates(const Stmt& stmt) {
  using enum Stmt::Kind;
  switch (stmt.kind) {
    case Return:
    case Break:
    case Continue: return true;
    case Evaluate: return isBuiltin(*stmt.value, "error");
    case Block: return terminates(stmt.body);
    case If: return terminates(stmt.body) && terminates(stmt.otherwise);
    case Loop: return isEndless(stmt) && !jumps(stmt.body, Break);
    default: return false;
  }
}

bool terminates(const Statements& body) {
  return anyIn(body, [](const Stmt& stmt) { return terminates(stmt); });
}

bool jumps(const Statements& body, Stmt::Kind kind) {
  return anyIn(body, [&](const Stmt& stmt) {
    if (stmt.kind == Stmt::Kind::Loop || stmt.kind == Stmt::Kind::ForIn) return false;
    return stmt.kind == kind || jumps(stmt.body, kind) || jumps(stmt.otherwise, kind);
  });
}

std::vector<Expr*> nonlocalsIn(const Statements& body) {
  std::vector<Expr*> names;
  for (const Stmt* stmt : body) {
    for (const std::vector<Expr*>& some :
         {stmt->names, nonlocalsIn(stmt->body), nonlocalsIn(stmt->otherwise)})
      names.insert(names.end(), some.begin(), some.end());
  }
  return names;
}

bool isEndless(const Stmt& loop) {
  return loop.value == nullptr || (loop.value->kind == Expr::Kind::Bool && loop.value->text == "true");
}

const Expr* soleResult(const Function& function) { return soleValue(function, Stmt::Kind::Return); }
const Expr* soleEffect(const Function& function) { return soleValue(function, Stmt::Kind::Evaluate); }

bool isSuperInit(const Expr& expr) {
  return expr.kind == Expr::Kind::Send && expr.text == "init" && expr[0].kind == Expr::Kind::Super;
}

const Stmt* leadingSuperInit(const Function& init) {
  const Statements code = codeIn(init.body);
  const bool leads = !code.empty() && code[0]->kind == Stmt::Kind::Evaluate && isSuperInit(*code[0]->value);
  return leads ? code[0] : nullptr;
}

const Function* methodAround(const Function* function) {
  while (function != nullptr && function->self == nullptr) function = function->outer;
  return function;
}

Class* commonAncestor(const std::vector<Class*>& classes) {
  if (classes.empty()) return nullptr;
  Class* nearest = nullptr;
  for (Class* ancestor : classes.front()->lineage) {
    if (nearest != nullptr && !descends(*ancestor, nearest)) continue;
    if (!anyIn(classes, [&](const Class& each) { return !descends(each, ancestor); })) nearest = ancestor;
  }
  return nearest;
}

std::span<const Member* const> membersNamed(const Class& owner, std::string_view name) {
  const auto found = owner.membersByName.find(name);
  if (found == owner.membersByName.end()) return {};
  return found->second;
}

const Member* memberNamed(const Class& owner, std::string_view name) {
  const auto all = membersNamed(owner, name);
  return all.empty() ? nullptr : all.front();
}

const Function* accessorNamed(const Class& owner, std::string_view name, Modifier which) {
  for (const Member* member : membersNamed(owner, name)) {
    if (member->has(which)) return member->function;
  }
  return nullptr;
}

std::vector<Function*> methodsNamed(const Class& heir, std::string_view name) {
  std::vector<Function*> found;
  for (const Class* owner : heir.lineage) {
    for (const Member* member : membersNamed(*owner, name)) {
      if (member->isMethod) found.push_back(member->function);
    }
  }
  return found;
}

std::vector<std::string> newFields(const Class& owner) {
  std::vector<std::string> names = owner.assigned;
  std::erase_if(names, [&](const std::string& name) {
    return anyIn(owner.lineage, [&](const Class& each) {
      const Member* member = memberNamed(each, name);
      return (member != nullptr && (!member->isMethod || member->function->isAccessor())) ||
             (&each != &owner && holds(each.assigned, name));
    });
  });
  return names;
}

Class* classNamed(const Expr* name) {
  if (name == nullptr || name->kind != Expr::Kind::Variable) return nullptr;
  return name->variable->names(Variable::Role::Class) ? name->variable->classes.front() : nullptr;
}

bool sameSignature(const Function& a, const Function& b) {
  const auto typeOf = [](const Variable* each) { return each->annotation ? each->annotation->text : "Any"; };
  return std::equal(a.parameters.begin(), a.parameters.end(), b.parameters.begin(), b.parameters.end(),
                    [&](const Variable* x, const Variable* y) { return typeOf(x) == typeOf(y); });
}

}  // namespace paralox::lab::translation
