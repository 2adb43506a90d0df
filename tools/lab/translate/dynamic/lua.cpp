#include <algorithm>

#include "paralox/tools/lab/translate/dynamic/lua_phrases.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"
#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {
namespace {

class LuaWriter final : public Writer {
 public:
  explicit LuaWriter(const Program& source) : Writer(source, kLua) {
    // A function can have 200 locals, and the helpers need some.
    constexpr int kMostLocals = 120;
    allAreGlobal_ = std::count_if(program.variables.begin(), program.variables.end(),
                                  [](const Variable& each) { return each.isTopLevel; }) > kMostLocals;
  }

 private:
  std::string file() override {
    const std::string body = statements(program.script().body);
    return paragraphs({helpers(), body});
  }

  [[nodiscard]] bool isSpecial(const std::string& name) const override { return name.starts_with("__"); }
  std::string nameOf(const Variable& name) override {
    return name.role == Role::This ? "self" : Writer::nameOf(name);
  }
  [[nodiscard]] std::string local(const Variable& name) const {
    return name.isTopLevel && (name.isUsedEarly || allAreGlobal_) ? "" : "local ";
  }

  // Expressions

  std::string receiver(const Expr& expr) override {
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
  Code get(const Expr& node) override { return {receiver(node[0]) + "." + memberName(node.text)}; }
  Code send(const Expr& node) override {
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
    return {callText(holder + (passes && !isSuper ? ":" : ".") + memberName(node.text), arguments)};
  }
  Code call(const Expr& node) override {
    const std::string callee = node[0].kind == E::Get ? "(" + value(node[0]).text + ")" : receiver(node[0]);
    return {callText(callee + (constructs(node) ? ":new" : ""), values(argumentsOf(node)))};
  }
  Code binary(const Expr& node, const OperandList& both, bool isNegated) override {
    if (both[1].type.may(kObject) && !both[0].type.is(kObject) && names.isMember(node.text))
      lacks(node.line, "way to keep an operator from asking its right operand",
            "Put the object on the left.");
    return Writer::binary(node, both, isNegated);
  }
  Code list(const Expr& node) override {
    Texts items = values(node.operands);
    // A last call that returns nothing would be no item at all.
    if (!items.empty() && node.operands.back()->type.may(kNil) && items.back().ends_with(')'))
      items.back() = "(" + items.back() + ")";
    return {callText(helper("list"), items)};
  }
  std::string define(const std::string& head, const Function& inner, bool listsSelf = true) {
    const Inside inside(*this, inner);
    Texts parameters = parameterNames(inner);
    if (inner.self != nullptr && listsSelf) parameters.insert(parameters.begin(), "self");
    const std::string text = statements(inner.body);
    const std::string start = callText(head, parameters);
    return isOneLine(text) && text.size() < 70 ? joined({start, text, "end"}, " ") : ended(start, text);
  }
  Code lambda(const Function& inner) override { return {define("function", inner), Level::Lowest}; }
  std::string metatableFor(const Expr& parent) {
    return classNamed(&parent) != nullptr ? value(parent).text : "{ __index = " + value(parent).text + " }";
  }
  Code object(const Expr& node) override {
    const Class& owner = *node.body;
    checkMembers(owner);
    refuseModifiers(owner, {}, true);
    const std::string inner = members(owner, [this](const Member& each) {
      if (each.function != nullptr && each.value != nullptr && mentions(*each.value, isThis))
        lacks(each.line, "'this' for the table that a literal is making", "Assign the field afterwards.");
      const std::string start = memberName(each.name) + " = ";
      return start +
             (each.isMethod           ? lambda(*each.function).text
              : each.value != nullptr ? value(*each.value).text
                                      : "nil") +
             ",";
    });
    const std::string table = inner.empty()      ? "{}"
                              : isOneLine(inner) ? "{ " + inner.substr(0, inner.size() - 1) + " }"
                                                 : lines({suite("{", inner), "}"});
    if (owner.parentNames.empty()) return {table};
    return {callText("setmetatable", {table, metatableFor(*owner.parentNames.front())})};
  }

  // Statements

  std::string ended(const std::string& head, const std::string& text) {
    return lines({suite(head, text), "end"});
  }
  std::string evaluate(const Expr& expr) override {
    const Code code = value(expr);
    const bool isCall = (expr.kind == E::Call || expr.kind == E::Send || expr.kind == E::Builtin) &&
                        code.level == Level::Postfix && code.text.ends_with(')');
    if (!isCall && expr.kind != E::Assign) return "local _ = " + code.text;
    // It would be read as a call of the line above.
    return (code.text.starts_with('(') ? ";" : "") + code.text;
  }
  std::string returns(const Stmt& stmt) override {
    return stmt.value != nullptr ? "return " + value(*stmt.value).text : "return";
  }
  std::string declare(const Stmt& stmt) override {
    return local(*stmt.variable) + nameOf(*stmt.variable) + " = " +
           (stmt.value != nullptr ? value(*stmt.value).text : "nil");
  }
  std::string function(const Stmt& stmt) override {
    return define(local(*stmt.variable) + "function " + nameOf(*stmt.variable), *stmt.function);
  }
  std::string block(const Stmt& stmt) override { return ended("do", statements(stmt.body)); }
  std::string branch(const Stmt& stmt) override { return lines({clauses(stmt, {"elseif", " then"}), "end"}); }
  std::string jump(const Stmt& stmt) override { return stmt.kind == S::Break ? "break" : "goto continue"; }

  std::string turn(const Stmt& stmt, const std::string& step) {
    const std::string text = statements(stmt.body);
    const bool continues = jumps(stmt.body, S::Continue);
    const bool declares = std::any_of(stmt.body.begin(), stmt.body.end(), [](const Stmt* each) {
      return each->variable != nullptr && each->variable->hides;
    });
    const bool isClosed = continues || (!step.empty() && (declares || terminates(stmt.body)));
    return lines({isClosed ? ended("do", text) : text, continues ? "::continue::" : "", step});
  }
  /// A numeric `for` works out its limit once.
  static bool isFixed(const Expr& limit) {
    return !mentions(limit, [](const Expr& part) {
      if (isBuiltin(part, "len"))
        return part[0].type.may(kMap) ||
               (part[0].type.item != nullptr && part[0].type.item->root().isResized);
      if (part.kind == E::Variable) return part.variable->isAssigned;
      return part.kind != E::Number && part.kind != E::Negate &&
             (part.kind != E::Binary || !part.targets.empty());
    });
  }
  /// The head of a numeric `for`, if the loop counts.
  std::string counting(const Stmt& stmt) {
    if (stmt.start == nullptr || stmt.start->kind != S::Var || stmt.start->value == nullptr) return {};
    const Expr* test = stmt.value;
    const Expr* step = stmt.increment;
    const auto isCounter = [&](const Expr& expr) {
      return expr.kind == E::Variable && expr.variable == stmt.start->variable;
    };
    if (test == nullptr || test->kind != E::Binary || !isCounter((*test)[0]) || !isFixed((*test)[1]))
      return {};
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
    const std::string stride = goesUp && next[1].text == "1" && !program.needsFloats
                                   ? ""
                                   : (goesUp ? "" : "-") + value(next[1]).text;
    return fmt::format("for {} = {} do", nameOf(*stmt.start->variable),
                       joined({value(*stmt.start->value).text, last, stride}));
  }
  std::string loop(const Stmt& stmt) override {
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
  std::string forIn(const Stmt& stmt) override {
    const std::string head = fmt::format("for _, {} in {} do", nameOf(*stmt.variable), sequence(stmt).text);
    return ended(head, turn(stmt, ""));
  }

  // Classes

  void checkMembers(const Class& owner) const {
    if (owner.parentNames.size() > 1) lacks(owner.line, "table with several parents", "Keep one parent.");
    refuseModifiers(owner, {Modifier::Get, Modifier::Set, Modifier::Right}, false);
  }
  std::string member(const std::string& holder, const Member& each) {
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
    for (const Class& heir : program.classes) {
      if (holds(heir.parents, each.function->home))
        lacks(each.line, "inheritance of metamethods", "Give the method a name, and call it.");
    }
    return define(fmt::format("function {}:{}", holder, metamethod->text), *each.function, false);
  }
  std::string declareClass(const Stmt& stmt) override {
    const Class& owner = *stmt.declared;
    checkMembers(owner);
    const std::string name = nameOf(*stmt.variable);
    const std::string table =
        owner.parentNames.empty()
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
    parts.push_back(members(owner, [&](const Member& each) { return member(name, each); }));
    return lines(parts);
  }

  bool allAreGlobal_ = false;
};

}  // namespace

std::string writeLua(const Program& program, const std::string& /*unit*/) {
  return LuaWriter(program).write();
}

}  // namespace paralox::lab::translation
