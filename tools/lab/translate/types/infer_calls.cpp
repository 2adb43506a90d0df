// Calls: arguments flow into parameters, and results flow back.

#include <algorithm>

#include "paralox/tools/lab/translate/program/builtins.hpp"
#include "paralox/tools/lab/translate/types/inference.hpp"

namespace paralox::lab::translation {

Type Inference::apply(Expr& site, const Functions& candidates, const Type* receiver, Operands arguments) {
  Type result;
  for (Function* target : typed() ? chosen(candidates, receiver, arguments) : candidates) {
    site.targets.push_back(target);
    if (!typed()) passUntyped(site, *target, receiver, arguments);
    for (std::size_t i = 0; typed() && i < std::min(arguments.size(), target->parameters.size()); ++i)
      pass(*arguments[i], *target, i);
    if (!site.isDiscarded && !target->isInit && !std::exchange(target->result.root().isUsed, true))
      changed_ = true;
    site.effects |= target->effects;
    merge(result, typeIn(&target->result));
  }
  return result;
}

/// The dynamic languages differ in whether a receiver is the first argument, so the values flow in each way
/// that one of them might line them up.
void Inference::passUntyped(const Expr& site, Function& target, const Type* receiver, Operands arguments) {
  std::vector<Variable*> places = target.parameters;
  const auto pass = [&](std::size_t skipped) {
    if (!leniency_.ofArguments && arguments.size() + skipped != places.size()) return;
    for (std::size_t i = skipped; i < places.size(); ++i)
      flow(i - skipped < arguments.size() ? arguments[i - skipped]->type : Type{kNil}, places[i]->slot);
  };
  pass(0);
  if (target.self == nullptr) {
    // Python binds any function that it finds in a class.
    if (leniency_.ofArguments || places.size() != arguments.size() + 1) return;
    flow(receiver != nullptr ? *receiver : Type{kObject}, places.front()->slot);
    return pass(1);
  }
  if (receiver != nullptr) {
    // A method that was found by its name already has its family, which is all that a look-up goes by.
    const bool isOwn = target.home != nullptr && target.name == site.text;
    flow(isOwn ? Type{.kinds = receiver->kinds & (kObject | kClass), .classes = receiver->classes}
               : receiver->without(kNil),
         target.self->slot);
  }
  if (leniency_.ofArguments && receiver != nullptr && !receiver->may(kClass)) return;
  if (leniency_.ofArguments) flow({kNil}, target.self->slot);
  places.insert(places.begin(), target.self);
  pass(0);
}

/// A call that a built-in makes.
Type Inference::callBack(Expr& site, const Type& callee, const std::vector<Type>& arguments) {
  Type result;
  for (Function* target : callee.functions) {
    for (std::size_t i = 0; i < std::min(arguments.size(), target->parameters.size()); ++i)
      flow(arguments[i], target->parameters[i]->slot);
    if (typed() || !site.isDiscarded) target->result.root().isUsed = true;
    site.effects |= target->effects;
    merge(result, typeIn(&target->result));
  }
  return result;
}

Type Inference::callValue(Expr& site, const Type& callee, const Type* receiver, Operands arguments) {
  Type result;
  for (Function* target : callee.functions) merge(result, apply(site, {target}, receiver, arguments));
  for (Class* made : callee.classes) {
    const Type instance{.kinds = kObject, .instances = {made}};
    if (!std::exchange(made->isInstantiated, true)) changed_ = true;
    Functions inits = methodsNamed(*made, "init");
    // With one line of ancestors, the nearest `init` hides the others.
    const bool isLinear = std::all_of(made->lineage.begin(), made->lineage.end(), [](const Class* each) {
      return each->parents.size() < 2 && each->variable->classes.size() == 1;
    });
    if (!inits.empty() && (typed() || (isLinear && dispatch_ == Dispatch::Dynamic))) {
      const Class* nearest = inits.front()->home;
      std::erase_if(inits, [&](const Function* init) { return init->home != nearest; });
    }
    const Function* around = methodAround(function_);
    const auto isBarred = [&](const Function* init) {
      return init->has(Modifier::Private) && (around == nullptr || around->home != init->home);
    };
    if (typed() && dispatch_ != Dispatch::NearestNamed && !std::all_of(inits.begin(), inits.end(), isBarred))
      std::erase_if(inits, isBarred);
    if (typed()) site.candidates = inits;
    apply(site, inits, &instance, arguments);
    for (const Class* ancestor : made->lineage) {
      for (const Member* member : ancestor->members) {
        if (!member->isMethod || member->function->isInit) site.effects |= member->function->effects;
      }
    }
    merge(result, instance);
  }
  return result;
}

Type Inference::call(Expr& node) {
  const Variable* named = node[0].kind == Expr::Kind::Variable ? node[0].variable : nullptr;
  if (named != nullptr && dispatch_ == Dispatch::Generic) {
    const bool isGeneric =
        named->role == Variable::Role::Undefined || named->role == Variable::Role::Function;
    for (Function* each : named_[named->name]) {
      if (isGeneric && each->variable != named) node.candidates.push_back(each);
    }
  }
  if (named != nullptr && named->names(Variable::Role::Function)) {
    node.candidates.insert(node.candidates.end(), named->functions.begin(), named->functions.end());
  }
  if (!node.candidates.empty()) return apply(node, node.candidates, nullptr, argumentsOf(node));
  // In JavaScript `(o.m)(x)` keeps its receiver.
  if (!typed() && node[0].kind == Expr::Kind::Get)
    callValue(node, node[0].type, &node[0][0].type, argumentsOf(node));
  return callValue(node, node[0].type, nullptr, argumentsOf(node));
}

Type Inference::send(Expr& node) {
  expectMember(*node.operands[0], node.text);
  const Type& receiver = node[0].type;
  findMembers(node, receiver, node.text);
  if (dispatch_ == Dispatch::Generic) node.mayBeUnset = !presence_.isSure(node, *function_);
  Functions methods = node.candidates;
  std::erase_if(methods, [](const Function* each) { return each->isAccessor(); });
  if (typed() && isSuperInit(node) && !methods.empty()) {
    const Class* nearest = methods.front()->home;
    std::erase_if(methods, [&](const Function* init) { return init->home != nearest; });
    node.candidates = methods;
  }
  Type result = apply(node, methods, &receiver, argumentsOf(node));
  if (!typed() || methods.empty()) {
    Type stored;
    for (const Field* field : node.fields) merge(stored, typeIn(&field->slot));
    for (const Function* each : node.candidates) {
      if (each->has(Modifier::Get)) merge(stored, typeIn(&each->result));
    }
    merge(result, callValue(node, stored, &receiver, argumentsOf(node)));
    // In Ruby this calls the field's accessor.
    if (leniency_.ofFields && !leniency_.ofArguments && node.operands.size() == 1) {
      merge(result, stored);
      const bool mayBeField = !node.fields.empty() || program_.setFromOutside.contains(node.text);
      if (mayBeField && !presence_.isSure(node, *function_)) result.kinds |= kNil;
    }
  }
  if (dispatch_ == Dispatch::Generic) {
    for (Function* each : named_[node.text]) {
      if (each->variable == nullptr) continue;
      node.candidates.push_back(each);
      merge(result, apply(node, {each}, nullptr, node.operands));
    }
  }
  const Builtin* own = builtinNamed(node.text);
  const bool takes =
      own != nullptr && node.operands.size() >= own->fewest && node.operands.size() <= own->most;
  if (takes && receiver.may(kString | kList | kMap | kNumber)) merge(result, builtin(node));
  return result;
}

/// Python and Lua may ask either operand, also for the mirror image of a comparison.
Type Inference::operateUntyped(Expr& node, const std::string& sign, Operands operands) {
  Type either = operands[0]->type;
  merge(either, operands[1]->type);
  const Functions before = std::exchange(node.candidates, {});
  findMembers(node, either, sign);
  if (sign[0] == '<' || sign[0] == '>')
    findMembers(node, either, (sign[0] == '<' ? ">" : "<") + sign.substr(1));
  Type result;
  for (Function* target : node.candidates) {
    const std::size_t self = target->has(Modifier::Right) == (target->name == sign) ? 1 : 0;
    merge(result, apply(node, {target}, &operands[self]->type, operands.subspan(1 - self, 1)));
    // Lua may run the right operand's method with the left one as `this`.
    if (leniency_.ofArguments) flow(operands[self]->type, target->self->slot);
  }
  node.candidates.insert(node.candidates.end(), before.begin(), before.end());
  return result;
}

/// The part of an operator that the program's own methods answer.
Type Inference::operate(Expr& node, const std::string& sign, Operands operands) {
  if (typed()) return operateTyped(node, sign, operands);
  if (dispatch_ == Dispatch::Dynamic && !sign.starts_with('[')) return operateUntyped(node, sign, operands);
  Type result;
  const auto ask = [&](const Expr& receiver, Operands arguments, bool onTheRight) {
    if (!receiver.type.may(kObject)) return;
    const Functions before = std::exchange(node.candidates, {});
    findMembers(node, receiver.type, sign);
    std::erase_if(node.candidates,
                  [&](const Function* each) { return each->has(Modifier::Right) != onTheRight; });
    merge(result, apply(node, node.candidates, &receiver.type, arguments));
    node.candidates.insert(node.candidates.end(), before.begin(), before.end());
  };
  ask(*operands[0], operands.subspan(1), false);
  if (sign.starts_with('[')) return result;
  ask(*operands[1], operands.first(1), true);
  if (dispatch_ != Dispatch::Generic || !(operands[0]->type.may(kObject) || operands[1]->type.may(kObject)))
    return result;
  for (Function* each : named_[sign]) {
    if (each->variable != nullptr) merge(result, apply(node, {each}, nullptr, operands));
  }
  return result;
}

}  // namespace paralox::lab::translation
