#include "paralox/tools/lab/translate/program/builtins.hpp"
#include "paralox/tools/lab/translate/typed/typed_writer.hpp"

namespace paralox::lab::translation {
namespace {

/// The class that a name means, or the `this` of a static method.
const Class* classAt(const Expr& expr) {
  const bool isOwn = isThis(expr) || expr.kind == Expr::Kind::Super;
  if (isOwn && expr.variable->owner->has(Modifier::Static)) return expr.variable->owner->home;
  return classNamed(&expr);
}

}  // namespace

std::string TypedWriter::nameOf(const Variable& name) {
  if (name.role == Role::This) return "this";
  const bool isReserved =
      hasWord(dialect.reservedVariables, name.name) || (name.role != Role::Class && names.isClass(name.name));
  if (!name.hides) return spelled(name.name, isReserved);
  std::string& own = unhidden_[&name];
  if (own.empty())
    own = needsNewName(name) ? names.fresh(spelled(name.name, isReserved)) : spelled(name.name, isReserved);
  return own;
}

std::string TypedWriter::memberName(const std::string& name) {
  // The dot gives it a new name of its own, where the class needs one too.
  return names.isClass(name) ? names.renamed("." + name, name) : Writer::memberName(name);
}

Code TypedWriter::number(const Expr& literal) {
  if (literal.text.find('.') != std::string::npos) return {literal.text};
  // A sum of a few of these still fits an `int`.
  constexpr std::size_t kMostDigits = 6;
  return literal.text.size() <= kMostDigits ? Code{literal.text, Level::Postfix, true}
                                            : Code{literal.text + ".0"};
}

Code TypedWriter::variable(const Expr& name) {
  const Variable& meant = *name.variable;
  if (classAt(name) != nullptr)
    lacks(name.line, "classes as values", "Pass a function that makes an instance.");
  if (meant.role == Role::Undefined)
    refuse(name.line, fmt::format("'{}' is declared nowhere, so it has no type.", name.text), "Declare it.");
  if (meant.functions.size() > 1)
    lacks(name.line, "value for a function that is declared twice", "Wrap the call in a function.");
  return {isGlobal(meant) ? global(meant) : nameOf(meant)};
}

Code TypedWriter::builtin(const Expr& node) {
  if (!node.isDiscarded && node.type.within(kNil) && hasWord("push insert sort exit print_error", node.text))
    lacks(node.line, fmt::format("value for a call of '{}'", node.text), "Make it a statement of its own.");
  const Class* last = node.operands.empty() ? nullptr : classAt(*node.operands.back());
  if (last != nullptr && node.text == "isa")
    return phrase("isa", {operand(node[0]), {{nameOf(*last->variable)}}}, node.line);
  if (last != nullptr && (node.text == "print" || node.text == "str"))
    return phrase(node.text, {{quoted(last->name), {kString}}}, node.line);
  const bool takesAnything = hasWord("print print_error str error isa attempt filled", node.text);
  const bool sortsByItself = node.text == "sort" && node.operands.size() == 1;
  const Type items = sortsByItself ? typeIn(node[0].type.item) : Type{};
  if ((!takesAnything && !node.operands.empty() && isUntyped(node[0].type)) ||
      (sortsByItself && !items.is(kNumber) && !items.is(kString))) {
    lacks(
        node.line,
        fmt::format("'{}' for {}", node.text, kindsInWords(sortsByItself ? items.kinds : node[0].type.kinds)),
        "Keep to one type in each variable, field and list, or add an annotation.");
  }
  for (const Expr* each : node.operands) {
    if (each->type.may(kFunction) && hasWord("print str join", node.text))
      lacks(node.line, "way to print a function", "Print something else.");
  }
  return Writer::builtin(node);
}

Code TypedWriter::operatorCall(const Expr& node, const OperandList& /*both*/) {
  lacks(node.line, "methods for operators", "Give the method a name, and call it.");
}

Code TypedWriter::binary(const Expr& node, const OperandList& both, bool isNegated) {
  if (!node.targets.empty()) {
    const bool isRight = node.targets.front()->has(Modifier::Right);
    if (!node[isRight ? 1 : 0].type.is(kObject))
      lacks(node.line, "operator that works on both numbers and objects", "Use it on one kind here.");
    for (const Expr* side : node.operands) {
      if (side->type.may(kObject)) checkReceiver(node, *side, node.text);
    }
    for (const Function* each : node.candidates) {
      if (each->parameters.size() == 1)
        checkArgument(node, *each, node[each->has(Modifier::Right) ? 0 : 1], 0);
    }
    return operatorCall(node, both);
  }
  const Type& left = both[0].type;
  const Type& right = both[1].type;
  if (node.text == "==" || node.text == "!=") {
    if (left.may(kFunction) && right.may(kFunction))
      refuse(node.line,
             fmt::format("{} and Lox may differ on whether two functions are equal.", dialect.title),
             "Compare something else.");
    if (left.kinds == kNil && right.kinds != kNil && node[0].kind == E::Nil)
      return binary(node, {both[1], both[0]}, isNegated);
    // A compiler refuses to compare types that can't be the same.
    const bool areReferences = left.is(kObject | kList | kMap) && right.is(kObject | kList | kMap);
    const Class* a = left.is(kObject) ? commonAncestor(left.instances) : nullptr;
    const Class* b = right.is(kObject) ? commonAncestor(right.instances) : nullptr;
    const bool areRelated = a != nullptr && b != nullptr
                                ? descends(*a, b) || descends(*b, a)
                                : areReferences && typeName(left, node.line) == typeName(right, node.line);
    if (areReferences && !areRelated) return phrase("same", both, node.line, isNegated);
  }
  const bool areRaw = both[0].code.isRaw && both[1].code.isRaw;
  const bool areInts = areRaw && left.may(kNumber) && right.may(kNumber);
  const bool staysRaw = areInts && (node.text == "+" || node.text == "-");
  const bool widens = areRaw && !staysRaw && (!areInts || !node.type.may(kBool));
  Code code = Writer::binary(node, {{widens ? exact(both[0]) : both[0].code, left, both[0].expr}, both[1]},
                             isNegated);
  code.isRaw = staysRaw;
  return code;
}

Code TypedWriter::choice(const Expr& whole, const Code& test, const Operand& ifTrue, const Operand& ifFalse) {
  const std::string wanted = typeName(whole.type, whole.line);
  const auto branch = [&](const Operand& from) -> Operand {
    const Code code = fitted({exact(from), from.type, from.expr}, whole.type);
    const bool isOwn =
        from.type.within(kNil)
            ? whole.type.is(kObject | kList | kMap)
            : !from.type.may(kFunction) &&
                  typeName(from.type.without(whole.type.may(kNil) ? 0 : kNil), whole.line) == wanted;
    return {isOwn ? code : cast(code, wanted), whole.type};
  };
  return Writer::choice(whole, test, branch(ifTrue), branch(ifFalse));
}

Code TypedWriter::list(const Expr& node) {
  Texts items;
  const Type wanted = typeIn(node.type.item);
  for (const Expr* each : node.operands) items.push_back(argument(*each, wanted, true).text);
  // A lone null would be taken for the whole array of arguments.
  if (items.size() == 1 && node[0].kind == E::Nil)
    items[0] = cast({items[0]}, argumentName(wanted, node.line)).text;
  return phrase(items.empty() ? "empty" : "list", {{{joined(items)}}}, node.line, false, &node);
}

Code TypedWriter::index(const Expr& node) {
  if (node[0].type.is(kObject)) checkReceiver(node, node[0], "[]");
  checkOverloads(node, argumentsOf(node));
  return Writer::index(node);
}

Code TypedWriter::arrowLambda(const Function& inner, const std::string& arrow) {
  const Texts all = parameterNames(inner);
  const std::string head = (all.size() == 1 ? all[0] : callText("", all)) + " " + arrow;
  const Expr* result = soleResult(inner);
  if (result == nullptr || isVoid(inner)) return {compact(head, body(inner)), Level::Lowest};
  const Inside inside(*this, inner);
  return {head + " " + argument(*result, typeIn(&inner.result), true).text, Level::Lowest};
}

std::string TypedWriter::member(const Expr& node) {
  const Expr& holder = node[0];
  const std::string name = memberName(node.text);
  const Class* owner = classAt(holder);
  if (holder.kind == E::Super &&
      (holder.variable->owner->home == nullptr || holder.variable->owner->home->parents.empty()))
    lacks(node.line, "'super' without a parent", "Put the method in a class that has one.");
  if (memberAt(node) == nullptr && node.fields.empty()) {
    const auto isNamed = [&](const Function& each) {
      return each.variable != nullptr && each.name == node.text;
    };
    if (std::any_of(program.functions.begin(), program.functions.end(), isNamed) ||
        (node.kind == E::Send && builtinNamed(node.text) != nullptr))
      lacks(node.line, "way to call a function with a dot",
            fmt::format("Write '{}(...)' with the receiver first.", node.text));
  }
  checkAssignedField(node);
  if (holder.kind == E::Super && owner == nullptr) return superOf(node) + name;
  if (owner == nullptr) return phrase("member", {{{holderOf(node)}}, {{name}}}, node.line).text;
  if (holder.kind == E::Super) owner = parentWith(*owner, node.text);
  return phrase("static", {{{nameOf(*owner->variable)}}, {{name}}}, node.line).text;
}

std::string TypedWriter::holderOf(const Expr& node) {
  checkReceiver(node, node[0], node.text);
  return receiver(node[0]);
}

const Function* TypedWriter::memberAt(const Expr& node) {
  if (!node.fields.empty())
    return node.fields.front()->declaration != nullptr ? node.fields.front()->declaration->function : nullptr;
  if (node.candidates.empty()) return nullptr;
  return !node.targets.empty() && holds(node.candidates, node.targets.front()) ? node.targets.front()
                                                                               : node.candidates.front();
}

Code TypedWriter::get(const Expr& node) {
  const bool isMethod =
      node.fields.empty() && !node.candidates.empty() && !node.candidates.front()->isAccessor();
  return isMethod ? methodValue(node) : Code{member(node)};
}

Code TypedWriter::argument(const Expr& given, const Type& wanted, bool isExact) {
  const Operand from = operand(given);
  return fitted({isExact ? exact(from) : from.code, from.type, &given}, wanted);
}

Texts TypedWriter::arguments(const Expr& node, Operands given, bool isExact) {
  checkOverloads(node, given);
  const Function* target = node.targets.empty() ? nullptr : node.targets.front();
  if (target == nullptr || target->parameters.size() != given.size()) return values(given);
  const bool isNamed = holds(node.candidates, target);
  Texts all;
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Type wanted = typeIn(&target->parameters[i]->slot);
    // A call that is ambiguous, or whose argument is declared too wide or can't fit, is for the compiler to
    // refuse.
    const bool isMisfit = wanted.is(kString) && given[i]->type.is(kNumber) && !given[i]->type.may(kNil);
    if (isNamed && (isMisfit || node.targets.size() > 1 ||
                    (hasDeclaredType(*given[i]) && narrows(given[i]->type, wanted)))) {
      all.push_back(exact(operand(*given[i])).text);
      continue;
    }
    const Code code = argument(*given[i], wanted, isExact || target->isOverloaded);
    Kinds rivals = 0;
    for (const Function* each : node.candidates) {
      const Expr* annotation =
          each->parameters.size() == given.size() ? each->parameters[i]->annotation : nullptr;
      if (annotation != nullptr && annotation->text != "Any")
        rivals |= annotation->kind == E::TypeName ? kindsNamed(annotation->text) : kObject;
    }
    all.push_back(target->isOverloaded
                      ? amongOverloads(node, {code, given[i]->type, given[i]}, wanted, rivals).text
                      : code.text);
  }
  return all;
}

Code TypedWriter::send(const Expr& node) {
  if (node.text == "init")
    lacks(node.line, "way to run a constructor here",
          "Put 'super.init(...)' or 'this.init(...)' first in 'init', or move its work to a method.");
  const bool isValue = !node.targets.empty() && !holds(node.candidates, node.targets.front());
  const std::string callee = member(node) + (isValue ? invoker(*node.targets.front()) : "");
  return {callText(callee, arguments(node, argumentsOf(node), isValue))};
}

Code TypedWriter::call(const Expr& node) {
  const Expr& callee = node[0];
  if (const Class* made = classAt(callee))
    return {callText("new " + nameOf(*made->variable), arguments(node, argumentsOf(node)))};
  if (callee.kind == E::Variable && isDirect(*callee.variable))
    return {callText(global(*callee.variable), arguments(node, argumentsOf(node)))};
  Code code = value(callee);
  if (!callee.type.is(kFunction) || node.targets.empty())
    refuse(node.line, fmt::format("What is called here is {}.", kindsInWords(callee.type.kinds)),
           "Call only functions through it.");
  const bool needsType = callee.kind == E::Lambda || code.level == Level::Lowest;
  if (needsType) code = cast(code, typeName(callee.type, node.line));
  const bool isRead = callee.kind == E::Get && callee.fields.empty() && !needsType;
  const std::string text =
      (isRead ? "(" + code.text + ")" : code.at(Level::Postfix)) + invoker(*node.targets.front());
  return {callText(text, arguments(node, argumentsOf(node), true))};
}

}  // namespace paralox::lab::translation
