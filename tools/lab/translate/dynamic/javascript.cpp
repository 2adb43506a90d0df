#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "paralox/tools/lab/translate/dynamic/javascript_phrases.hpp"
#include "paralox/tools/lab/translate/writing/brace_writer.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"

namespace paralox::lab::translation {
namespace {

class JavaScriptWriter final : public BraceWriter {
 public:
  explicit JavaScriptWriter(const Program& source) : BraceWriter(source, kJavaScript) {}

 private:
  std::string file() override {
    const std::string body = statements(program.script().body);
    return paragraphs({"\"use strict\";", body, helpers()});
  }

  std::string memberName(const std::string& name) override {
    return (isPrivateHere(name) ? "#" : "") + publicName(name);
  }
  std::string declaredName(const Member& each) {
    return (each.has(Modifier::Private) ? "#" : "") + publicName(each.name);
  }
  std::string publicName(const std::string& name) {
    // Every class has these two, and they can't be assigned.
    const bool isOfClasses = (name == "name" || name == "length") && program.classMembers.contains(name);
    return isOfClasses || hasWord(dialect.reservedMembers, name) ? names.renamed(name, name) : name;
  }

  // Expressions

  Code variable(const Expr& name) override {
    if (name.kind != E::Super) return {isThis(name) ? "this" : nameOf(*name.variable)};
    if (name.variable->owner->home == nullptr)
      lacks(name.line, "'super' outside a class", "Move the method into its class.");
    return {"super"};
  }
  Code get(const Expr& node) override {
    const bool isConstructor =
        node.text == "init" && !node.candidates.empty() && isConstructorOf(*node.candidates.front());
    if (isConstructor) lacks(node.line, "way to run a constructor again", "Move its work to another method.");
    const std::string holder = receiver(node[0]);
    return {holder + "." + (node[0].kind == E::Super ? publicName(node.text) : memberName(node.text))};
  }
  static bool isConstructorOf(const Function& method) { return method.isInit && !method.home->name.empty(); }
  Code send(const Expr& node) override {
    const std::string callee =
        isSuperInit(node) && isConstructorOf(*methodAround(current)) ? "super" : get(node).text;
    return {callText(
        constructs(node) ? "new " + (node[0].kind == E::Variable ? callee : "(" + callee + ")") : callee,
        values(argumentsOf(node)))};
  }
  Code call(const Expr& node) override {
    const bool isNew = constructs(node);
    const bool isWrapped = node[0].kind == E::Get || (isNew && node[0].kind != E::Variable);
    const std::string callee = isWrapped ? "(" + value(node[0]).text + ")" : receiver(node[0]);
    return {callText((isNew ? "new " : "") + callee, values(argumentsOf(node)))};
  }
  std::string define(const std::string& head, const Function& inner, const std::string& first = {}) {
    const Inside inside(*this, inner);
    return compact(callText(head, parameterNames(inner)), lines({first, statements(inner.body)}));
  }
  Code lambda(const Function& inner) override {
    if (inner.self != nullptr) return {define("function ", inner), Level::Lowest};
    const Inside inside(*this, inner);
    const std::string head = callText("", parameterNames(inner)) + " =>";
    const Expr* result = soleResult(inner);
    if (result == nullptr) return {compact(head, statements(inner.body)), Level::Lowest};
    return {head + " " + unambiguous(value(*result).text), Level::Lowest};
  }
  /// At the start of a statement or an arrow's body, these would begin a block or a declaration.
  static std::string unambiguous(const std::string& text) {
    return text.starts_with('{') || text.starts_with("function ") ? "(" + text + ")" : text;
  }
  static bool isOnlyProperty(const Member& accessor) {
    const std::vector<Member*>& all = accessor.function->home->members;
    return std::all_of(all.begin(), all.end(), [&](const Member* other) {
      return other->name != accessor.name || (other->isMethod && other->function->isAccessor());
    });
  }
  Code object(const Expr& node) override {
    const Class& owner = *node.body;
    checkMembers(owner);
    std::string parent;
    if (!owner.parentNames.empty()) {
      const Expr& first = *owner.parentNames.front();
      parent =
          "__proto__: " + (first.type.may(kClass) ? receiver(first) + ".prototype" : value(first).text) + ",";
    }
    const std::string inner =
        lines({parent, members(owner, [this](const Member& each) {
                 if (each.has(Modifier::Private) || each.has(Modifier::Static))
                   lacks(each.line, "private or static members in a literal", "Declare a class.");
                 if (each.function != nullptr && each.function->isAccessor() && !isOnlyProperty(each))
                   lacks(each.line, "object with both a property and another member of one name",
                         "Rename one of them.");
                 if (each.isMethod) return method(each) + ",";
                 if (each.function != nullptr && each.value != nullptr && mentions(*each.value, isThis))
                   lacks(each.line, "'this' for the object that a literal is making",
                         "Assign the field afterwards.");
                 return declaredName(each) + ": " +
                        (each.value != nullptr ? value(*each.value).text : "null") + ",";
               })});
    const bool isShort = inner.size() < 60 && inner.find(kCommentStart) == std::string::npos &&
                         inner.find("{\n") == std::string::npos;
    if (inner.empty() || !isShort) return {braced("", inner)};
    return {"{ " + boost::algorithm::replace_all_copy(inner.substr(0, inner.size() - 1), "\n", " ") + " }"};
  }

  // Statements

  std::string evaluate(const Expr& expr) override {
    if (isBuiltin(expr, "error")) return phrase("raise", operands(expr.operands), expr.line).text;
    // Above a class without a parent there is no constructor to call.
    const Function* method = methodAround(current);
    if (isSuperInit(expr) && method->home != nullptr && method->home->parentNames.empty()) {
      const Stmt* first = leadingSuperInit(*method);
      if (first == nullptr || first->value != &expr || expr.operands.size() > 1)
        lacks(expr.line, "'super' in a class without a parent", "Leave it out.");
      return {};
    }
    return unambiguous(value(expr).text) + ";";
  }
  std::string returns(const Stmt& stmt) override {
    return stmt.value != nullptr ? "return " + value(*stmt.value).text + ";" : "return;";
  }
  std::string declare(const Stmt& stmt) override {
    return "let " + nameOf(*stmt.variable) + (stmt.value != nullptr ? " = " + value(*stmt.value).text : "") +
           ";";
  }
  std::string function(const Stmt& stmt) override {
    const Function& inner = *stmt.function;
    for (const Variable* used : inner.captures) {
      if (used->role == Role::This)
        lacks(stmt.line, "'this' of a method in a named function within it",
              "Write 'var f = fun (...) {...};'.");
    }
    return define("function " + nameOf(*stmt.variable), inner);
  }
  std::string forIn(const Stmt& stmt) override {
    const std::string head = fmt::format("for (let {} of {})", nameOf(*stmt.variable), sequence(stmt).text);
    return braced(head, statements(stmt.body));
  }

  // Classes

  void checkMembers(const Class& owner) const {
    if (owner.parentNames.size() > 1)
      lacks(owner.line, "class or object with several parents", "Keep one parent.");
    refuseModifiers(owner, {}, true);
  }
  std::string method(const Member& each) {
    const Function& inner = *each.function;
    if (!isConstructorOf(inner))
      return define((each.has(Modifier::Get)   ? "get "
                     : each.has(Modifier::Set) ? "set "
                                               : "") +
                        declaredName(each),
                    inner);
    if (memberNamed(*inner.home, "init") != &each)
      lacks(each.line, "class with several constructors", "Keep one 'init'.");
    const bool needsSuper = !inner.home->parentNames.empty() && !mentions(inner.body, isSuperInit);
    return define("constructor", inner, needsSuper ? "super();" : "");
  }
  std::string declareClass(const Stmt& stmt) override {
    const Class& owner = *stmt.declared;
    checkMembers(owner);
    const std::string head =
        "class " + nameOf(*stmt.variable) +
        (owner.parentNames.empty() ? "" : " extends " + value(*owner.parentNames.front()).text);
    return braced(head, members(owner, [this](const Member& each) {
                    const std::string start = each.has(Modifier::Static) ? "static " : "";
                    if (each.isMethod) return start + method(each);
                    return start + declaredName(each) +
                           (each.value != nullptr ? " = " + value(*each.value).text : "") + ";";
                  }));
  }
};

}  // namespace

std::string writeJavaScript(const Program& program, const std::string& /*unit*/) {
  return JavaScriptWriter(program).write();
}

}  // namespace paralox::lab::translation
