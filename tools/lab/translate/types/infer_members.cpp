// Fields and methods. For a typed target, infer_classes.cpp finds a name as its compiler would. The dynamic
// ones differ in their look-up, so there a name stands for every member of that name in the *family*: all the
// classes and literals that inheritance connects. That is true of each of them.

#include <algorithm>

#include "paralox/tools/lab/translate/types/inference.hpp"

namespace paralox::lab::translation {

void Inference::prepareClasses() {
  for (Class& heir : program_.classes) {
    if (typed() && heir.name.empty())
      refuse(heir.line, "An object literal has no class that a compiler could declare.", "Declare one.");
    for (Class* parent : heir.parents) adopt(heir, {.classes = {parent}});
    if (heir.variable != nullptr) adopt(heir, {.classes = heir.variable->classes});
    if (!typed()) continue;
    declareFields(heir);
    relateMethods(heir);
  }
  if (!typed()) return;
  findUnsetFields();
  for (const Variable& variable : program_.variables) {
    for (Function* a : variable.functions) {
      for (Function* b : variable.functions) relate(*a, *b);
    }
  }
}

Class* Inference::familyOf(Class* member) {
  for (auto next = families_.find(member); next != families_.end(); next = families_.find(member))
    member = next->second;
  return member;
}

void Inference::adopt(Class& heir, const Type& parents) {
  for (const auto* some : {&parents.classes, &parents.instances}) {
    for (Class* parent : *some) {
      Class* joined = familyOf(&heir);
      if (typed() || joined == familyOf(parent)) continue;
      families_[joined] = familyOf(parent);
      familyMethods_.clear();
      changed_ = true;
    }
  }
}

const Inference::Functions& Inference::methodsOfFamily(Class* family, const std::string& name) {
  const auto [found, isNew] = familyMethods_.try_emplace({family, name});
  if (!isNew) return found->second;
  for (const Member& each : program_.members) {
    if (each.isMethod && each.name == name && familyOf(each.function->home) == family)
      found->second.push_back(each.function);
  }
  return found->second;
}

void Inference::members(Class& owner) {
  for (Expr* parent : owner.parentNames) adopt(owner, expr(*parent));
  for (Member* member : owner.members) {
    Function* outer = function_;
    if (member->function != nullptr) {
      function_ = member->function;
      const bool isStatic = member->has(Modifier::Static) && !owner.name.empty();
      if (isStatic) program_.classMembers.insert(member->name);
      flow(isStatic  ? Type{.kinds = kClass, .classes = {&owner}}
           : typed() ? instancesOf(owner)
                     : Type{.kinds = kObject, .instances = {&owner}},
           function_->self->slot);
    }
    if (member->isMethod && member->function != nullptr) {
      function(*member->function);
      // A call of what it overrides may run it.
      for (Function* other : methodsNamed(owner, member->name)) {
        if (!other->isInit) other->effects |= member->function->effects;
        // JavaScript runs the parent's constructor anyway, without arguments.
        if (leniency_.ofArguments && other->isInit && other->home != &owner &&
            !mentions(*member, isSuperInit))
          passUntyped({}, *other, &member->function->self->slot.type, {});
      }
    } else {
      Slot& slot = fieldOf(owner, member->name, true)->slot;
      if (member->value != nullptr) expr(*member->value), give(*member->value, slot);
      if (member->value == nullptr && !typed()) flow({kNil}, slot);
    }
    function_ = outer;
  }
}

Field* Inference::fieldOf(Class& holder, const std::string& name, bool creates) {
  Class* owner = typed() ? &holder : familyOf(&holder);
  if (const auto found = fields_.find({owner, name}); found != fields_.end()) return found->second;
  if (!creates) return nullptr;
  changed_ = true;
  return &addField(*owner, name, nullptr);
}

void Inference::findMembers(Expr& node, const Type& receiver, const std::string& name, bool creates) {
  std::vector<Class*> holders = receiver.instances;
  for (Class* each : receiver.classes) addOnce(holders, each);
  if (!receiver.classes.empty()) program_.classMembers.insert(name);
  if (typed()) return findAsCompiler(node, holders, name);
  std::vector<Class*> families;
  for (Class* holder : holders) addOnce(families, familyOf(holder));
  for (Class* family : families) {
    const Functions& methods = methodsOfFamily(family, name);
    node.candidates.insert(node.candidates.end(), methods.begin(), methods.end());
    if (Field* field = fieldOf(*family, name, creates)) node.fields.push_back(field);
  }
}

void Inference::expectMember(Expr& receiver, const std::string& name) {
  if (!guesses_ || !typed() || !receiver.type.within(kNil)) return;
  for (Class& owner : program_.classes) {
    if (memberNamed(owner, name) != nullptr || fields_.contains({&owner, name}))
      return expect(receiver, {.kinds = kObject, .instances = {&owner}});
  }
}

Type Inference::get(Expr& node) {
  expectMember(*node.operands[0], node.text);
  findMembers(node, node[0].type, node.text);
  node.effects |= kReads;
  Type type;
  for (Field* field : node.fields) merge(type, typeIn(&field->slot));
  for (Function* method : node.candidates) {
    if (method->has(Modifier::Get)) merge(type, apply(node, {method}, &node[0].type, {}));
    if (method->isAccessor() || (typed() && !node.fields.empty())) continue;
    merge(type, {.kinds = kFunction, .functions = {method}});
    if (!typed()) flow(node[0].type.without(kNil), method->self->slot);
    // Ruby runs a method that has a field's name.
    if (!typed() && !node.fields.empty() && method->parameters.empty())
      merge(type, apply(node, {method}, &node[0].type, {}));
  }
  node.mayBeUnset = !typed() && !presence_.isSure(node, *function_);
  if (leniency_.ofFields && node.mayBeUnset) type.kinds |= kNil;
  if (guesses_ && !typed() && type.kinds == 0 && node[0].type.kinds != 0) type.kinds = kNil;
  return type;
}

void Inference::store(Expr& target, Expr& value) {
  const Type& receiver = target[0].type;
  expectMember(*target.operands[0], target.text);
  target.candidates.clear();
  target.fields.clear();
  findMembers(target, receiver, target.text, true);
  Class* home = isThis(target[0]) ? target[0].variable->owner->home : nullptr;
  if (home != nullptr && !typed() ? !target[0].variable->owner->has(Modifier::Static)
                                  : !receiver.is(kClass)) {
    for (Class* owner : home != nullptr ? std::vector{home} : receiver.instances)
      addOnce(owner->assigned, target.text);
  }
  for (Field* field : target.fields) {
    give(value, field->slot);
    if (typed()) target.type = typeIn(&field->slot);
  }
  for (Function* method : target.candidates) {
    if (!method->has(Modifier::Set)) continue;
    give(value, method->parameters.front()->slot);
    target.effects |= method->effects;
    if (typed()) target.type = typeIn(&method->parameters.front()->slot);
  }
}

}  // namespace paralox::lab::translation
