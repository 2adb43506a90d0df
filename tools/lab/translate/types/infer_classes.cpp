// The classes of a typed target: which fields each must declare, which methods must have the same types, and
// which member its compiler finds for a name. multimethods/lookup.cpp makes the same search for the presets.

#include <algorithm>

#include "paralox/tools/lab/translate/types/inference.hpp"
#include "paralox/tools/lab/translate/types/reach.hpp"

namespace paralox::lab::translation {
namespace {

bool isData(const Member* member) { return !member->isMethod || member->function->isAccessor(); }

bool declaresData(const Class& owner, const std::string& name) {
  const auto all = membersNamed(owner, name);
  return std::any_of(all.begin(), all.end(), isData);
}

/// For each name that is used on `this` as a field, the highest class of the lineage that does so.
std::map<std::string, Class*> highestUsers(const Class& heir) {
  std::map<std::string, Class*> users;
  for (Class* ancestor : heir.lineage) {
    std::set<std::string> names;
    const auto note = [&](const Expr& use) {
      if ((use.kind == Expr::Kind::Get || use.kind == Expr::Kind::Send) && isThis(use[0]))
        names.insert(use.text);
      return false;
    };
    for (const Member* member : ancestor->members) {
      if (!member->has(Modifier::Static)) mentions(*member, note);
    }
    for (const std::string& name : names) {
      if (methodsNamed(*ancestor, name).empty()) users[name] = ancestor;
    }
  }
  return users;
}

std::string_view typeOf(const Variable* parameter) {
  return parameter->annotation != nullptr ? std::string_view(parameter->annotation->text) : "Any";
}

bool isComparison(const Function& method) { return method.name[0] == '<' || method.name[0] == '>'; }

}  // namespace

bool hasDeclaredType(const Expr& expr) {
  const auto isAnnotated = [](const Function* each) { return each->annotation != nullptr; };
  if (expr.kind == Expr::Kind::Super || isThis(expr)) return true;
  if (expr.kind == Expr::Kind::Variable) {
    const Variable& name = *expr.variable;
    if (name.annotation != nullptr) return true;
    // Its type stays that of its initializer unless it is given a value of another.
    const Expr* first = name.isUsedEarly ? nullptr : name.initializer;
    return first != nullptr && first->line <= expr.line && hasDeclaredType(*first) &&
           first->type.within(kObject | kNil) == expr.type.within(kObject | kNil) &&
           (first->type.is(kNumber) == expr.type.is(kNumber) &&
            first->type.is(kString) == expr.type.is(kString) &&
            first->type.is(kBool) == expr.type.is(kBool)) &&
           commonAncestor(first->type.instances) == commonAncestor(expr.type.instances);
  }
  if (expr.kind == Expr::Kind::Get && !expr.fields.empty())
    return expr.fields[0]->declaration != nullptr && isAnnotated(expr.fields[0]->declaration->function);
  return !expr.targets.empty() && std::all_of(expr.targets.begin(), expr.targets.end(), isAnnotated);
}

bool isVirtualInCpp(const Function& method) {
  const std::vector<Function*> all =
      method.home != nullptr ? methodsNamed(*method.home, method.name) : std::vector<Function*>();
  return std::any_of(all.begin(), all.end(), [&](const Function* each) {
    return sameSignature(*each, method) && (each->has(Modifier::Virtual) || each->has(Modifier::Override));
  });
}

Class* parentWith(const Class& heir, const std::string& name) {
  for (Class* parent : heir.parents) {
    for (const Class* ancestor : parent->lineage) {
      if (memberNamed(*ancestor, name) != nullptr || holds(ancestor->ownAssigned, name)) return parent;
    }
  }
  return heir.parents.front();
}

// Fields

Field& Inference::addField(Class& owner, const std::string& name, const Member* declaration) {
  Field& field = program_.fields.emplace_back(Field{name, &owner, declaration});
  owner.fields.push_back(fields_[{&owner, name}] = &field);
  return field;
}

void Inference::declareFields(Class& heir) {
  for (const Member* member : heir.members) {
    claimed_.insert(member->name);
    if (!member->isMethod) annotate(addField(heir, member->name, member).slot, member->function->annotation);
  }
  const std::map<std::string, Class*> users = highestUsers(heir);
  for (const std::string& name : heir.ownAssigned) {
    const auto has = [&](const Class* each) {
      return declaresData(*each, name) || fields_.contains({each, name});
    };
    if (std::any_of(heir.lineage.begin(), heir.lineage.end(), has)) continue;
    const auto user = users.find(name);
    addField(user != users.end() ? *user->second : heir, name, nullptr);
  }
}

/// A number or a Bool that is declared so starts as 0 or false. Anything else is nil until it is set.
void Inference::findUnsetFields() {
  for (const Expr& each : program_.expressions) {
    if (each.kind == Expr::Kind::Assign && each[0].kind == Expr::Kind::Get && isThis(each[0][0]))
      claimed_.insert(each[0].text);
  }
  const Reach reach(program_);
  for (Field& field : program_.fields) {
    const Member* declaration = field.declaration;
    const bool hasValue = declaration != nullptr && declaration->value != nullptr;
    const bool isStatic = declaration != nullptr && declaration->has(Modifier::Static);
    // C# sets such fields before any code can see the object. To see one early in C++ is undefined.
    if (field.slot.type.may(kNumber | kBool) ||
        (hasValue && (isStatic || dispatch_ != Dispatch::AllOverloads)))
      continue;
    Reach::Start early;
    for (const Class* ancestor : std::span(field.owner->lineage).subspan(1)) {
      for (const Member* member : ancestor->members) {
        if (dispatch_ != Dispatch::NearestNamed) early.add(*member);
      }
    }
    if (isStatic || reach.mayBeUnset(field, std::move(early))) flow({kNil}, field.slot);
  }
}

// Methods

void Inference::relateMethods(Class& heir) {
  for (const Member* member : heir.members) {
    if (!member->isMethod) continue;
    Function& method = *member->function;
    for (Function* other : methodsNamed(heir, member->name)) relate(method, *other);
    if (dispatch_ != Dispatch::NearestApplicable || method.parameters.empty()) continue;
    // C# makes one indexer of `[]` and `[]=`, and wants `<` and `>` in pairs.
    const bool isIndexer = method.name[0] == '[';
    if (!isIndexer && !isComparison(method)) continue;
    const std::string partner = isIndexer ? (method.name == "[]" ? "[]=" : "[]")
                                          : (method.name[0] == '<' ? ">" : "<") + method.name.substr(1);
    for (Function* other : methodsNamed(heir, partner)) {
      if (other->parameters.empty() || other->has(Modifier::Right) != method.has(Modifier::Right)) continue;
      relateParameters(*method.parameters.front(), *other->parameters.front());
      if (!isIndexer || typeOf(method.parameters.front()) != typeOf(other->parameters.front())) continue;
      const bool reads = method.name == "[]";
      unify((reads ? method : *other).result, (reads ? *other : method).parameters.back()->slot);
    }
  }
}

/// Among overloads, a parameter without an annotation takes anything. An inferred type there must not change
/// which is chosen, so it is the same in all of them, or else `Object`.
void Inference::relateParameters(Variable& a, Variable& b) {
  if (typeOf(&a) == typeOf(&b)) return unify(a.slot, b.slot);
  for (Variable* each : {&a, &b}) {
    if (each->annotation == nullptr) flow({kDeclaredAny}, each->slot);
  }
}

void Inference::relate(Function& a, Function& b) {
  if (&a == &b || a.has(Modifier::Right) != b.has(Modifier::Right) || a.isAccessor() != b.isAccessor())
    return;
  if (a.isInit && a.home != b.home) return;
  if (a.has(Modifier::Get) && b.has(Modifier::Set)) unify(a.result, b.parameters.front()->slot);
  if (a.has(Modifier::Set) && b.has(Modifier::Get)) unify(b.result, a.parameters.front()->slot);
  if (a.parameters.size() != b.parameters.size()) return;
  const bool isTwin = sameSignature(a, b);
  const bool isVirtual = dispatch_ == Dispatch::NearestNamed
                             ? isVirtualInCpp(b)
                             : b.has(Modifier::Virtual) || b.has(Modifier::Override);
  if (isTwin && a.home != b.home && b.has(Modifier::Private) && !isVirtual) return;
  if (!isTwin) a.isOverloaded = b.isOverloaded = true;
  for (std::size_t i = 0; i < a.parameters.size(); ++i) {
    if (isTwin || a.parameters[i]->annotation == nullptr || b.parameters[i]->annotation == nullptr)
      relateParameters(*a.parameters[i], *b.parameters[i]);
  }
  if (!isTwin || (dispatch_ != Dispatch::AllOverloads && !isVirtual)) return;
  // An override has the result of what it overrides, or a subclass of that.
  if (a.annotation != nullptr && b.annotation != nullptr && a.annotation->text != b.annotation->text) return;
  if (b.annotation == nullptr && classNamed(a.annotation) != nullptr)
    return flow(typeIn(&a.result), b.result);
  unify(a.result, b.result);
}

// The search

/// Adds what the compiler finds through this class. `isStrict` leaves out what the code may not use.
bool Inference::searchAsCompiler(Expr& node, Class& seen, const std::string& name, bool isStrict) {
  const Function* around = methodAround(function_);
  const bool isCall = node.kind != Expr::Kind::Get;
  const bool isJava = dispatch_ == Dispatch::AllOverloads;
  const auto isSeen = [&](const Function& member, bool isField) {
    if (!isStrict || !member.has(Modifier::Private) || dispatch_ == Dispatch::NearestNamed) return true;
    if (isJava && isField) return true;
    return around != nullptr && around->home == member.home &&
           (!isJava || &seen == member.home || (node[0].type.classes.empty() && !hasDeclaredType(node[0])));
  };
  Functions methods;
  Functions accessors;
  Field* field = nullptr;
  for (Class* owner : seen.lineage) {
    const bool hasData = field != nullptr || !accessors.empty();
    const bool hasMethod = std::any_of(methods.begin(), methods.end(), [&](const Function* each) {
      return dispatch_ == Dispatch::NearestNamed || !each->has(Modifier::Override);
    });
    // Only Java keeps the names of fields apart from those of methods, and C# does so for a call.
    if ((hasData || hasMethod) && (dispatch_ == Dispatch::NearestNamed || (!isJava && !isCall))) break;
    const auto own = fields_.find({owner, name});
    if (!hasData && own != fields_.end() &&
        (own->second->declaration == nullptr || isSeen(*own->second->declaration->function, true)))
      field = own->second;
    for (const Member* member : membersNamed(*owner, name)) {
      if (!member->isMethod || member->has(Modifier::Right) || !isSeen(*member->function, false)) continue;
      if (!member->function->isAccessor()) {
        methods.push_back(member->function);
      } else if (!hasData && field == nullptr && !(isStrict && member->has(Modifier::Override))) {
        accessors.push_back(member->function);
      }
    }
  }
  const bool meansMethod = !methods.empty() && (isCall || (field == nullptr && accessors.empty()));
  for (Function* each : meansMethod ? methods : accessors) addOnce(node.candidates, each);
  if (!meansMethod && field != nullptr) addOnce(node.fields, field);
  return meansMethod || field != nullptr || !accessors.empty();
}

void Inference::findAsCompiler(Expr& node, const std::vector<Class*>& holders, const std::string& name) {
  if (node.kind != Expr::Kind::Assign && node[0].kind == Expr::Kind::Super) {
    const Class* home = node[0].variable->owner->home;
    if (home == nullptr || home->parents.empty()) return;
    Class& parent = *parentWith(*home, name);
    if (!searchAsCompiler(node, parent, name, true)) searchAsCompiler(node, parent, name, false);
    return;
  }
  // A field that no class claims goes to the top of each hierarchy that it is used with.
  for (Class* holder :
       program_.setFromOutside.contains(name) && !claimed_.contains(name) ? holders : std::vector<Class*>()) {
    while (!holder->parents.empty()) holder = holder->parents.front();
    if (fields_.contains({holder, name})) continue;
    flow({kNil}, addField(*holder, name, nullptr).slot);
  }
  Class* common = commonAncestor(holders);
  if (common != nullptr && searchAsCompiler(node, *common, name, true)) return;
  // The compiler will not find it. Its type is still needed, to say so.
  for (Class* holder : holders) searchAsCompiler(node, *holder, name, false);
}

}  // namespace paralox::lab::translation
