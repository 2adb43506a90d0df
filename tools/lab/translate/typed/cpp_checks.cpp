// The refusals that only C++ needs: where it leaves an order open or a value undefined, and where its
// pointers know more than Lox's values do.

#include <algorithm>

#include "paralox/tools/lab/translate/typed/cpp.hpp"
#include "paralox/tools/lab/translate/types/reach.hpp"

namespace paralox::lab::translation {
namespace {

/// Whether there are several paths from the one up to the other.
bool repeats(const Class& heir, const Class* ancestor) {
  return std::any_of(heir.lineage.begin(), heir.lineage.end(), [&](const Class* each) {
    return std::count_if(each->parents.begin(), each->parents.end(),
                         [&](const Class* parent) { return descends(*parent, ancestor); }) > 1;
  });
}

bool someRepeat(const Type& type, const Class* ancestor) {
  return std::any_of(type.instances.begin(), type.instances.end(),
                     [&](const Class* each) { return each->isInstantiated && repeats(*each, ancestor); });
}

/// As in `C.get() == C.get()`, where either order gives the same answer.
bool comparesOneCall(const Expr& expr) {
  using E = Expr::Kind;
  if (expr.kind != E::Binary || (expr.text != "==" && expr.text != "!=") || !expr.targets.empty())
    return false;
  const auto isPlain = [](const Expr& call) {
    return (call.kind == E::Call || call.kind == E::Send) && call.operands.size() == 1 &&
           call[0].kind == E::Variable && !call[0].variable->isAssigned;
  };
  return isPlain(expr[0]) && isPlain(expr[1]) && expr[0].kind == expr[1].kind &&
         expr[0].text == expr[1].text && expr[0][0].variable == expr[1][0].variable;
}

}  // namespace

void CppWriter::checkOrder(Operands all) const {
  Effects before = 0;
  for (const Expr* each : all) {
    const auto disturbs = [](Effects a, Effects b) {
      return (a & kWrites) != 0 && (b & (kReads | kWrites)) != 0;
    };
    if ((before & each->effects & kPrints) != 0 || disturbs(before, each->effects) ||
        disturbs(each->effects, before))
      lacks(each->line, "fixed order for operands, and here it may matter",
            "Put one of them in a variable first.");
    before |= each->effects;
  }
}

/// The standard refuses an ambiguous call. But g++ takes it, if only one overload needs no conversion to a
/// class.
void CppWriter::checkAmbiguity(const Expr& call) const {
  std::set<bool> converts;
  for (const Function* target : call.targets) {
    if (!target->isOverloaded || target->parameters.size() + 1 != call.operands.size()) continue;
    bool doesConvert = false;
    for (std::size_t i = 0; i < target->parameters.size(); ++i) {
      const Type wanted = typeIn(&target->parameters[i]->slot);
      const Type& given = call[i + 1].type;
      const bool isOptional = wanted.may(kNil) && wanted.may(kString | kNumber | kBool);
      doesConvert |= isUntyped(wanted) ? !isUntyped(given) || call[i + 1].kind == E::Nil
                                       : isOptional && (!given.may(kNil) || call[i + 1].kind == E::Nil);
    }
    converts.insert(doesConvert);
  }
  if (converts.size() > 1)
    refuse(call.line, "This call is ambiguous, and C++ compilers differ on whether to take it.",
           "Add an overload that fits best.");
}

void CppWriter::checkExpression(const Expr& expr) const {
  checkAmbiguity(expr);
  if (expr.kind == E::Call || expr.kind == E::Send) checkOrder(argumentsOf(expr));
  if ((expr.kind == E::Binary && !comparesOneCall(expr)) || expr.kind == E::Builtin)
    checkOrder(expr.operands);
  if (const Class* wanted = isBuiltin(expr, "isa") ? classNamed(&expr[1]) : nullptr)
    checkOneCopy(expr[0], *wanted);
  if (expr.kind == E::Lambda && mentions(expr, isThis) && methodAround(current) != nullptr) {
    const Class* home = methodAround(current)->home;
    if (someRepeat(typeIn(&methodAround(current)->self->slot), home))
      lacks(expr.line, "plain counterpart of a closure over 'this' in a class that an object has twice",
            "Use a method.");
  }
  if (expr.kind != E::Get && expr.kind != E::Send) return;

  const Function* meant = memberAt(expr);
  const Class* owner = meant != nullptr      ? meant->home
                       : expr.fields.empty() ? nullptr
                                             : expr.fields.front()->owner;
  if (owner == nullptr) return;
  if (meant != nullptr && meant->has(Modifier::Static)) {
    const Class* through =
        commonAncestor(expr[0].type.may(kClass) ? expr[0].type.classes : expr[0].type.instances);
    const auto isHidden = [&](const Class* each) {
      return each != owner && memberNamed(*each, expr.text) != nullptr;
    };
    if (through == nullptr || !repeats(*through, owner) ||
        std::none_of(owner->lineage.begin(), owner->lineage.end(), isHidden))
      return;
    refuse(expr.line,
           fmt::format("{} has {} twice, and C++ compilers differ on whether its '{}' is then ambiguous.",
                       through->name, owner->name, expr.text),
           fmt::format("Write {}.{}.", owner->name, expr.text));
  }
  const Function* around = methodAround(current);
  if (classNamed(&expr[0]) != nullptr && around != nullptr && !around->has(Modifier::Static) &&
      descends(*around->home, owner)) {
    refuse(expr.line, fmt::format("'{}' is not static, so here C++ would take it from 'this'.", expr.text),
           "Write 'this' or 'super' before the dot.");
  }
  const Class* seen = commonAncestor(expr[0].type.instances);
  if (seen != nullptr && !hasDeclaredType(expr[0]) && !repeats(*seen, owner)) checkOneCopy(expr[0], *owner);
}

void CppWriter::checkOneCopy(const Expr& value, const Class& ancestor) const {
  const Class* seen = value.type.is(kObject) ? commonAncestor(value.type.instances) : nullptr;
  // This is wrong in both languages.
  const bool isAmbiguous = seen != nullptr && repeats(*seen, &ancestor);
  if (isAmbiguous ? annotated_.contains(&value) : !someRepeat(value.type, &ancestor)) return;
  refuse(value.line,
         fmt::format("This object may have more than one {0}, and C++ would need to point at one of them.",
                     ancestor.name),
         fmt::format("Use the type of a class below {}.", ancestor.name));
}

/// In Lox an object has one of each field that no class of its own assigns.
void CppWriter::checkCopies(const Class& owner) const {
  for (const Class* ancestor : owner.lineage) {
    for (const Field* field : ancestor->fields) {
      if (field->declaration != nullptr || holds(ancestor->ownAssigned, field->name)) continue;
      const auto hasToo = [&](const Class* other) {
        return other != ancestor && !descends(*other, ancestor) &&
               std::any_of(other->fields.begin(), other->fields.end(),
                           [&](const Field* each) { return each->name == field->name; });
      };
      if (repeats(owner, ancestor) || std::any_of(owner.lineage.begin(), owner.lineage.end(), hasToo)) {
        refuse(owner.line,
               fmt::format("In C++, {} would get a field '{}' from more than one parent.", owner.name,
                           field->name),
               "Declare the field with 'var'.");
      }
    }
  }
}

/// Where a result is inferred, it may be one that can't stand for that of a method which it overrides.
void CppWriter::checkResults(const Class& owner) {
  for (const Member* each : owner.members) {
    const Function& method = *each->function;
    for (const Function* other :
         each->isMethod && !method.isInit ? methodsNamed(owner, each->name) : std::vector<Function*>()) {
      if (other->home == &owner || !sameSignature(method, *other) || !isVirtualInCpp(*other) ||
          (method.annotation != nullptr && other->annotation != nullptr) ||
          resultOf(method) == resultOf(*other))
        continue;
      const auto classOf = [](const Function& one) {
        const Type result = typeIn(&one.result);
        return result.is(kObject) ? commonAncestor(result.instances) : nullptr;
      };
      const Class* ours = classOf(method);
      if (ours == nullptr || !descends(*ours, classOf(*other)) || repeats(*ours, classOf(*other)))
        lacks(each->line, "override that gives another type than the method that it overrides",
              "Give both results one annotation.");
    }
  }
}

void CppWriter::checkEarlyUse(const Class& owner) const {
  Reach::Start early;
  for (const Member* each : owner.members) {
    if (each->isMethod || each->has(Modifier::Static)) continue;
    early.add(*each);
    if (!reach_.findsField(early, each->name, true)) continue;
    refuse(each->line,
           fmt::format("'{}' may be used before its turn to be initialised, which C++ leaves undefined.",
                       each->name),
           "Move it up, or do that work in 'init'.");
  }
}

}  // namespace paralox::lab::translation
