#include <algorithm>

#include "paralox/tools/lab/translate/dynamic/lua.hpp"

namespace paralox::lab::translation {

std::string LuaWriter::ended(const std::string& head, const std::string& text) {
  return lines({suite(head, text), "end"});
}

std::string LuaWriter::evaluate(const Expr& expr) {
  const Code code = value(expr);
  const bool isCall = (expr.kind == E::Call || expr.kind == E::Send || expr.kind == E::Builtin) &&
                      code.level == Level::Postfix && code.text.ends_with(')');
  if (!isCall && expr.kind != E::Assign) return "local _ = " + code.text;
  // It would be read as a call of the line above.
  return (code.text.starts_with('(') ? ";" : "") + code.text;
}

std::string LuaWriter::returns(const Stmt& stmt) {
  return stmt.value != nullptr ? "return " + value(*stmt.value).text : "return";
}

std::string LuaWriter::declare(const Stmt& stmt) {
  return local(*stmt.variable) + nameOf(*stmt.variable) + " = " +
         (stmt.value != nullptr ? value(*stmt.value).text : "nil");
}

std::string LuaWriter::function(const Stmt& stmt) {
  return define(local(*stmt.variable) + "function " + nameOf(*stmt.variable), *stmt.function);
}

std::string LuaWriter::turn(const Stmt& stmt, const std::string& step) {
  const std::string text = statements(stmt.body);
  const bool continues = jumps(stmt.body, S::Continue);
  const bool declares = std::any_of(stmt.body.begin(), stmt.body.end(), [](const Stmt* each) {
    return each->variable != nullptr && each->variable->hides;
  });
  const bool isClosed = continues || (!step.empty() && (declares || terminates(stmt.body)));
  return lines({isClosed ? ended("do", text) : text, continues ? "::continue::" : "", step});
}

bool LuaWriter::isFixed(const Expr& limit) {
  return !mentions(limit, [](const Expr& part) {
    if (isBuiltin(part, "len"))
      return part[0].type.may(kMap) || (part[0].type.item != nullptr && part[0].type.item->root().isResized);
    if (part.kind == E::Variable) return part.variable->isAssigned;
    return part.kind != E::Number && part.kind != E::Negate &&
           (part.kind != E::Binary || !part.targets.empty());
  });
}

std::string LuaWriter::counting(const Stmt& stmt) {
  if (stmt.start == nullptr || stmt.start->kind != S::Var || stmt.start->value == nullptr) return {};
  const Expr* test = stmt.value;
  const Expr* step = stmt.increment;
  const auto isCounter = [&](const Expr& expr) {
    return expr.kind == E::Variable && expr.variable == stmt.start->variable;
  };
  if (test == nullptr || test->kind != E::Binary || !isCounter((*test)[0]) || !isFixed((*test)[1])) return {};
  if (step == nullptr || step->kind != E::Assign || !isCounter((*step)[0])) return {};
  const Expr& next = (*step)[1];
  if (next.kind != E::Binary || !isCounter(next[0]) || next[1].kind != E::Number || next[1].text == "0")
    return {};
  const bool goesUp = next.text == "+";
  if ((!goesUp && next.text != "-") || test->text[0] != (goesUp ? '<' : '>')) return {};
  const Expr& limit = (*test)[1];
  const bool isStrict = test->text.size() == 1;
  const Kinds allowed = isStrict && !program.needsFloats ? kSigns : kNumber;
  if (!stmt.start->value->type.within(allowed) || !limit.type.within(allowed) ||
      !next[1].type.within(allowed))
    return {};
  const bool isWhole =
      limit.kind == E::Number && limit.text.size() < 9 && limit.text.find('.') == std::string::npos;
  if (isStrict && program.needsFloats &&
      !(isWhole && stmt.start->value->kind == E::Number && next[1].text == "1"))
    return {};
  const std::string last = !isStrict ? value(limit).text
                           : isWhole ? std::to_string(std::stoi(limit.text) + (goesUp ? -1 : 1))
                                     : value(limit).at(Level::Sum) + (goesUp ? " - 1" : " + 1");
  const std::string stride =
      goesUp && next[1].text == "1" && !program.needsFloats ? "" : (goesUp ? "" : "-") + value(next[1]).text;
  return fmt::format("for {} = {} do", nameOf(*stmt.start->variable),
                     joined({value(*stmt.start->value).text, last, stride}));
}

std::string LuaWriter::loop(const Stmt& stmt) {
  if (const std::string head = counting(stmt); !head.empty()) return ended(head, turn(stmt, ""));
  const Variable* counter = stmt.start != nullptr ? stmt.start->variable : nullptr;
  if (counter != nullptr && stmt.increment != nullptr &&
      (counter->isCaptured || mentions(stmt.body, [&](const Expr& use) {
         return use.kind == E::Assign && use[0].variable == counter;
       }))) {
    lacks(stmt.line, "'for' like this one, whose body assigns or captures its variable",
          "Count in fixed steps to a fixed limit, or write a 'while'.");
  }
  const std::string start = stmt.start != nullptr ? statement(*stmt.start) : "";
  const std::string head = fmt::format("while {} do", loopCondition(stmt).text);
  const std::string text = lines({start, ended(head, turn(stmt, increment()))});
  return counter != nullptr ? ended("do", text) : text;
}

std::string LuaWriter::forIn(const Stmt& stmt) {
  const std::string head = fmt::format("for _, {} in {} do", nameOf(*stmt.variable), sequence(stmt).text);
  return ended(head, turn(stmt, ""));
}

void LuaWriter::checkMembers(const Class& owner) const {
  if (owner.parentNames.size() > 1) lacks(owner.line, "table with several parents", "Keep one parent.");
  refuseModifiers(owner, {Modifier::Get, Modifier::Set, Modifier::Right}, false);
}

std::string LuaWriter::member(const std::string& holder, const Member& each) {
  if (!each.isMethod) {
    if (each.value != nullptr && mentions(*each.value, isThis))
      lacks(each.line, "'this' in the value of a class's slot", "Assign the field in 'init'.");
    return fmt::format("{}.{} = {}", holder, memberName(each.name),
                       each.value != nullptr ? value(*each.value).text : "nil");
  }
  if (isWordCharacter(each.name[0]))
    return define(fmt::format("function {}:{}", holder, memberName(each.name)), *each.function, false);
  const auto metamethod = tryPhrase("method" + each.name, {});
  if (!metamethod)
    lacks(each.line, fmt::format("plain metamethod for '{}'", each.name),
          "Give the method a name, and call it.");
  return define(fmt::format("function {}:{}", holder, metamethod->text), *each.function, false);
}

std::string LuaWriter::declareClass(const Stmt& stmt) {
  const Class& owner = *stmt.declared;
  checkMembers(owner);
  const std::string name = nameOf(*stmt.variable);
  const std::string table = owner.parentNames.empty()
                                ? "{}"
                                : callText("setmetatable", {"{}", metatableFor(*owner.parentNames.front())});
  Texts parts{fmt::format("{}{} = {}", local(*stmt.variable), name, table),
              fmt::format("{0}.__index = {0}", name)};
  if (facts.contains("object") || facts.contains("class"))
    parts.push_back(fmt::format("{}.__name = \"{}\"", name, owner.name));
  if (owner.parents.empty()) {
    const std::string start = names.isMember("init") ? "if self.init then self:init(...) end" : "";
    parts.push_back(start.empty()
                        ? fmt::format("function {}:new() return setmetatable({{}}, self) end", name)
                        : ended(fmt::format("function {}.new(class, ...)", name),
                                lines({"local self = setmetatable({}, class)", start, "return self"})));
  }
  parts.push_back(members(
      owner, [&](const Member& each) { return member(name, each); }, setsVariablesLast(owner)));
  return lines(parts);
}

}  // namespace paralox::lab::translation
