#include <algorithm>

#include "paralox/tools/lab/translate/dynamic/lisp.hpp"

namespace paralox::lab::translation {
namespace {

bool haveEffects(Operands all) {
  return std::any_of(all.begin(), all.end(), [](const Expr* each) { return (each->effects & ~kReads) != 0; });
}

}  // namespace

std::string LispWriter::callText(const std::string& callee, const Texts& arguments) {
  const std::string all = joined(arguments, " ");
  if (all.find('\n') == std::string::npos) return "(" + joined({callee, all}, " ") + ")";
  return form(callee, lines(arguments));
}

std::string LispWriter::form(const std::string& head, const std::string& text) {
  return closedWith(suite("(" + head, text), ")");
}

bool LispWriter::isTest(const Expr& expr) {
  if (expr.kind == E::Binary)
    return expr.targets.empty() && std::string_view("=!<>").find(expr.text[0]) != std::string::npos;
  const bool isBuiltinCall = expr.kind == E::Builtin || (expr.kind == E::Send && expr.targets.empty());
  return expr.kind == E::Not || (isBuiltinCall && (expr.text == "isa" || expr.text == "has"));
}

Code LispWriter::value(const Expr& expr) {
  const Code code = Writer::value(expr);
  return {facts.contains("falses") && isTest(expr) ? callText(helper("bool"), {code.text}) : code.text};
}

Code LispWriter::condition(const Expr& expr, bool isNegated) {
  if (!isTest(expr) || expr.kind == E::Not) return Writer::condition(expr, isNegated);
  return {isNegated ? callText("not", {Writer::value(expr).text}) : Writer::value(expr).text};
}

Code LispWriter::number(const Expr& literal) {
  return {literal.text + (program.needsFloats || literal.type.may(kFraction) ? "d0" : "")};
}

Code LispWriter::quoted(const std::string& text) {
  std::string inner;
  for (const char c : text) inner += c == '\\' ? "\\\\" : std::string(1, c == '\n' ? kStringBreak : c);
  return {'"' + inner + '"'};
}

Code LispWriter::variable(const Expr& name) {
  const Variable& meant = *name.variable;
  if (!meant.isTopLevel && meant.isUsedEarly && meant.role == Role::Plain)
    lacks(name.line, "'let' whose value can use its own variable", "Write a named 'fun'.");
  if (meant.names(Role::Class)) return {"(find-class '" + nameOf(meant) + ")"};
  const bool isGeneric = meant.role == Role::Undefined && generics_.contains(meant.name);
  return {(isFunction(meant) || isGeneric ? "#'" : "") + nameOf(meant)};
}

Code LispWriter::operatorCall(const std::string& sign, const OperandList& all, std::uint32_t line) {
  if (!all[0].type.is(kObject) && !(sign[0] != '[' && all[1].type.is(kObject)))
    lacks(line, "operator that works on both numbers and objects", "Use it on one kind here.");
  Texts texts;
  for (const Operand& each : all) texts.push_back(each.code.text);
  return {callText(memberName(sign), texts)};
}

Code LispWriter::binary(const Expr& node, const OperandList& both, bool isNegated) {
  return node.targets.empty() ? Writer::binary(node, both, isNegated)
                              : operatorCall(node.text, both, node.line);
}

Code LispWriter::index(const Expr& node) {
  return node[0].type.may(kObject) ? operatorCall("[]", operands(node.operands), node.line)
                                   : Writer::index(node);
}

Code LispWriter::store(const Expr& target, const Operand& source) {
  if (target.kind == E::Variable && target.variable->role == Role::Undefined)
    lacks(target.line, "assignment to a variable that is declared nowhere", "Declare it.");
  if (target.kind == E::Get) {
    const std::string place = usesAccessor(target, true)
                                  ? callText(memberName(target.text), values(target.operands))
                                  : slot(target);
    return phrase("=", {{{place}}, source}, target.line);
  }
  if (target.kind != E::Index || !target[0].type.may(kObject)) return Writer::store(target, source);
  return operatorCall("[]=", {operand(target[0]), operand(target[1]), source}, target.line);
}

std::string LispWriter::slot(const Expr& node) {
  if (node[0].type.may(kClass)) refuseStatic(node.line);
  return callText("slot-value", {value(node[0]).text, "'" + memberName(node.text)});
}

bool LispWriter::usesAccessor(const Expr& node, bool isWrite) {
  bool someHaveSlot = false;
  bool someHaveAccessor = false;
  for (const Receiver& each : receiversOf(node[0])) {
    const Namesakes members(*each.type, node.text, false);
    const bool hasAccessor =
        isWrite ? members.hasAccessor : members.reader != nullptr && members.reader->has(Modifier::Get);
    (hasAccessor && members.variable == nullptr ? someHaveAccessor : someHaveSlot) = true;
  }
  if (someHaveSlot && someHaveAccessor) {
    refuse(node.line,
           fmt::format(
               "'{}' is a field of some objects here and a getter or setter of others, which Common Lisp "
               "writes differently.",
               node.text),
           "Give each of those classes a getter and a setter.");
  }
  return someHaveAccessor;
}

Code LispWriter::get(const Expr& node) {
  if (node[0].kind == E::Super && accessors_.contains(node.text)) return nextMethod(node);
  if (node[0].kind != E::Super && usesAccessor(node))
    return {callText(memberName(node.text), values(node.operands))};
  const std::vector<Receiver> receivers = receiversOf(node[0]);
  const bool isSlot =
      !node.mayBeUnset && std::all_of(receivers.begin(), receivers.end(), [&](const Receiver& each) {
        return Namesakes(*each.type, node.text, false).hasField();
      });
  const bool isOfFunction =
      std::any_of(program.functions.begin(), program.functions.end(), [&](const Function& each) {
        return each.name == node.text && each.variable != nullptr && isSpecialized(each);
      });
  const bool mayBeMethod =
      !isSlot && (isOfFunction || std::any_of(receivers.begin(), receivers.end(), [&](const Receiver& each) {
                    return Namesakes(*each.type, node.text, false).hasMethod;
                  }));
  if (node[0].kind == E::Super || mayBeMethod)
    lacks(node.line, "method that is bound to its receiver", "Wrap the call in a function.");
  return {slot(node)};
}

Code LispWriter::nextMethod(const Expr& node) {
  const Function& method = *methodAround(current);
  if (method.name != node.text || method.has(Modifier::Set))
    lacks(node.line, "next method of another generic function", "Call it from the method of that name.");
  const bool areSame = std::equal(
      method.parameters.begin(), method.parameters.end(), node.operands.begin() + 1, node.operands.end(),
      [](const Variable* mine, const Expr* given) { return given->variable == mine && !mine->isAssigned; });
  const bool isOverloaded = std::any_of(node.candidates.begin(), node.candidates.end(),
                                        [&](const Function* each) { return !sameSignature(*each, method); });
  if (!areSame && isOverloaded && !(method.isInit && initsDiffer_))
    lacks(node.line, "next method for arguments that other methods might fit",
          "Pass the parameters on as they are.");
  const std::string text = callText("call-next-method", areSame ? Texts{} : values(node.operands));
  const auto isAbove = [&](const Function* init) { return init->home->variable != method.home->variable; };
  const std::vector<Function*> inits =
      method.isInit ? methodsNamed(*method.home, "init") : std::vector<Function*>();
  const bool mayBeLast =
      method.isInit && node.operands.size() == 1 && std::none_of(inits.begin(), inits.end(), isAbove);
  return {mayBeLast ? callText("when (next-method-p)", {text}) : text};
}

Code LispWriter::send(const Expr& node) {
  if (node[0].kind == E::Super) return nextMethod(node);
  const bool holdsMethod = std::any_of(node.targets.begin(), node.targets.end(), [](const Function* each) {
    return each->self != nullptr && each->name.empty();
  });
  if (holdsMethod && node.candidates.empty())
    lacks(node.line, "function in a slot that gets its receiver", "Pass the object as an argument.");
  if (usesAccessor(node) && haveEffects(argumentsOf(node)))
    lacks(node.line, "call that runs a getter after its arguments", "Put the arguments in variables first.");
  if (usesAccessor(node))
    return {callText("funcall " + callText(memberName(node.text), {value(node[0]).text}),
                     values(argumentsOf(node)))};
  const auto isMethod = [](const Function* each) { return !each->isAccessor(); };
  if (node.fields.empty() || std::any_of(node.candidates.begin(), node.candidates.end(), isMethod)) {
    const bool holdsFunction = std::any_of(node.fields.begin(), node.fields.end(), [](const Field* each) {
      return typeIn(&each->slot).may(kFunction);
    });
    for (const Receiver& each : holdsFunction ? receiversOf(node[0]) : std::vector<Receiver>()) {
      const Namesakes members(*each.type, node.text, false);
      if (std::none_of(members.all.begin(), members.all.end(), [](const Member* member) {
            return member->isMethod &&
                   std::none_of(member->function->parameters.begin(), member->function->parameters.end(),
                                [](const Variable* one) { return one->annotation != nullptr; });
          }))
        lacks(node.line, "call that tries a slot when no method applies", "Give the field another name.");
    }
    return {callText(memberName(node.text), values(node.operands))};
  }
  if (constructs(node)) lacks(node.line, "call of a class in a slot", "Put the class in a variable first.");
  if (node.mayBeUnset && haveEffects(argumentsOf(node)))
    lacks(node.line, "call that reads a slot after its arguments", "Put the arguments in variables first.");
  const std::string callee = "funcall " + slot(node);
  return {callText(callee, values(argumentsOf(node)))};
}

Code LispWriter::call(const Expr& node) {
  const Variable* named = node[0].kind == E::Variable ? node[0].variable : nullptr;
  if (named != nullptr && (isFunction(*named) || named->role == Role::Undefined))
    return {callText(nameOf(*named), values(argumentsOf(node)))};
  const bool isNamedClass = named != nullptr && named->names(Role::Class);
  Texts all{isNamedClass ? "'" + nameOf(*named) : value(node[0]).text};
  // In the plain form the slots get their values before the arguments are evaluated.
  const bool orderMatters =
      constructs(node) && haveEffects(argumentsOf(node)) &&
      std::any_of(program.members.begin(), program.members.end(),
                  [](const Member& each) { return each.value != nullptr && each.value->effects != 0; });
  if (constructs(node) && !orderMatters) all[0] = callText("make-instance", all);
  for (const Expr* argument : argumentsOf(node)) all.push_back(value(*argument).text);
  if (!constructs(node) || orderMatters)
    return {callText(orderMatters ? helper("construct") : "funcall", all)};
  return {all.size() == 1 && node.targets.empty() ? all[0] : callText("init", all)};
}

Code LispWriter::lambda(const Function& inner) {
  const std::string text = body(inner);
  const std::string head = "lambda " + parameters(inner, false);
  if (leftEarly_.contains(&inner)) return {form(head, form("block " + blockName(inner), text))};
  return {isOneLine(text) ? callText(head, {text}) : form(head, text)};
}

std::string LispWriter::temporary(const std::string& /*name*/, const Operand& source) {
  lacks(source.expr->line, "such assignment to a computed place",
        "Put the place's parts in variables first.");
}

}  // namespace paralox::lab::translation
