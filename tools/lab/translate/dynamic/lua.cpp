#include <algorithm>

#include "paralox/tools/lab/translate/dynamic/lua.hpp"
#include "paralox/tools/lab/translate/dynamic/lua_phrases.hpp"
#include "paralox/tools/lab/translate/program/namesakes.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"

namespace paralox::lab::translation {

LuaWriter::LuaWriter(const Program& source) : Writer(source, kLua) {
  // A function can have 200 locals, and the helpers need some.
  constexpr int kMostLocals = 120;
  allAreGlobal_ = std::count_if(program.variables.begin(), program.variables.end(),
                                [](const Variable& each) { return each.isTopLevel; }) > kMostLocals;
}

std::string LuaWriter::file() {
  const std::string body = statements(program.script().body);
  return paragraphs({helpers(), body});
}

std::string LuaWriter::nameOf(const Variable& name) {
  return name.role == Role::This ? "self" : Writer::nameOf(name);
}

std::string LuaWriter::local(const Variable& name) const {
  return name.isTopLevel && (name.isUsedEarly || allAreGlobal_) ? "" : "local ";
}

std::string LuaWriter::receiver(const Expr& expr) {
  if (expr.kind == E::Super) {
    const Class* home = expr.variable->owner->home;
    if (home == nullptr || home->parentNames.empty() || home->parentNames.front()->kind != E::Variable)
      lacks(expr.line, "'super' without a named parent", "Put the method in a class that has one.");
    return value(*home->parentNames.front()).text;
  }
  const Code code = value(expr);
  const bool isLiteral = expr.kind <= E::String || code.text.starts_with('{');
  return isLiteral ? "(" + code.text + ")" : code.at(Level::Postfix);
}

/// As in `Base.init(this, x)`.
bool LuaWriter::passesThisByHand(const Expr& send) {
  bool some = false;
  bool all = send[0].type.is(kClass);
  for (const Receiver& each : receiversOf(send[0])) {
    if (!each.isClass || each.type->variable == nullptr) continue;
    const Namesakes methods(*each.type, send.text, false);
    for (const Function* target : send.targets) {
      // Of a class's own methods, the nearest hides the others.
      const bool isOfLine =
          target->home != nullptr && target->name == send.text && !target->has(Modifier::Static);
      if (isOfLine && (methods.reader == nullptr || methods.reader->function != target) &&
          each.type->variable->classes.size() == 1)
        continue;
      const bool fits =
          !target->has(Modifier::Static) && target->parameters.size() + 2 == send.operands.size();
      some |= fits;
      all &= fits;
    }
  }
  if (some && !all) {
    refuse(send.line, fmt::format("The first argument of '{}' may or may not be its 'this'.", send.text),
           "Give all methods of that name the same parameters.");
  }
  return some;
}

Code LuaWriter::send(const Expr& node) {
  if (constructs(node)) {
    const std::string callee = get(node).text + ":new";
    return {callText(callee, values(argumentsOf(node)))};
  }
  const auto isMethod = [](const Function* each) { return each->self != nullptr; };
  const bool passes = std::all_of(node.targets.begin(), node.targets.end(), isMethod);
  if (!passes && std::any_of(node.targets.begin(), node.targets.end(), isMethod)) {
    refuse(node.line,
           fmt::format("'{}' may be a method or a plain function, which Lua calls differently.", node.text),
           "List 'this' as the first parameter of each.");
  }
  const std::string holder = receiver(node[0]);
  Texts arguments = values(argumentsOf(node));
  const bool isSuper = node[0].kind == E::Super;
  if (isSuper && passes) arguments.insert(arguments.begin(), "self");
  return {
      callText(holder + (passes && !isSuper && !passesThisByHand(node) ? ":" : ".") + memberName(node.text),
               arguments)};
}

Code LuaWriter::call(const Expr& node) {
  const std::string callee = node[0].kind == E::Get ? "(" + value(node[0]).text + ")" : receiver(node[0]);
  return {callText(callee + (constructs(node) ? ":new" : ""), values(argumentsOf(node)))};
}

Code LuaWriter::binary(const Expr& node, const OperandList& both, bool isNegated) {
  const bool hasLess = std::any_of(program.members.begin(), program.members.end(), [](const Member& each) {
    return each.name == "<" && memberNamed(*each.function->home, "<=") == nullptr;
  });
  if (node.text.size() == 2 && node.text[0] != '=' && node.text[0] != '!' && hasLess &&
      (both[0].type.may(kObject) || both[1].type.may(kObject))) {
    refuse(node.line, "Whether Lua falls back on '<' here depends on how it was built.",
           "Declare '<=' beside each '<'.");
  }
  return Writer::binary(node, both, isNegated);
}

Code LuaWriter::list(const Expr& node) {
  Texts items = values(node.operands);
  // A last call that returns nothing would be no item at all.
  if (!items.empty() && node.operands.back()->type.may(kNil) && items.back().ends_with(')'))
    items.back() = "(" + items.back() + ")";
  return {callText(helper("list"), items)};
}

std::string LuaWriter::define(const std::string& head, const Function& inner, bool listsSelf) {
  const Inside inside(*this, inner);
  Texts parameters = parameterNames(inner);
  if (inner.self != nullptr && listsSelf) parameters.insert(parameters.begin(), "self");
  const std::string text = statements(inner.body);
  const std::string start = callText(head, parameters);
  return isOneLine(text) && text.size() < 70 ? joined({start, text, "end"}, " ") : ended(start, text);
}

std::string LuaWriter::metatableFor(const Expr& parent) {
  const bool isMissing =
      parent.kind == E::Variable && (parent.variable->role == Role::Undefined || parent.isAboveDeclaration);
  if (isMissing)
    refuse(parent.line, fmt::format("The parent '{}' is not declared above.", parent.text),
           "Declare it first.");
  return classNamed(&parent) != nullptr ? value(parent).text : "{ __index = " + value(parent).text + " }";
}

Code LuaWriter::object(const Expr& node) {
  const Class& owner = *node.body;
  checkMembers(owner);
  refuseModifiers(owner, {}, true);
  const std::string inner = members(owner, [this](const Member& each) {
    if (each.function != nullptr && each.value != nullptr && mentions(*each.value, isThis))
      lacks(each.line, "'this' for the table that a literal is making", "Assign the field afterwards.");
    const std::string start = memberName(each.name) + " = ";
    return start +
           (each.isMethod && each.function != nullptr ? lambda(*each.function).text
            : each.value != nullptr                   ? value(*each.value).text
                                                      : "nil") +
           ",";
  });
  const std::string table = inner.empty()      ? "{}"
                            : isOneLine(inner) ? "{ " + inner.substr(0, inner.size() - 1) + " }"
                                               : lines({suite("{", inner), "}"});
  if (owner.parentNames.empty()) return {table};
  return {callText("setmetatable", {table, metatableFor(*owner.parentNames.front())})};
}

std::string writeLua(const Program& program, const std::string& /*unit*/) {
  return LuaWriter(program).write();
}

}  // namespace paralox::lab::translation
