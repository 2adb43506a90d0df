#include <algorithm>

#include "paralox/tools/lab/translate/dynamic/python_phrases.hpp"
#include "paralox/tools/lab/translate/program/namesakes.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"
#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {
namespace {

class PythonWriter final : public Writer {
 public:
  explicit PythonWriter(const Program& source) : Writer(source, kPython) {}

 private:
  std::string file() override {
    const std::string body = statements(program.script().body);
    return paragraphs({helpers(), body});
  }

  [[nodiscard]] bool isSpecial(const std::string& name) const override { return name.starts_with("__"); }
  std::string nameOf(const Variable& name) override {
    if (name.role != Role::This) return Writer::nameOf(name);
    return name.owner->has(Modifier::Static) ? "cls" : "self";
  }
  std::string memberName(const std::string& name) override {
    if (name == "init") return "__init__";
    return (isPrivateHere(name) ? "__" : "") + Writer::memberName(name);
  }

  // Expressions

  Code variable(const Expr& name) override {
    const Function* owner = name.variable->owner;
    const bool isReceiver = name.variable->role == Role::This;
    if (isReceiver && owner->home != nullptr && !memberOf(*owner).isMethod)
      lacks(name.line, "'this' in the value of a class attribute", "Assign the field in 'init'.");
    if (name.kind != E::Super) return {nameOf(*name.variable)};
    if (owner->home == nullptr)
      lacks(name.line, "'super' outside a class", "Move the method into its class.");
    if (owner == current) return {"super()"};
    return {fmt::format("super({}, {})", nameOf(*owner->home->variable), nameOf(*name.variable))};
  }
  static const Member& memberOf(const Function& method) {
    return **std::find_if(method.home->members.begin(), method.home->members.end(),
                          [&](const Member* each) { return each->function == &method; });
  }
  Code condition(const Expr& expr, bool isNegated) override {
    const bool sendsHas = expr.kind == E::Send && expr.text == "has" && expr.operands.size() == 2 &&
                          expr[0].type.is(kMap) && expr.candidates.empty() && expr.fields.empty();
    if (isNegated && (sendsHas || isBuiltin(expr, "has")))
      return phrase("hasNot", operands(expr.operands), expr.line);
    return Writer::condition(expr, isNegated);
  }
  Code get(const Expr& node) override {
    if (impliedClasses_.contains(&node[0])) return {memberName(node.text)};
    for (const Receiver& each : node[0].type.may(kClass) ? receiversOf(node[0]) : std::vector<Receiver>()) {
      if (each.isClass && Namesakes(*each.type, node.text, false).hasAccessor)
        lacks(node.line, "plain value for a property that is read from its class",
              "Read it from an instance.");
    }
    return place(node);
  }
  Code place(const Expr& node) { return {receiver(node[0]) + "." + memberName(node.text)}; }
  Code store(const Expr& target, const Operand& source) override {
    return target.kind == E::Get ? phrase("=", {{place(target)}, source}, target.line)
                                 : Writer::store(target, source);
  }
  Code send(const Expr& node) override {
    const std::string callee = get(node).text;
    return {callText(callee, values(argumentsOf(node)))};
  }
  Code call(const Expr& node) override {
    const std::string callee = node[0].kind == E::Get ? "(" + value(node[0]).text + ")" : receiver(node[0]);
    return {callText(callee, values(argumentsOf(node)))};
  }
  Code value(const Expr& expr) override {
    if (expr.kind != E::Assign || expr.isDiscarded || expr[0].kind != E::Variable) return Writer::value(expr);
    return {fmt::format("({} := {})", nameOf(*expr[0].variable), value(expr[1]).text)};
  }

  /// Its one expression, if a `lambda` can stand for it.
  static const Expr* lambdaBody(const Function& inner) {
    const Expr* body = soleResult(inner);
    const Expr* effect = soleEffect(inner);
    if (effect != nullptr && (effect->type.within(kNil) || !inner.result.root().isUsed)) body = effect;
    if (body == nullptr) return nullptr;
    const bool needsStatement = mentions(*body, [](const Expr& part) {
      return part.kind == E::Assign || (part.kind == E::Lambda && soleResult(*part.function) == nullptr);
    });
    return needsStatement ? nullptr : body;
  }
  Code lambda(const Function& inner) override {
    if (const Expr* body = lambdaBody(inner)) {
      const Inside inside(*this, inner);
      return {joined({"lambda", parameters(inner)}, " ") + ": " + value(*body).text, Level::Lowest};
    }
    const std::string name = names.fresh("closure");
    std::string definition = define(name, inner);
    hoisted.push_back(std::move(definition));
    return {name};
  }
  Code object(const Expr& node) override {
    Texts fields;
    for (const Member* member : node.body->members) {
      if (member->function != nullptr)
        lacks(member->line, "literal for an object with methods", "Declare a class.");
      fields.push_back(memberName(member->name) + "=" + value(*member->value).text);
    }
    if (!node.body->parentNames.empty())
      lacks(node.line, "literal for an object with parents", "Declare a class.");
    return {callText(helper("SimpleNamespace"), fields)};
  }

  // Statements

  std::string suite(const std::string& head, const std::string& text) override {
    return lines({head + ":", indent(hasCode(text) ? text : lines({text, "pass"}))});
  }
  std::string parameters(const Function& inner) {
    return joined({inner.self != nullptr ? nameOf(*inner.self) : "", joined(parameterNames(inner))});
  }
  std::string define(const std::string& name, const Function& inner) {
    const Inside inside(*this, inner);
    // Python wants to be told before the name is used.
    const Statements code = codeIn(inner.body);
    const auto rest =
        std::find_if(code.begin(), code.end(), [](const Stmt* each) { return each->kind != S::Nonlocal; });
    leadingNonlocals_.insert(code.begin(), rest);
    return suite(fmt::format("def {}({})", name, parameters(inner)),
                 lines({declareOuter(nonlocalsIn({rest, code.end()})), statements(inner.body)}));
  }
  std::string evaluate(const Expr& expr) override {
    const bool raises = isBuiltin(expr, "error");
    return raises ? phrase("raise", operands(expr.operands), expr.line).text : value(expr).text;
  }
  std::string returns(const Stmt& stmt) override {
    return stmt.value != nullptr ? "return " + value(*stmt.value).text : "return";
  }
  std::string declare(const Stmt& stmt) override {
    const std::string name = nameOf(*stmt.variable);
    const Function* inner = stmt.value != nullptr ? stmt.value->function : nullptr;
    if (inner != nullptr && lambdaBody(*inner) == nullptr && !facts.contains("function"))
      return define(name, *inner);
    return name + " = " + (stmt.value != nullptr ? value(*stmt.value).text : "None");
  }
  std::string function(const Stmt& stmt) override { return define(nameOf(*stmt.variable), *stmt.function); }
  std::string branch(const Stmt& stmt) override { return clauses(stmt, {"elif", ""}); }
  std::string loop(const Stmt& stmt) override {
    const std::string start = stmt.start != nullptr ? statement(*stmt.start) : "";
    const std::string head = "while " + loopCondition(stmt).text;
    return lines({start, suite(head, lines({statements(stmt.body), increment()}))});
  }
  std::string forIn(const Stmt& stmt) override {
    const std::string head = fmt::format("for {} in {}", nameOf(*stmt.variable), sequence(stmt).text);
    return suite(head, statements(stmt.body));
  }
  std::string jump(const Stmt& stmt) override {
    return stmt.kind == S::Break ? "break" : lines({increment(), "continue"});
  }
  std::string nonlocal(const Stmt& stmt) override {
    return leadingNonlocals_.contains(&stmt) ? declareOuter(stmt.names) : "";
  }
  std::string declareOuter(const std::vector<Expr*>& outerNames) {
    Texts globals;
    Texts locals;
    for (const Expr* name : outerNames) {
      const Variable& outer = *name->variable;
      (outer.isTopLevel || outer.role == Role::Undefined ? globals : locals).push_back(nameOf(outer));
    }
    return lines({globals.empty() ? "" : "global " + joined(globals),
                  locals.empty() ? "" : "nonlocal " + joined(locals)});
  }

  // Classes

  std::string operatorName(const Member& member) {
    const Class& owner = *member.function->home;
    if (!member.has(Modifier::Right)) return phrase("method" + member.name, {}, member.line).text;
    const bool compares = member.name[0] == '<' || member.name[0] == '>';
    if (!compares) return phrase("method" + member.name, {}, member.line).text.insert(2, "r");
    const std::string mirrored = (member.name[0] == '<' ? ">" : "<") + member.name.substr(1);
    for (const Member* other : owner.members) {
      if (other->name == mirrored && !other->has(Modifier::Right))
        lacks(member.line, fmt::format("'right {}' apart from '{}'", member.name, mirrored),
              "Keep one of the two.");
    }
    return phrase("method" + mirrored, {}, member.line).text;
  }
  std::string accessor(const Member& member, const std::string& name) {
    const Function& method = *member.function;
    if (member.has(Modifier::Static))
      lacks(member.line, "static properties", "Write a static method, and call it.");
    const bool gets = member.has(Modifier::Get);
    // It joins the property that the class has so far under its name, if that is one.
    const Member* earlier = nullptr;
    for (const Member* other : method.home->members) {
      if (other == &member) break;
      if (other->name == member.name && other->has(Modifier::Private) == member.has(Modifier::Private))
        earlier = other;
    }
    if (earlier != nullptr && earlier->isMethod && earlier->function->isAccessor())
      return lines({fmt::format("@{}.{}", name, gets ? "getter" : "setter"), define(name, method)});
    if (gets) return lines({"@property", define(name, method)});
    return lines({define(name, method), fmt::format("{0} = property(fset={0})", name)});
  }
  std::string member(const Member& each) {
    if (!isWordCharacter(each.name[0])) return define(operatorName(each), *each.function);
    const bool isPublic = each.name != "init" && !each.has(Modifier::Private);
    const std::string name = isPublic ? Writer::memberName(each.name) : memberName(each.name);
    if (each.value != nullptr) refuseHiddenNames(each);
    if (!each.isMethod) return name + " = " + (each.value != nullptr ? value(*each.value).text : "None");
    if (each.function->isAccessor()) return accessor(each, name);
    return lines({each.has(Modifier::Static) ? "@classmethod" : "", define(name, *each.function)});
  }
  static bool isAbove(const Member* other, const Member& attribute) {
    const std::vector<Member*>& all = attribute.function->home->members;
    return std::find(all.begin(), all.end(), other) < std::find(all.begin(), all.end(), &attribute);
  }
  /// In the body of `C`, a static variable above is plain `a`, where Lox says `C.a`.
  void findSiblings(const Member& attribute) {
    const Class& owner = *attribute.function->home;
    // These may become a `lambda`, which does not see the names of a class body.
    const bool mayNest = mentions(*attribute.value, [](const Expr& part) {
      return part.kind == E::Lambda || part.kind == E::Object || part.kind == E::And || part.kind == E::Or;
    });
    if (mayNest || !attribute.has(Modifier::Static) || !owner.variable->names(Role::Class) ||
        owner.variable->classes.size() > 1)
      return;
    mentions(*attribute.value, [&](const Expr& use) {
      if (use.kind != E::Get || use[0].kind != E::Variable || use[0].variable != owner.variable) return false;
      const auto named = membersNamed(owner, use.text);
      if (named.size() == 1 && !named[0]->isMethod && named[0]->has(Modifier::Static) &&
          isAbove(named[0], attribute))
        impliedClasses_.insert(&use[0]);
      return false;
    });
  }
  /// A class body is a scope, and its class does not exist until it ends.
  void refuseHiddenNames(const Member& attribute) {
    const Class& owner = *attribute.function->home;
    if (attribute.value->kind == E::Lambda) return;
    findSiblings(attribute);
    mentions(*attribute.value, [&](const Expr& use) {
      if (use.kind != E::Variable || use.variable->owner == attribute.function ||
          impliedClasses_.contains(&use))
        return false;
      if (use.variable == owner.variable) {
        refuse(attribute.line,
               fmt::format("In Python, the class '{}' does not exist until its body ends.", use.text),
               "Assign the value after the class.");
      }
      const Member* namesake = memberNamed(owner, use.text);
      if (namesake != nullptr && (isAbove(namesake, attribute) || !use.variable->isTopLevel)) {
        refuse(attribute.line,
               fmt::format("In a Python class body, '{}' can't mean what it means outside.", use.text),
               "Assign the value after the class, or rename the variable.");
      }
      return false;
    });
  }
  std::string declareClass(const Stmt& stmt) override {
    const Class& owner = *stmt.declared;
    const std::string name = nameOf(*stmt.variable);
    const std::string head = owner.parentNames.empty() ? name : callText(name, values(owner.parentNames));
    return suite("class " + head, members(owner, [this](const Member& each) { return member(each); }));
  }

  std::set<const Expr*> impliedClasses_;  ///< The `C` of each `C.a` that is written as `a`.
  std::set<const Stmt*> leadingNonlocals_;
};

}  // namespace

std::string writePython(const Program& program, const std::string& /*unit*/) {
  return PythonWriter(program).write();
}

}  // namespace paralox::lab::translation
