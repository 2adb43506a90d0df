#include "paralox/tools/lab/translate/types/inference.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace paralox::lab::translation {
namespace {

// Each call is followed into every function that it may run.
constexpr std::size_t kMaxFunctionsInType = 1000;

}  // namespace

void infer(Program& program, Dispatch dispatch, Leniency leniency) {
  Inference(program, dispatch, leniency).run();
}

bool fits(const Type& type, const Expr* annotation) {
  if (annotation == nullptr) return true;
  if (annotation->kind == Expr::Kind::TypeName) return type.within(kindsNamed(annotation->text) | kNil);
  return type.within(kObject | kNil) &&
         std::all_of(type.instances.begin(), type.instances.end(),
                     [&](const Class* each) { return descends(*each, classNamed(annotation)); });
}

void Inference::run() {
  for (Variable& variable : program_.variables) {
    annotate(variable.slot, variable.annotation);
    const bool isData = variable.role == Variable::Role::Plain || variable.role == Variable::Role::Undefined;
    if (leniency_.ofVariables && isData && (variable.isUsedEarly || variable.isUsedOutsideBlock))
      flow({kNil}, variable.slot);
  }
  for (Function& each : program_.functions) {
    annotate(each.result, each.annotation);
    if (dispatch_ == Dispatch::Generic) named_[each.name].push_back(&each);
  }
  prepareClasses();
  settle();
  guesses_ = true;
  settle();
  program_.needsFloats = integersWouldDiffer();
  if (program_.needsFloats) settle();
}

void Inference::settle() {
  // Results flow down a file and arguments mostly up, so going each way in turn keeps the passes few.
  function_ = &program_.functions.front();
  Statements order = function_->body;
  do {
    changed_ = false;
    statements(order);
    std::reverse(order.begin(), order.end());
  } while (changed_);
}

bool Inference::merge(Type& into, const Type& from) {
  bool grew = (from.kinds & ~into.kinds) != 0 || from.bits > into.bits;
  into.kinds |= from.kinds;
  into.bits = std::max(into.bits, from.bits);
  grew |= addAll(into.instances, from.instances);
  grew |= addAll(into.classes, from.classes);
  grew |= addAll(into.functions, from.functions);
  for (Slot* Type::*part : {&Type::item, &Type::key, &Type::value}) {
    if (from.*part == nullptr) continue;
    grew |= into.*part == nullptr;
    if (into.*part == nullptr) into.*part = from.*part;
    unify(*(into.*part), *(from.*part));
  }
  if (typed()) {
    for (Function* each : from.functions) unifySignatures(*into.functions.front(), *each);
  }
  return grew;
}

void Inference::flow(const Type& type, Slot& slot) {
  Slot& root = slot.root();
  Type arriving = type;
  if (root.isDeclared) {
    // The target's compiler turns the other kinds away. A declared class already has all its subclasses.
    for (const Kinds group : {kBool, kNumber, kString, kList, kMap, kFunction, kObject, kClass}) {
      if (!root.type.may(group | kDeclaredAny)) arriving.kinds &= ~group;
    }
    arriving.kinds &= ~kDeclaredAny;
    if (!root.type.may(kDeclaredAny)) arriving.instances.clear();
  }
  if (merge(root.type, arriving)) changed_ = true;
  // Merging may have joined this very slot to another.
  if (root.mergedInto != nullptr) merge(root.root().type, arriving);
}

void Inference::unify(Slot& a, Slot& b) {
  Slot* kept = &a.root();
  Slot* joined = &b.root();
  if (kept == joined) return;
  if (kept->isDeclared && joined->isDeclared && kept->type.instances != joined->type.instances) return;
  if (joined->isDeclared) std::swap(kept, joined);
  joined->mergedInto = kept;
  kept->isUsed |= joined->isUsed;
  kept->isResized |= joined->isResized;
  changed_ = true;
  flow(joined->type, *kept);
}

void Inference::unifySignatures(Function& a, Function& b) {
  unify(a.result, b.result);
  for (std::size_t i = 0; i < std::min(a.parameters.size(), b.parameters.size()); ++i)
    unify(a.parameters[i]->slot, b.parameters[i]->slot);
}

Type Inference::instancesOf(Class& ancestor) {
  Type type{.kinds = kObject, .instances = {&ancestor}};
  for (Class& heir : program_.classes) {
    if (descends(heir, &ancestor)) addOnce(type.instances, &heir);
  }
  return type;
}

void Inference::annotate(Slot& slot, const Expr* annotation) {
  if (annotation == nullptr || !typed()) return;
  slot.isDeclared = true;
  if (Class* named = classNamed(annotation)) {
    slot.type = instancesOf(*named);
    return;
  }
  const Kinds kinds = annotation->kind == Expr::Kind::TypeName ? kindsNamed(annotation->text) : 0;
  if (kinds == 0 || kinds == kClass || kinds == kNil) {
    refuse(annotation->line, "'" + annotation->text + "' is no type that a compiler could declare.",
           "Name a class, or Number, String, Bool, List, Map, Function or Any.");
  }
  slot.type.kinds = kinds == kAnything ? kDeclaredAny : kinds == kNumber ? kPositive : kinds & ~kUnicode;
  // An expression lends its slots, as it has two and needs none.
  Expr& lender = program_.expressions.emplace_back();
  if (kinds == kList) slot.type.item = &lender.items;
  if (kinds == kMap) slot.type.key = &lender.keys;
  if (kinds == kMap) slot.type.value = &lender.items;
}

void Inference::expect(Expr& expr, const Type& type) {
  if (!guesses_ || !typed() || !expr.type.within(kNil) || type.may(kDeclaredAny)) return;
  const Type guess = type.without(kNil);
  if (expr.variable != nullptr) flow(guess, expr.variable->slot);
  for (Function* target : expr.targets) flow(guess, target->result);
  if (expr.kind == Expr::Kind::Index && expr[0].type.item != nullptr) flow(guess, *expr[0].type.item);
  if (expr.kind != Expr::Kind::Get) return;
  for (Field* field : expr.fields) flow(guess, field->slot);
}

void Inference::give(Expr& value, Slot& slot) {
  flow(value.type, slot);
  expect(value, typeIn(&slot));
}

void Inference::statements(const Statements& body) {
  for (Stmt* stmt : body) statement(*stmt);
}

void Inference::statement(Stmt& stmt) {
  using enum Stmt::Kind;
  if (stmt.start != nullptr) statement(*stmt.start);
  if (stmt.value != nullptr) expr(*stmt.value);
  if (stmt.kind == Var || stmt.kind == Return) {
    Slot& slot = stmt.variable != nullptr ? stmt.variable->slot : function_->result;
    // A function that hands on a value of no known type still has a result.
    if (guesses_ && stmt.value != nullptr && stmt.value->variable != nullptr) slot.root().isUsed = true;
    stmt.value != nullptr ? give(*stmt.value, slot) : flow({kNil}, slot);
  } else if (stmt.kind == ForIn && stmt.value != nullptr) {
    flow(itemsOf(stmt.value->type), stmt.variable->slot);
  } else if (stmt.kind == Fun) {
    if (!typed() || stmt.variable->functions.size() == 1)
      flow({.kinds = kFunction, .functions = {stmt.function}}, stmt.variable->slot);
    function(*stmt.function);
  } else if (stmt.kind == Class) {
    flow({.kinds = kClass, .classes = {stmt.declared}}, stmt.variable->slot);
    members(*stmt.declared);
  }
  statements(stmt.body);
  statements(stmt.otherwise);
  if (stmt.increment != nullptr) expr(*stmt.increment);
}

void Inference::function(Function& inner) {
  Function* outer = std::exchange(function_, &inner);
  statements(inner.body);
  if (inner.isInit && !typed()) flow(typeIn(&inner.self->slot), inner.result);
  if (!terminates(inner.body)) flow({kNil}, inner.result);
  function_ = outer;
}

const Type& Inference::expr(Expr& node) {
  if (node.kind != Expr::Kind::Assign) {
    for (Expr* operand : node.operands) expr(*operand);
  }
  node.candidates.clear();
  node.targets.clear();
  node.fields.clear();
  node.type = evaluate(node);
  if (node.type.functions.size() > kMaxFunctionsInType) {
    refuse(node.line, fmt::format("This can be any of more than {} functions.", kMaxFunctionsInType),
           "Translate a part of the program.");
  }
  if (program_.needsFloats && node.type.may(kNumber)) node.type.kinds |= kFraction;
  for (const Expr* operand : node.operands) node.effects |= operand->effects;
  if ((node.effects & ~function_->effects) != 0) changed_ = true;
  function_->effects |= node.effects;
  return node.type;
}

Type Inference::evaluate(Expr& node) {
  using enum Expr::Kind;
  const auto either = [this](Type first, const Type& second) { return merge(first, second), first; };
  switch (node.kind) {
    case Nil: return {kNil};
    case Bool:
    case Not: return {kBool};
    case Number: return number(node);
    case String:
      return {std::any_of(node.text.begin(), node.text.end(), [](unsigned char c) { return c > 127; })
                  ? kString
                  : kAscii};
    case TypeName: return {kClass};
    case Variable:
      if (node.variable->isAssigned && node.variable->isCaptured) node.effects |= kReads;
      [[fallthrough]];
    case Super: return typeIn(&node.variable->slot);
    case And: return either({node[0].type.kinds & (kNil | kBool)}, node[1].type);
    case Or: return either(node[0].type.without(kNil), node[1].type);
    case Conditional: return either(node[1].type, node[2].type);
    case Negate:
    case Binary: return arithmetic(node);
    case Get: return get(node);
    case Send: return send(node);
    case Call: return call(node);
    case Builtin: return builtin(node);
    case Index: return index(node);
    case Assign: return assign(node);
    case List:
      for (Expr* item : node.operands) give(*item, node.items);
      return {.kinds = kList, .item = &node.items};
    case Lambda: function(*node.function); return {.kinds = kFunction, .functions = {node.function}};
    case Object: members(*node.body); return {.kinds = kObject, .instances = {node.body}};
  }
  return {};
}

Type Inference::assign(Expr& node) {
  Expr& target = *node.operands[0];
  Expr& value = *node.operands[1];
  if (!node.isCompound) {
    for (Expr* part : target.operands) target.effects |= (expr(*part), part->effects);
  }
  expr(value);
  const bool initialises = function_->isInit && target.kind == Expr::Kind::Get && isThis(target[0]);
  if (target.kind == Expr::Kind::Variable ? target.variable->isCaptured : !initialises)
    node.effects |= kWrites;
  if (target.kind == Expr::Kind::Variable) {
    give(value, target.variable->slot);
    target.type = typeIn(&target.variable->slot);
  } else if (target.kind == Expr::Kind::Get) {
    store(target, value);
  } else {
    const Type& holder = target[0].type;
    if (holder.item != nullptr) give(value, *holder.item);
    if (holder.key != nullptr) give(*target.operands[1], *holder.key);
    if (holder.value != nullptr) give(value, *holder.value);
    operate(node, "[]=", std::vector{target.operands[0], target.operands[1], &value});
    if (!node.isCompound) target.type = typeIn(holder.item != nullptr ? holder.item : holder.value);
  }
  return typed() && target.kind != Expr::Kind::Index ? target.type : value.type;
}

}  // namespace paralox::lab::translation
