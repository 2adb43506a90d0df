// The refusals that keep an inferred type from changing which member is chosen.

#include <algorithm>

#include "paralox/tools/lab/translate/typed/typed_writer.hpp"
#include "paralox/tools/lab/translate/types/infer.hpp"

namespace paralox::lab::translation {

bool TypedWriter::hasDeclaredType(const Expr& expr) {
  const auto isAnnotated = [](const Function* each) { return each->annotation != nullptr; };
  if (expr.kind == E::Super || isThis(expr)) return true;
  if (expr.kind == E::Variable) {
    const Variable& name = *expr.variable;
    if (name.annotation != nullptr) return true;
    // Its type stays that of its initializer unless it is given a value of another.
    const Expr* first = name.isUsedEarly ? nullptr : name.initializer;
    return first != nullptr && first->line <= expr.line && hasDeclaredType(*first) &&
           isUntyped(first->type) == isUntyped(expr.type) &&
           commonAncestor(first->type.instances) == commonAncestor(expr.type.instances);
  }
  if (expr.kind == E::Get && !expr.fields.empty())
    return expr.fields[0]->declaration != nullptr && isAnnotated(expr.fields[0]->declaration->function);
  return !expr.targets.empty() && std::all_of(expr.targets.begin(), expr.targets.end(), isAnnotated);
}

void TypedWriter::checkReceiver(const Expr& node, const Expr& holder, const std::string& name) const {
  if (hasDeclaredType(holder)) return;
  if (holder.type.within(kNil))
    refuse(node.line, fmt::format("The type of what has '{}' here can't be inferred.", name),
           "Add an annotation.");
  const Class* seen = holder.type.is(kObject) ? commonAncestor(holder.type.instances) : nullptr;
  const auto isUnseen = [&](const Class* owner) { return seen == nullptr || !descends(*seen, owner); };
  const bool isMissing =
      std::any_of(node.fields.begin(), node.fields.end(),
                  [&](const Field* each) { return isUnseen(each->owner); }) ||
      std::any_of(node.targets.begin(), node.targets.end(),
                  [&](const Function* each) {
                    return each->name == name && each->home != nullptr && !each->has(Modifier::Right) &&
                           isUnseen(each->home);
                  }) ||
      (!node.candidates.empty() && node.kind == E::Get && isUnseen(node.candidates[0]->home));
  if (isMissing) {
    refuse(node.line,
           fmt::format("This can be of several types, and no class that they share has '{}'.", name),
           "Declare it in a common parent.");
  }
  for (const Class* actual : holder.type.instances) {
    for (const Class* owner : actual->lineage) {
      if (seen == nullptr || !isUnseen(owner)) continue;
      for (const Member* each : owner->members) {
        if (each->name != name || (each->isMethod && overrides(*each->function, *seen))) continue;
        refuse(
            node.line,
            fmt::format("This has no declared type. {} would go by the type {}, and so miss the '{}' of {}.",
                        dialect.title, seen->name, name, owner->name),
            each->isMethod ? "Add an annotation, or mark the methods 'virtual' and 'override'."
                           : "Add an annotation.");
      }
    }
  }
}

void TypedWriter::checkOverloads(const Expr& node, Operands arguments) const {
  for (const Function* candidate : node.candidates) {
    if (!candidate->isOverloaded || candidate->parameters.size() != arguments.size()) continue;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const Type& type = arguments[i]->type;
      const Expr* wanted = candidate->parameters[i]->annotation;
      if (hasDeclaredType(*arguments[i]) || fits(type, wanted)) continue;
      const bool someFit =
          wanted->kind == E::TypeName
              ? type.may(kindsNamed(wanted->text))
              : std::any_of(type.instances.begin(), type.instances.end(),
                            [&](const Class* each) { return descends(*each, classNamed(wanted)); });
      if (!someFit) continue;
      refuse(node.line,
             fmt::format("An argument has no declared type and is only sometimes of type {}, so {} would "
                         "choose another '{}'.",
                         wanted->text, dialect.title, candidate->name),
             "Give it an annotation.");
    }
  }
}

void TypedWriter::checkClass(const Stmt& stmt) const {
  const Class& owner = *stmt.declared;
  if (!stmt.variable->isTopLevel || stmt.variable->isAssigned ||
      owner.parents.size() != owner.parentNames.size())
    lacks(stmt.line, "plain counterpart of a class that is local or held in a variable",
          "Declare it at top level, with classes as its parents.");
  for (const Member* each : owner.members) {
    if (each->value == nullptr || !each->has(Modifier::Static)) continue;
    const bool dependsOnTime =
        each->value->effects != 0 || mentions(*each->value, [](const Expr& part) {
          return part.kind == E::Send || (part.kind == E::Variable && part.variable->role != Role::Class &&
                                          part.variable->isTopLevel);
        });
    if (dependsOnTime) {
      refuse(each->line,
             fmt::format("{} works out the value of a static field at another time than Lox does.",
                         dialect.title),
             "Give it a constant, and assign it after the class.");
    }
  }
}

std::vector<const Variable*> TypedWriter::localsUsedBy(const Function& inner) {
  std::vector<const Variable*> locals(inner.captures.begin(), inner.captures.end());
  std::erase_if(locals,
                [](const Variable* each) { return each->isTopLevel || each->role == Role::Undefined; });
  return locals;
}

}  // namespace paralox::lab::translation
