#include "paralox/tools/lab/translate/types/reach.hpp"

#include <algorithm>

namespace paralox::lab::translation {
namespace {

using E = Expr::Kind;
using S = Stmt::Kind;

bool surelyAssigns(const Statements& body, const std::string& name);

bool surelyAssigns(const Stmt& stmt, const std::string& name) {
  if (stmt.kind == S::Block) return surelyAssigns(stmt.body, name);
  if (stmt.kind == S::If) return surelyAssigns(stmt.body, name) && surelyAssigns(stmt.otherwise, name);
  if (stmt.kind != S::Evaluate || stmt.value->kind != E::Assign) return false;
  const Expr& target = (*stmt.value)[0];
  return target.kind == E::Get && target.text == name && isThis(target[0]);
}

bool mayReturn(const Stmt& stmt) {
  const auto some = [](const Statements& body) {
    return std::any_of(body.begin(), body.end(), [](const Stmt* each) { return mayReturn(*each); });
  };
  return stmt.kind == S::Return || some(stmt.body) || some(stmt.otherwise);
}

/// The statements up to the first that surely assigns the field. None if the body may end without one.
Statements upToAssignment(const Statements& body, const std::string& name) {
  for (auto stmt = body.begin(); stmt != body.end(); ++stmt) {
    if (surelyAssigns(**stmt, name)) return {body.begin(), stmt + 1};
    if (mayReturn(**stmt)) break;
  }
  return {};
}

bool surelyAssigns(const Statements& body, const std::string& name) {
  return !upToAssignment(body, name).empty();
}

}  // namespace

void Reach::Start::add(const Member& member) {
  if (member.has(Modifier::Static)) return;
  // A plain literal runs nothing, and a class can have thousands.
  const auto kinds = {E::Nil, E::Bool, E::Number, E::String};
  if (member.value != nullptr && !holds(kinds, member.value->kind)) values.push_back(member.value);
  if (member.function->isInit)
    statements.insert(statements.end(), member.function->body.begin(), member.function->body.end());
}

class Reach::Walk {
 public:
  Walk(const Reach& reach, Start start) : reach_(reach), pending_(std::move(start)) {}

  bool finds(const ExprTest& test) {
    while (!pending_.statements.empty() || !pending_.values.empty()) {
      if (pending_.values.empty()) {
        const Stmt& stmt = *pending_.statements.back();
        pending_.statements.pop_back();
        open(stmt);
        continue;
      }
      const Expr& expr = *pending_.values.back();
      pending_.values.pop_back();
      if (test(expr)) return true;
      follow(expr);
    }
    return false;
  }

 private:
  void add(const Statements& body) {
    pending_.statements.insert(pending_.statements.end(), body.begin(), body.end());
  }
  void open(const Stmt& stmt) {
    for (const Expr* part : {stmt.value, stmt.increment}) {
      if (part != nullptr) pending_.values.push_back(part);
    }
    if (stmt.start != nullptr) pending_.statements.push_back(stmt.start);
    add(stmt.body);
    add(stmt.otherwise);
  }
  void enter(const Function& function) {
    if (entered_.insert(&function).second) add(function.body);
  }
  bool enterMethods(const std::string& name) {
    const auto [first, last] = reach_.methods_.equal_range(name);
    for (auto each = first; each != last; ++each) enter(*each->second);
    return first != last;
  }
  void enterValues() {
    if (std::exchange(hasValues_, true)) return;
    for (const Function* each : reach_.values_) enter(*each);
  }
  void construct(const Class& type) {
    for (const Class* ancestor : type.lineage) {
      if (!built_.insert(ancestor).second) continue;
      for (const Member* member : ancestor->members) pending_.add(*member);
    }
  }

  void follow(const Expr& expr) {
    const Operands parts = Operands(expr.operands).subspan(expr.isCompound ? 1 : 0);
    pending_.values.insert(pending_.values.end(), parts.begin(), parts.end());
    if (expr.kind == E::Get || expr.kind == E::Binary || expr.kind == E::Index) enterMethods(expr.text);
    if (expr.kind == E::Index) enterMethods("[]=");
    // Whoever gets to an `init` has added those of its ancestors too.
    if (expr.kind == E::Send && !isSuperInit(expr) && !enterMethods(expr.text)) enterValues();
    if (expr.kind == E::Builtin &&
        holds(std::initializer_list<std::string_view>{"attempt", "map", "filter", "sort"}, expr.text))
      enterValues();
    if (expr.kind != E::Call) return;
    if (const Class* made = classNamed(expr.operands.front())) return construct(*made);
    if (expr[0].kind != E::Variable || !expr[0].variable->names(Variable::Role::Function))
      return enterValues();
    for (const Function* each : expr[0].variable->functions) enter(*each);
  }

  const Reach& reach_;
  Start pending_;
  std::set<const Function*> entered_;
  std::set<const Class*> built_;
  bool hasValues_ = false;
};

Reach::Reach(const Program& program) {
  for (const Function& each : program.functions) {
    const Variable* name = each.variable;
    const bool isLambda = name == nullptr && each.home == nullptr && each.outer != nullptr;
    if (isLambda || (name != nullptr && (name->isUsedAsValue || !name->names(Variable::Role::Function))))
      values_.push_back(&each);
  }
  for (const Member& each : program.members) {
    if (each.isMethod) methods_.emplace(each.name, each.function);
  }
  for (const Expr& each : program.expressions) {
    if (each.kind == E::Assign && !each.isCompound) stores_.insert(each.operands.front());
  }
}

bool Reach::finds(const Start& start, const ExprTest& test) const { return Walk(*this, start).finds(test); }

bool Reach::findsField(const Start& start, const std::string& name, bool countsStores) const {
  const auto isUse = [&](const Expr& each) {
    const bool mayBeField = each.kind == E::Get || (each.kind == E::Send && !methods_.contains(name));
    return mayBeField && each.text == name && (countsStores || !stores_.contains(&each));
  };
  // Each `this` lets other code at the object, unless it only stands before the name of a field.
  int ways = 0;
  const auto isDirectUse = [&](const Expr& each) {
    ways += isThis(each) || each.kind == E::Super ? 1 : 0;
    ways -= (each.kind == E::Get && isThis(each[0]) && !methods_.contains(each.text)) || isSuperInit(each)
                ? 1
                : 0;
    return isUse(each) && isThis(each[0]);
  };
  return mentions(start.statements, isDirectUse) ||
         std::any_of(start.values.begin(), start.values.end(),
                     [&](const Expr* each) { return mentions(*each, isDirectUse); }) ||
         (ways > 0 && finds(start, isUse));
}

bool Reach::mayBeUnset(const Field& field, Start early) const {
  bool hasInit = false;
  for (const Member* member : field.owner->members) {
    if (member->value != nullptr) early.add(*member);
    if (member == field.declaration && member->value != nullptr) return findsField(early, field.name, false);
  }
  for (const Member* member : field.owner->members) {
    if (!member->function->isInit) continue;
    const Statements first = upToAssignment(member->function->body, field.name);
    if (first.empty()) return true;
    early.statements.insert(early.statements.end(), first.begin(), first.end());
    hasInit = true;
  }
  return !hasInit || findsField(early, field.name, false);
}

}  // namespace paralox::lab::translation
