#include <boost/algorithm/string/replace.hpp>

#include "paralox/tools/lab/translate/typed/csharp_phrases.hpp"
#include "paralox/tools/lab/translate/typed/typed_writer.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"

namespace paralox::lab::translation {
namespace {

class CSharpWriter final : public TypedWriter {
 public:
  CSharpWriter(const Program& source, std::string unit)
      : TypedWriter(source, kCSharp), unit_(std::move(unit)) {}

 private:
  std::string file() override {
    const Sections parts = sections();
    const std::string main = braced("public static void Main()", parts.main);
    const std::string used = helpers();
    const std::string code = paragraphs(
        {parts.classes, braced("static class Program", paragraphs({parts.globals, parts.functions, main})),
         used.empty() ? "" : braced("static class Lox", used)});
    const bool hasCollections =
        hasWord(code, "List") || hasWord(code, "Dictionary") || hasWord(code, "Enumerable");
    return paragraphs({parts.heading,
                       lines({"using System;",
                              hasCollections ? "using System.Collections.Generic;\nusing System.Linq;" : ""}),
                       unit_.empty() ? code : braced("namespace " + unit_, code)});
  }

  std::string functionType(const Texts& parameters, const std::string& result,
                           std::uint32_t /*line*/) override {
    const std::string all = joined({joined(parameters), result});
    return all.empty() ? "Action" : fmt::format("{}<{}>", result.empty() ? "Action" : "Func", all);
  }
  [[nodiscard]] bool overrides(const Function& method, const Class& /*seen*/) const override {
    return method.has(Modifier::Override);
  }

  // Expressions

  /// An operator is static, so its receiver is a parameter.
  static bool isOperator(const Function& method) {
    return !isWordCharacter(method.name[0]) && method.name[0] != '[';
  }
  std::string nameOf(const Variable& name) override {
    const bool isOperand = name.role == Role::This && name.owner->home != nullptr && isOperator(*name.owner);
    return isOperand ? "self" : TypedWriter::nameOf(name);
  }
  std::string global(const Variable& name) override {
    return (methodAround(current) != nullptr ? "Program." : "") + nameOf(name);
  }
  std::string superOf(const Expr& node) override {
    if (isOperator(*methodAround(current)))
      lacks(node.line, "'base' in an operator", "Move that work to a method.");
    return "base.";
  }
  Code quoted(const std::string& text) override {
    Code code = Writer::quoted(text);
    // C# ends a line at these too.
    for (const auto& [raw, escape] :
         {std::pair{"\xc2\x85", "\\u0085"}, {"\xe2\x80\xa8", "\\u2028"}, {"\xe2\x80\xa9", "\\u2029"}})
      boost::algorithm::replace_all(code.text, raw, escape);
    return code;
  }
  Code methodValue(const Expr& node) override { return {member(node)}; }
  Code operatorCall(const Expr& node, const OperandList& both) override {
    return phrase(node.text, {{exact(both[0]), {kObject}}, {exact(both[1])}}, node.line);
  }
  Code lambda(const Function& inner) override { return arrowLambda(inner, "=>"); }
  std::string forIn(const Stmt& stmt) override {
    if (stmt.variable->isAssigned)
      lacks(stmt.line, "'foreach' whose variable is assigned", "Copy it to another variable.");
    return TypedWriter::forIn(stmt);
  }

  // Classes

  static std::string modifiersOf(const Member& each) {
    return joined(
        {each.has(Modifier::Private) ? "private" : "public", each.has(Modifier::Static) ? "static" : "",
         each.has(Modifier::Override)  ? "override"
         : each.has(Modifier::Virtual) ? "virtual"
                                       : ""},
        " ");
  }
  /// A property or an indexer, where the first of its two halves stands.
  std::string property(const Member& each) {
    const Class& owner = *each.function->home;
    const bool isIndexer = each.name[0] == '[';
    const auto half = [&](const char* sign, Modifier which) -> const Function* {
      if (!isIndexer) return accessorNamed(owner, each.name, which);
      return memberNamed(owner, sign) != nullptr ? memberNamed(owner, sign)->function : nullptr;
    };
    const Function* getter = half("[]", Modifier::Get);
    const Function* setter = half("[]=", Modifier::Set);
    if (each.function != getter && each.function != setter)
      lacks(each.line, "plain counterpart of this second accessor", "Keep one.");
    if (each.function != (getter != nullptr ? getter : setter)) return {};
    const std::string type =
        getter != nullptr ? typeName(typeIn(&getter->result), each.line) : typeOf(*setter->parameters.back());
    const Variable* key = isIndexer ? each.function->parameters.front() : nullptr;
    Texts parts{getter != nullptr ? compact("get", body(*getter)) : ""};
    if (setter != nullptr) {
      if (!isVoid(*setter)) lacks(setter->line, "setter that gives a value", "Leave out its 'return'.");
      const auto copy = [&](const Variable& to, const std::string& from) {
        return nameOf(to) == from ? "" : fmt::format("var {} = {};", nameOf(to), from);
      };
      parts.push_back(
          compact("set", lines({key != nullptr ? copy(*setter->parameters.front(), nameOf(*key)) : "",
                                copy(*setter->parameters.back(), "value"), body(*setter)})));
    }
    const std::string name =
        key != nullptr ? fmt::format("this[{} {}]", typeOf(*key), nameOf(*key)) : memberName(each.name);
    return compact(joined({modifiersOf(each), type, name}, " "), lines(parts));
  }
  std::string operatorFor(const Member& each) {
    const Function& method = *each.function;
    if (each.has(Modifier::Virtual) || each.has(Modifier::Override) || each.has(Modifier::Private) ||
        isVoid(method))
      lacks(each.line, "operator that is virtual, private or without a result",
            "Give the method a name, and call it.");
    const std::string self = nameOf(*method.home->variable) + " self";
    const std::string both =
        each.has(Modifier::Right) ? joined({parameters(method), self}) : joined({self, parameters(method)});
    const auto head = [&](const std::string& sign) {
      return fmt::format("public static {} operator {}({})", resultOf(method), sign, both);
    };
    std::string text = compact(head(each.name), body(method));
    if (each.name[0] != '<' && each.name[0] != '>') return text;
    // C# wants these in pairs.
    const std::string partner = (each.name[0] == '<' ? ">" : "<") + each.name.substr(1);
    if (memberNamed(*method.home, partner) != nullptr) return text;
    return lines({text, compact(head(partner), "throw new NotSupportedException();")});
  }
  std::string constructor(const std::string& head, const Function& init, const std::optional<Texts>& passed,
                          const std::string& text) {
    return compact(callText(head, {parameters(init)}) + (passed ? callText(" : base", *passed) : ""), text);
  }
  std::string declaration(const Member& each) {
    const Function& method = *each.function;
    if (!each.isMethod) {
      if (each.value != nullptr && !each.has(Modifier::Static) && mentions(*each.value, isThis))
        lacks(each.line, "'this' in the initializer of a field", "Assign the field in 'init'.");
      return fmt::format("{} {}{};", modifiersOf(each), fieldHead(fieldOf(each)), fieldValue(each));
    }
    if (method.isAccessor() || each.name[0] == '[') return property(each);
    if (isOperator(method)) return operatorFor(each);
    if (!method.isInit) return define(modifiersOf(each), memberName(each.name), method);
    const std::optional<Texts> passed = superArguments(method);
    return constructor("public " + nameOf(*method.home->variable), method, passed,
                       body(method, leadingSuperInit(method)));
  }
  std::string declareClass(const Stmt& stmt) override {
    const Class& owner = *stmt.declared;
    if (owner.parentNames.size() > 1) lacks(stmt.line, "class with several parents", "Keep one parent.");
    checkClass(stmt);
    const std::string name = nameOf(*stmt.variable);
    Texts parts{assignedFields(owner, "public ", "")};
    for (const Function* init : inheritedInits(owner))
      parts.push_back(constructor("public " + name, *init, parameterNames(*init), ""));
    parts.push_back(members(owner, [this](const Member& each) { return declaration(each); }));
    return braced(
        "class " + name + (owner.parents.empty() ? "" : " : " + nameOf(*owner.parents[0]->variable)),
        lines(parts));
  }

  std::string unit_;
};

}  // namespace

std::string writeCSharp(const Program& program, const std::string& unit) {
  return CSharpWriter(program, unit).write();
}

}  // namespace paralox::lab::translation
