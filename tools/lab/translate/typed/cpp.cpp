// C++17. Objects are held by pointer and never freed. The program stands in a namespace, so that its names
// hide those of the C library.

#include <algorithm>
#include <cctype>

#include "paralox/tools/lab/translate/typed/cpp_phrases.hpp"
#include "paralox/tools/lab/translate/typed/typed_writer.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"

namespace paralox::lab::translation {
namespace {

class CppWriter final : public TypedWriter {
 public:
  CppWriter(const Program& source, std::string unit) : TypedWriter(source, kCpp), unit_(std::move(unit)) {
    for (const Expr& each : program.expressions) {
      needsTypeInfo_ |= isBuiltin(each, "isa");
      if (each.kind != E::Builtin) continue;
      for (const Expr* given : each.operands) {
        if (hasWord("attempt map filter sort", each.text) && given->function != nullptr)
          borrowed_.insert(given->function);
      }
    }
  }

 private:
  [[nodiscard]] std::string space() const { return unit_.empty() ? "lox" : unit_; }
  std::string file() override {
    const Sections parts = sections();
    const std::string declared = declarations();
    const std::string body = paragraphs({declared, parts.globals, parts.classes, lines(later_),
                                         parts.functions, braced("void main()", parts.main)});
    const std::string code = paragraphs({helpers(), body});
    std::set<std::string> headers{"#include <iostream>", "#include <string>"};
    for (const auto& [word, header] : kCppHeaders) {
      if (hasWord(code, word)) headers.insert(fmt::format("#include <{}>", header));
    }
    const std::string entry = "int main() {\n  std::cout << std::unitbuf;\n  lox::main();\n}";
    return paragraphs({parts.heading, lines({headers.begin(), headers.end()}), "namespace " + space() + " {",
                       code.find("\"s") != std::string::npos ? "using namespace std::string_literals;" : "",
                       code, "}  // namespace " + space(), unit_.empty() ? entry : ""});
  }
  /// C++ knows a name only below its declaration.
  std::string declarations() {
    Texts functions;
    for (const Function& each : program.functions) {
      const Variable* name = each.variable;
      if (name != nullptr && isDirect(*name) &&
          (name->isUsedEarly || name->functions.size() > 1 || usedInClasses_.contains(name)))
        functions.push_back(fmt::format("{} {}({});", resultOf(each), nameOf(*name), parameters(each)));
    }
    Texts classes;
    for (const Class& each : program.classes) {
      const std::string pointer = nameOf(*each.variable) + "*";
      const bool isNeeded =
          namedEarly_.contains(&each) || lines(functions).find(pointer) != std::string::npos;
      if (isNeeded) classes.push_back("struct " + nameOf(*each.variable) + ";");
    }
    return lines({lines(classes), lines(functions)});
  }

  // Names and types

  [[nodiscard]] bool isSpecial(const std::string& name) const override {
    // The standard library's own names, and its families of macros.
    if (name.starts_with("__") || (name.size() > 1 && name[0] == '_' && std::isupper(name[1]) != 0))
      return true;
    const bool isCapitals = name.size() > 2 && std::none_of(name.begin(), name.end(),
                                                            [](char c) { return std::islower(c) != 0; });
    return isCapitals && (name[0] == 'E' || name.ends_with("_MAX") || name.ends_with("_MIN") ||
                          name.starts_with("M_") || name.starts_with("FP_"));
  }
  std::string typeName(const Type& type, std::uint32_t line) override {
    const Class* named = type.is(kObject) ? commonAncestor(type.instances) : nullptr;
    if (named != nullptr && !begun_.contains(named)) namedEarly_.insert(named);
    return TypedWriter::typeName(type, line);
  }
  std::string functionType(const Texts& parameters, const std::string& result,
                           std::uint32_t /*line*/) override {
    return fmt::format("std::function<{}({})>", result.empty() ? "void" : result, joined(parameters));
  }
  Code cast(const Code& code, const std::string& type) override {
    return {type.ends_with('*') ? fmt::format("static_cast<{}>({})", type, code.text)
                                : callText(type, {code.text})};
  }
  [[nodiscard]] bool overrides(const Function& method, const Class& seen) const override {
    const std::vector<Function*> inherited = methodsNamed(seen, method.name);
    return std::all_of(inherited.begin(), inherited.end(),
                       [&](const Function* each) { return sameSignature(method, *each); }) &&
           std::any_of(inherited.begin(), inherited.end(),
                       [](const Function* each) { return each->has(Modifier::Virtual); });
  }
  std::string global(const Variable& name) override {
    if (methodAround(current) == nullptr) return nameOf(name);
    usedInClasses_.insert(&name);
    return (names.isMember(name.name) ? space() + "::" : "") + nameOf(name);
  }

  // Expressions

  Code value(const Expr& expr) override {
    const bool isOrdered = expr.kind == E::Call || expr.kind == E::Send;
    if (isOrdered || expr.kind == E::Binary || expr.kind == E::Builtin)
      checkOrder(isOrdered ? argumentsOf(expr) : expr.operands);
    return TypedWriter::value(expr);
  }
  void checkOrder(Operands all) const {
    Effects before = 0;
    for (const Expr* each : all) {
      const auto disturbs = [](Effects a, Effects b) {
        return (a & kWrites) != 0 && (b & (kReads | kWrites)) != 0;
      };
      if ((before & each->effects & kPrints) != 0 || disturbs(before, each->effects) ||
          disturbs(each->effects, before))
        lacks(each->line, "fixed order for operands, and here it may matter",
              "Put one of them in a variable first.");
      before |= each->effects;
    }
  }
  Code quoted(const std::string& text) override { return {Writer::quoted(text).text, Level::Postfix, true}; }
  Code variable(const Expr& name) override {
    const bool isOperand = isThis(name) && name.variable->owner->has(Modifier::Right);
    return isOperand ? Code{"&self", Level::Unary} : TypedWriter::variable(name);
  }
  Code call(const Expr& node) override { return asOperand(TypedWriter::call(node)); }
  Code list(const Expr& node) override { return asOperand(TypedWriter::list(node)); }
  Code builtin(const Expr& node) override {
    if (node.text != "Map") return asOperand(TypedWriter::builtin(node));
    const std::string pointer = typeName(node.type, node.line);
    return asOperand({"new " + pointer.substr(0, pointer.size() - 1) + "()"});
  }
  /// Unlike Java's, a `new` can't be followed by a member.
  static Code asOperand(Code code) {
    if (code.text.starts_with("new ")) code.level = Level::Unary;
    return code;
  }
  static const Class* parentWith(const Class& owner, const std::string& name) {
    for (const Class* parent : owner.parents) {
      for (const Class* ancestor : parent->lineage) {
        if (memberNamed(*ancestor, name) != nullptr) return parent;
      }
    }
    return owner.parents.front();
  }
  std::string superOf(const Expr& node) override {
    return nameOf(*parentWith(*methodAround(current)->home, node.text)->variable) + "::";
  }
  Code methodValue(const Expr& node) override {
    if (!calledAtOnce_.contains(&node))
      lacks(node.line, "method that is bound to its receiver", "Wrap the call in a function.");
    return {member(node)};
  }
  Code operatorCall(const Expr& node, const OperandList& both) override {
    const bool isRight = node.targets.front()->has(Modifier::Right);
    const auto side = [&](const Operand& from, bool isReceiver) -> Operand {
      return {isReceiver ? Code{"*" + from.code.at(Level::Unary), Level::Unary} : exact(from), {kObject}};
    };
    return Writer::binary(node, {side(both[0], !isRight), side(both[1], isRight)}, false);
  }
  Code index(const Expr& node) override {
    if (node[0].type.is(kObject)) checkReceiver(node, node[0], "[]");
    return Writer::index(node);
  }
  /// It is only ever called while the locals around it live.
  [[nodiscard]] bool isBorrowed(const Function& inner) const {
    if (inner.variable == nullptr) return borrowed_.contains(&inner);
    return !inner.variable->isUsedAsValue && !inner.variable->isAssigned &&
           std::all_of(program.functions.begin(), program.functions.end(), [&](const Function& user) {
             return &user == &inner || !holds(user.captures, inner.variable) || isBorrowed(user);
           });
  }
  Code lambda(const Function& inner) override {
    const std::vector<const Variable*> used = localsUsedBy(inner);
    const bool shares = isBorrowed(inner);
    for (const Variable* each : used) {
      if (!shares && (each->isAssigned || each->isUsedEarly || each == inner.variable))
        lacks(inner.line,
              fmt::format("closure that can outlive the local '{}' and still share it", each->name),
              "Keep it in a field of an object.");
    }
    const std::string head = fmt::format("[{}]({})",
                                         used.empty() ? ""
                                         : shares     ? "&"
                                                      : "=",
                                         parameters(inner));
    return {compact(head + (isVoid(inner) ? "" : " -> " + resultOf(inner)), body(inner))};
  }

  // Classes

  /// It uses a class that is not complete where the member stands, so it is defined after all the classes.
  [[nodiscard]] bool looksAhead(const Member& each) const {
    const Class* own = each.isMethod || !each.has(Modifier::Static) ? nullptr : each.function->home;
    const auto isAhead = [&](const Class* other) {
      return other != nullptr && (!begun_.contains(other) || other == own);
    };
    return mentions(each, [&](const Expr& use) {
      return isAhead(commonAncestor(use.type.instances)) || isAhead(commonAncestor(use.type.classes));
    });
  }
  std::string field(const Member& each, const std::string& scope) {
    const std::string head = fieldHead(fieldOf(each));
    const std::string start = each.value != nullptr ? fieldValue(each) : "{}";
    if (!looksAhead(each)) return (each.has(Modifier::Static) ? "static inline " : "") + head + start + ";";
    if (!each.has(Modifier::Static))
      lacks(each.line, "initializer that uses a class below it", "Move that class up.");
    later_.push_back(std::string(head).insert(head.rfind(' ') + 1, scope) + start + ";");
    return "static " + head + ";";
  }
  std::string declaration(const Member& each) {
    const Function& method = *each.function;
    const std::string owner = nameOf(*method.home->variable);
    if (!each.isMethod) return field(each, owner + "::");
    if (each.name == "[]=")
      lacks(each.line, "method for assignment to an index", "Give the method a name, and call it.");
    const bool isFriend = each.has(Modifier::Right);
    const std::string name =
        method.isInit ? owner : (isWordCharacter(each.name[0]) ? "" : "operator") + memberName(each.name);
    const std::string result = method.isInit ? "" : resultOf(method);
    const std::string head = callText(name, {parameters(method), isFriend ? owner + "& self" : ""});
    const std::optional<Texts> passed = method.isInit ? superArguments(method) : std::nullopt;
    if (passed) checkOrder(argumentsOf(*leadingSuperInit(method)->value));
    const std::string bases =
        passed ? callText(" : " + nameOf(*parentWith(*method.home, "init")->variable), *passed) : "";
    const std::string text = body(method, method.isInit ? leadingSuperInit(method) : nullptr);
    const std::string inside = joined({isFriend ? "friend" : "", each.has(Modifier::Static) ? "static" : "",
                                       each.has(Modifier::Virtual) ? "virtual" : "", result, head,
                                       each.has(Modifier::Override) ? "override" : ""},
                                      " ");
    if (!looksAhead(each)) return compact(inside + bases, text);
    later_.push_back(compact(joined({result, (isFriend ? "" : owner + "::") + head + bases}, " "), text));
    return inside + ";";
  }
  std::string declareClass(const Stmt& stmt) override {
    const Class& owner = *stmt.declared;
    refuseModifiers(owner, {Modifier::Get, Modifier::Set}, false);
    checkClass(stmt);
    begun_.insert(&owner);
    const std::string name = nameOf(*stmt.variable);
    Texts parents;
    for (const Class* parent : owner.parents) parents.push_back(nameOf(*parent->variable));
    Texts parts{assignedFields(owner, "", "{}")};
    if (parents.empty() && (needsTypeInfo_ || facts.contains("object")))
      parts.push_back(fmt::format("virtual ~{}() = default;", name));
    if (!inheritedInits(owner).empty())
      parts.push_back(fmt::format("using {0}::{0};", nameOf(*parentWith(owner, "init")->variable)));
    bool isPrivate = false;
    parts.push_back(members(owner, [&](const Member& each) {
      const bool turns = std::exchange(isPrivate, each.has(Modifier::Private)) != each.has(Modifier::Private);
      return (!turns ? "" : isPrivate ? "private: " : "public: ") + declaration(each);
    }));
    return braced("struct " + joined({name, joined(parents)}, " : "), lines(parts)) + ";";
  }

  static std::set<const Expr*> calleesIn(const Program& source) {
    std::set<const Expr*> callees;
    for (const Expr& each : source.expressions) {
      if (each.kind == E::Call) callees.insert(&each[0]);
    }
    return callees;
  }

  std::string unit_;
  Texts later_;
  std::set<const Class*> begun_;
  std::set<const Class*> namedEarly_;
  std::set<const Variable*> usedInClasses_;
  std::set<const Function*> borrowed_;
  std::set<const Expr*> calledAtOnce_ = calleesIn(program);
  bool needsTypeInfo_ = false;
};

}  // namespace

std::string writeCpp(const Program& program, const std::string& unit) {
  return CppWriter(program, unit).write();
}

}  // namespace paralox::lab::translation
