// Common Lisp with CLOS. Its forms nest where Lox's statements follow one another, so a `var` puts the rest
// of its block inside a `let`.

#include <algorithm>

#include "paralox/tools/lab/translate/dynamic/lisp_phrases.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"
#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {
namespace {

class LispWriter final : public Writer {
 public:
  explicit LispWriter(const Program& source) : Writer(source, kLisp) {
    std::set<std::size_t> initCounts;
    for (const Function& each : program.functions) {
      if (each.isInit) initCounts.insert(each.parameters.size());
      if (each.isAccessor()) accessors_.insert(each.name);
      const bool isAnnotated = std::any_of(each.parameters.begin(), each.parameters.end(),
                                           [](const Variable* one) { return one->annotation != nullptr; });
      if ((each.home != nullptr && memberNamed(*each.home, each.name)->isMethod) ||
          (each.variable != nullptr && (isAnnotated || each.self != nullptr)))
        generics_.insert(each.name);
    }
    initsDiffer_ = initCounts.size() > 1;
    if (std::any_of(program.expressions.begin(), program.expressions.end(),
                    [this](const Expr& each) { return tellsFalseFromNil(each); }))
      facts.insert("falses");
  }

 private:
  /// Lisp has one value for both. Where the program could tell, false is `:false`.
  [[nodiscard]] bool tellsFalseFromNil(const Expr& use) const {
    if (use.kind == E::Binary && (use.text == "==" || use.text == "!="))
      return (use[0].type.may(kBool) && use[1].type.may(kNil)) ||
             (use[0].type.may(kNil) && use[1].type.may(kBool));
    if (isBuiltin(use, "isa") && use[1].kind == E::TypeName) return use[0].type.may(kBool);
    const bool shows = use.text == "print" || use.text == "str" || use.text == "join" || use.text == "error";
    if (!shows || (use.kind != E::Builtin && use.kind != E::Send) || !program.printed.may(kBool))
      return false;
    return use[0].type.may(kList | kMap) || (use[0].type.may(kBool) && !use[0].type.within(kBool));
  }

  std::string file() override {
    const std::string body = statements(program.script().body);
    const bool hasCapitals =
        std::any_of(body.begin(), body.end(), [](char c) { return c >= 'A' && c <= 'Z'; });
    return paragraphs(
        {hasCapitals ? "(setf (readtable-case *readtable*) :invert)  ; Names keep their case." : "",
         helpers(), body});
  }

  [[nodiscard]] bool hasQualifier(const std::string& word) const override {
    return hasWord("before after around", word);
  }
  [[nodiscard]] bool hasOperatorFunctions() const override { return true; }
  [[nodiscard]] static bool isFunction(const Variable& name) { return name.names(Role::Function); }
  std::string nameOf(const Variable& name) override {
    if (isFunction(name)) return memberName(name.name);
    if (!name.isTopLevel || name.names(Role::Class)) return Writer::nameOf(name);
    return "*" +
           (hasWord("features modules package readtable", name.name) ? names.renamed(name.name, name.name)
                                                                     : name.name) +
           "*";
  }
  std::string memberName(const std::string& name) override {
    if (isWordCharacter(name[0])) return Writer::memberName(name);
    std::string& word = operators_[name];
    if (word.empty()) word = names.fresh(phrase("method" + name, {}, 0).text);
    return word;
  }

  // Expressions

  std::string callText(const std::string& callee, const Texts& arguments) override {
    const std::string all = joined(arguments, " ");
    if (all.find('\n') == std::string::npos) return "(" + joined({callee, all}, " ") + ")";
    return form(callee, lines(arguments));
  }
  std::string form(const std::string& head, const std::string& text) {
    return closedWith(suite("(" + head, text), ")");
  }
  static bool isTest(const Expr& expr) {
    if (expr.kind == E::Binary)
      return expr.targets.empty() && std::string_view("=!<>").find(expr.text[0]) != std::string::npos;
    const bool isBuiltinCall = expr.kind == E::Builtin || (expr.kind == E::Send && expr.targets.empty());
    return expr.kind == E::Not || (isBuiltinCall && (expr.text == "isa" || expr.text == "has"));
  }
  Code value(const Expr& expr) override {
    const Code code = Writer::value(expr);
    return {facts.contains("falses") && isTest(expr) ? callText(helper("bool"), {code.text}) : code.text};
  }
  Code condition(const Expr& expr, bool isNegated) override {
    if (!isTest(expr) || expr.kind == E::Not) return Writer::condition(expr, isNegated);
    return {isNegated ? callText("not", {Writer::value(expr).text}) : Writer::value(expr).text};
  }
  Code number(const Expr& literal) override {
    return {literal.text + (program.needsFloats || literal.type.may(kFraction) ? "d0" : "")};
  }
  Code quoted(const std::string& text) override {
    std::string inner;
    for (const char c : text) inner += c == '\\' ? "\\\\" : std::string(1, c == '\n' ? kStringBreak : c);
    return {'"' + inner + '"'};
  }
  Code variable(const Expr& name) override {
    const Variable& meant = *name.variable;
    if (!meant.isTopLevel && meant.isUsedEarly && meant.role == Role::Plain)
      lacks(name.line, "'let' whose value can use its own variable", "Write a named 'fun'.");
    if (meant.names(Role::Class)) return {"(find-class '" + nameOf(meant) + ")"};
    const bool isGeneric = meant.role == Role::Undefined && generics_.contains(meant.name);
    return {(isFunction(meant) || isGeneric ? "#'" : "") + nameOf(meant)};
  }
  Code operatorCall(const std::string& sign, const OperandList& all, std::uint32_t line) {
    if (!all[0].type.is(kObject) && !(sign[0] != '[' && all[1].type.is(kObject)))
      lacks(line, "operator that works on both numbers and objects", "Use it on one kind here.");
    Texts texts;
    for (const Operand& each : all) texts.push_back(each.code.text);
    return {callText(memberName(sign), texts)};
  }
  Code binary(const Expr& node, const OperandList& both, bool isNegated) override {
    return node.targets.empty() ? Writer::binary(node, both, isNegated)
                                : operatorCall(node.text, both, node.line);
  }
  Code index(const Expr& node) override {
    return node[0].type.may(kObject) ? operatorCall("[]", operands(node.operands), node.line)
                                     : Writer::index(node);
  }
  Code store(const Expr& target, const Operand& source) override {
    if (target.kind != E::Index || !target[0].type.may(kObject)) return Writer::store(target, source);
    return operatorCall("[]=", {operand(target[0]), operand(target[1]), source}, target.line);
  }
  std::string slot(const Expr& node) {
    if (node[0].type.may(kClass))
      lacks(node.line, "static members", "Use a function or a variable at top level.");
    return callText("slot-value", {value(node[0]).text, "'" + memberName(node.text)});
  }
  Code get(const Expr& node) override {
    if (accessors_.contains(node.text))
      return node[0].kind == E::Super ? nextMethod(node)
                                      : Code{callText(memberName(node.text), values(node.operands))};
    if (!node.candidates.empty() && node.fields.empty())
      lacks(node.line, "method that is bound to its receiver", "Wrap the call in a function.");
    return {slot(node)};
  }
  Code nextMethod(const Expr& node) {
    const Function& method = *methodAround(current);
    if (method.name != node.text || method.has(Modifier::Set))
      lacks(node.line, "next method of another generic function", "Call it from the method of that name.");
    const bool areSame = std::equal(
        method.parameters.begin(), method.parameters.end(), node.operands.begin() + 1, node.operands.end(),
        [](const Variable* mine, const Expr* given) { return given->variable == mine && !mine->isAssigned; });
    return {callText("call-next-method", areSame ? Texts{} : values(node.operands))};
  }
  Code send(const Expr& node) override {
    if (node[0].kind == E::Super) return nextMethod(node);
    if (node.fields.empty() || !node.candidates.empty())
      return {callText(memberName(node.text), values(node.operands))};
    const std::string callee = "funcall " + slot(node);
    return {callText(callee, values(argumentsOf(node)))};
  }
  Code call(const Expr& node) override {
    const Variable* named = node[0].kind == E::Variable ? node[0].variable : nullptr;
    if (named != nullptr && (isFunction(*named) || named->role == Role::Undefined))
      return {callText(nameOf(*named), values(argumentsOf(node)))};
    const bool isNamedClass = named != nullptr && named->names(Role::Class);
    Texts all{isNamedClass ? "'" + nameOf(*named) : value(node[0]).text};
    if (constructs(node)) all[0] = callText("make-instance", all);
    for (const Expr* argument : argumentsOf(node)) all.push_back(value(*argument).text);
    if (!constructs(node)) return {callText("funcall", all)};
    return {all.size() == 1 && node.targets.empty() ? all[0] : callText("init", all)};
  }
  Code list(const Expr& node) override { return {callText(helper("items"), values(node.operands))}; }
  Code lambda(const Function& inner) override {
    const std::string text = body(inner);
    const std::string head = "lambda " + parameters(inner, false);
    if (leftEarly_.contains(&inner)) return {form(head, form("block " + blockName(inner), text))};
    return {isOneLine(text) ? callText(head, {text}) : form(head, text)};
  }
  std::string temporary(const std::string& /*name*/, const Operand& source) override {
    lacks(source.expr->line, "such assignment to a computed place",
          "Put the place's parts in variables first.");
  }

  // Functions

  std::string blockName(const Function& inner) {
    return inner.name.empty() || (inner.variable != nullptr && !isFunction(*inner.variable))
               ? "this-function"
               : memberName(inner.name);
  }
  /// A `return` that ends the function is just its value.
  void markLast(const Statements& part) {
    const Statements code = codeIn(part);
    if (code.empty() || code.back()->kind == S::Loop || code.back()->kind == S::ForIn) return;
    last_.insert(code.back());
    markLast(code.back()->body);
    markLast(code.back()->otherwise);
  }
  std::string body(const Function& inner) {
    const Inside inside(*this, inner);
    const bool needsNil = inner.result.root().isUsed && !terminates(inner.body);
    if (!needsNil && !inner.isInit) markLast(inner.body);
    return lines({statements(inner.body), inner.isInit ? "this" : needsNil ? "nil" : ""});
  }
  std::string specialized(const Variable& parameter, const Class* home) {
    const std::string name = nameOf(parameter);
    if (home != nullptr) return fmt::format("({} {})", name, nameOf(*home->variable));
    const Expr* type = parameter.annotation;
    if (type == nullptr || type->text == "Any") return name;
    if (type->kind != E::TypeName) return fmt::format("({} {})", name, nameOf(*type->variable));
    // A string is a vector too.
    const auto isStringThere = [&](const Variable& other) {
      return other.annotation != nullptr && other.annotation->text == "String" &&
             other.owner->name == parameter.owner->name;
    };
    const bool catchesStrings =
        type->text == "List" && typeIn(&parameter.slot).may(kString) &&
        std::none_of(program.variables.begin(), program.variables.end(), isStringThere);
    const auto specializer = tryPhrase("class:" + type->text, {});
    if (!specializer || catchesStrings)
      lacks(type->line, fmt::format("class for just '{}'", type->text), "Leave the annotation out.");
    return fmt::format("({} {})", name, specializer->text);
  }
  std::string parameters(const Function& inner, bool specializes) {
    Texts all;
    if (inner.self != nullptr) all.push_back(specializes ? specialized(*inner.self, inner.home) : "this");
    for (const Variable* each : inner.parameters)
      all.push_back(specializes ? specialized(*each, nullptr) : nameOf(*each));
    if (inner.has(Modifier::Right) || inner.has(Modifier::Set)) std::reverse(all.begin(), all.end());
    return "(" + joined(all, " ") + ")";
  }
  std::string method(const Function& inner) {
    const std::string name =
        inner.has(Modifier::Set) ? "(setf " + memberName(inner.name) + ")" : memberName(inner.name);
    const std::string head =
        joined({"defmethod", name, inner.qualifier.empty() ? "" : ":" + inner.qualifier}, " ");
    if (!inner.isInit || !initsDiffer_) return form(head + " " + parameters(inner, true), body(inner));
    if (memberNamed(*inner.home, "init")->function != &inner)
      lacks(inner.line, "methods of one name with different numbers of parameters",
            "Keep one 'init' in this class.");
    return form(
        fmt::format("{} ({} &rest init-arguments)", head, specialized(*inner.self, inner.home)),
        form(fmt::format("destructuring-bind ({}) init-arguments", joined(parameterNames(inner), " ")),
             body(inner)));
  }
  [[nodiscard]] bool isMethod(const Stmt& stmt) const {
    return isFunction(*stmt.variable) && generics_.contains(stmt.text);
  }
  std::string function(const Stmt& stmt) override {
    const Function& inner = *stmt.function;
    if (isMethod(stmt)) return method(inner);
    if (!isFunction(*stmt.variable)) return declare(stmt);
    return form(
        joined({stmt.variable->isTopLevel ? "defun" : "", nameOf(*stmt.variable), parameters(inner, false)},
               " "),
        body(inner));
  }

  // Statements

  std::string statements(const Statements& part) override {
    const auto binds = [this](const Stmt* each) {
      return (each->kind == S::Var || (each->kind == S::Fun && !isMethod(*each))) &&
             !each->variable->isTopLevel;
    };
    const auto first = std::find_if(part.begin(), part.end(), binds);
    const std::string before = Writer::statements({part.begin(), first});
    if (first == part.end()) return before;
    const auto isLabel = [](const Stmt* each) { return isFunction(*each->variable); };
    const auto rest = isLabel(*first) ? first + 1 : std::find_if(first, part.end(), [&](const Stmt* each) {
      return !binds(each) || isLabel(each);
    });
    const std::string head = isLabel(*first) ? "labels (" : rest == first + 1 ? "let (" : "let* (";
    const std::string bindings =
        indented(Writer::statements({first, rest}), head.size() + 1).substr(head.size() + 1);
    return lines({before, form(closedWith(head + bindings, ")"), statements({rest, part.end()}))});
  }
  std::string declare(const Stmt& stmt) override {
    const std::string text = stmt.function != nullptr ? lambda(*stmt.function).text
                             : stmt.value != nullptr  ? value(*stmt.value).text
                                                      : "nil";
    return callText((stmt.variable->isTopLevel ? "defparameter " : "") + nameOf(*stmt.variable), {text});
  }
  std::string returns(const Stmt& stmt) override {
    const std::string result = current->isInit         ? "this"
                               : stmt.value != nullptr ? value(*stmt.value).text
                                                       : "nil";
    if (last_.contains(&stmt)) return result;
    leftEarly_.insert(current);
    return callText("return-from " + blockName(*current), {result});
  }
  std::string block(const Stmt& stmt) override { return form("progn", statements(stmt.body)); }
  std::string branch(const Stmt& stmt) override {
    if (stmt.otherwise.empty()) {
      const std::string head = "when " + condition(*stmt.value, false).text;
      return form(head, statements(stmt.body));
    }
    Texts parts;
    const std::vector<const Stmt*> all = clausesOf(stmt);
    for (const Stmt* clause : all) {
      const std::string head = condition(*clause->value, false).text;
      parts.push_back(form(head, statements(clause->body)));
    }
    if (!all.back()->otherwise.empty()) parts.push_back(form("t", statements(all.back()->otherwise)));
    return form("cond", lines(parts));
  }
  std::string turns(const std::string& head, const Stmt& stmt) {
    const std::string text = statements(stmt.body);
    const std::string all =
        lines({jumps(stmt.body, S::Continue) ? form("block this-turn", text) : text, increment()});
    // After `do`, a bare name would be read as a word of `loop`.
    const bool isBare =
        !hasCode(all) || std::any_of(stmt.body.begin(), stmt.body.end(), [](const Stmt* each) {
          return each->kind == S::Evaluate && each->value->kind <= E::Variable;
        });
    return form("loop " + head + " do", isBare ? form("progn", all) : all);
  }
  std::string loop(const Stmt& stmt) override {
    const std::string start = stmt.start != nullptr ? statement(*stmt.start) : "";
    const std::string text = turns("while " + loopCondition(stmt).text, stmt);
    return stmt.start != nullptr && stmt.start->kind == S::Var ? form(closedWith("let (" + start, ")"), text)
                                                               : lines({start, text});
  }
  std::string forIn(const Stmt& stmt) override {
    return turns(fmt::format("for {} across {}", nameOf(*stmt.variable), sequence(stmt).text), stmt);
  }
  std::string jump(const Stmt& stmt) override {
    return stmt.kind == S::Break ? "(return)" : "(return-from this-turn)";
  }

  std::string slotOptions(const std::string& name, const std::string& options) {
    const std::string all =
        joined({options, accessors_.contains(name) ? ":accessor " + memberName(name) : ""}, " ");
    return all.empty() ? memberName(name) : callText(memberName(name), {all});
  }
  std::string declareClass(const Stmt& stmt) override {
    const Class& owner = *stmt.declared;
    refuseModifiers(owner, {Modifier::Static}, false);
    if (current != &program.script() || stmt.variable->isAssigned ||
        owner.parents.size() != owner.parentNames.size())
      lacks(stmt.line, "classes that are local or held in variables",
            "Declare it once at top level, with classes as its parents.");
    Texts parents;
    Texts slots;
    for (const Class* parent : owner.parents) parents.push_back(nameOf(*parent->variable));
    for (const std::string& name : newFields(owner)) slots.push_back(slotOptions(name, ""));
    for (const Member* each : owner.members) {
      if (each->isMethod) continue;
      if (each->value != nullptr && mentions(*each->value, isThis))
        lacks(each->line, "'this' in an :initform", "Assign the field in 'init'.");
      slots.push_back(slotOptions(
          each->name, ":initform " + (each->value != nullptr ? value(*each->value).text : "nil")));
    }
    return lines(
        {fmt::format("(defclass {} ({}) ({}))", nameOf(*stmt.variable), joined(parents, " "),
                     joined(slots, " ")),
         members(owner, [this](const Member& each) { return each.isMethod ? method(*each.function) : ""; })});
  }

  std::set<std::string> generics_;
  std::set<std::string> accessors_;
  std::map<std::string, std::string> operators_;
  std::set<const Stmt*> last_;
  std::set<const Function*> leftEarly_;
  bool initsDiffer_ = false;
};

}  // namespace

std::string writeLisp(const Program& program, const std::string& /*unit*/) {
  return LispWriter(program).write();
}

}  // namespace paralox::lab::translation
