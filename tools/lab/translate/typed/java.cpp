#include <algorithm>

#include "paralox/tools/lab/translate/typed/java_phrases.hpp"
#include "paralox/tools/lab/translate/typed/typed_writer.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"

namespace paralox::lab::translation {
namespace {

class JavaWriter final : public TypedWriter {
 public:
  JavaWriter(const Program& source, std::string unit) : TypedWriter(source, kJava), unit_(std::move(unit)) {}

 private:
  std::string file() override {
    checkUnit(unit_);
    const Sections parts = sections();
    const std::string main = braced("public static void main(String[] args)", parts.main);
    const std::string used = helpers();
    const std::string code = paragraphs(
        {parts.classes, braced("public class Main", paragraphs({parts.globals, parts.functions, main})),
         used.empty() ? "" : braced("class Lox", used)});
    const auto importFor = [&](std::string_view words, const char* line) {
      const auto all = splitAt(words, ' ');
      return std::any_of(all.begin(), all.end(), [&](std::string_view word) { return hasWord(code, word); })
                 ? line
                 : "";
    };
    return paragraphs(
        {parts.heading, unit_.empty() ? "" : "package " + unit_ + ";",
         lines(
             {importFor("List ArrayList Map LinkedHashMap Objects Collections", "import java.util.*;"),
              importFor("Supplier Function BiFunction Consumer BiConsumer", "import java.util.function.*;")}),
         code});
  }

  // Types

  std::string argumentName(const Type& type, std::uint32_t line) override {
    Type boxed = type;
    boxed.kinds |= kNil;
    return typeName(boxed, line);
  }
  std::string functionType(const Texts& parameters, const std::string& result, std::uint32_t line) override {
    if (parameters.size() > 2)
      lacks(line, "standard type for a function with more than two parameters", "Pass an object.");
    if (parameters.empty()) return result.empty() ? "Runnable" : "Supplier<" + result + ">";
    return fmt::format("{}{}<{}>", parameters.size() == 2 ? "Bi" : "",
                       result.empty() ? "Consumer" : "Function", joined({joined(parameters), result}));
  }
  std::string invoker(const Function& callee) override {
    if (callee.parameters.empty()) return isVoid(callee) ? ".run" : ".get";
    return isVoid(callee) ? ".accept" : ".apply";
  }
  [[nodiscard]] bool overrides(const Function& method, const Class& seen) const override {
    const std::vector<Function*> inherited = methodsNamed(seen, method.name);
    return !method.has(Modifier::Static) &&
           std::any_of(inherited.begin(), inherited.end(), [&](const Function* each) {
             return sameSignature(method, *each) && !each->has(Modifier::Private);
           });
  }

  /// What comes out of a generic type is a `Double`, for which `==` and overloads go by the reference.
  static bool isBoxed(const Expr& expr) {
    if (!expr.type.is(kNumber) && !expr.type.is(kBool)) return false;
    const auto isLambda = [](const Function* each) {
      return each->home == nullptr && (each->variable == nullptr || !isDirect(*each->variable));
    };
    switch (expr.kind) {
      case E::Variable: return expr.variable->role == Role::Parameter && isLambda(expr.variable->owner);
      case E::Send:
      case E::Call:
        return expr.targets.empty() || !holds(expr.candidates, expr.targets.front()) ||
               isLambda(expr.targets.front());
      case E::Builtin: return hasWord("pop remove attempt", expr.text);
      default: return expr.kind == E::Index || expr.kind == E::Conditional;
    }
  }
  Code unboxed(const Code& code, const Type& type) {
    return type.may(kNil) ? code : cast(code, type.may(kBool) ? "boolean" : "double");
  }
  Code binary(const Expr& node, const OperandList& both, bool isNegated) override {
    if ((node.text != "==" && node.text != "!=") || !isBoxed(node[0]) || !isBoxed(node[1]))
      return TypedWriter::binary(node, both, isNegated);
    return TypedWriter::binary(node, {{unboxed(both[0].code, both[0].type), both[0].type, &node[0]}, both[1]},
                               isNegated);
  }
  Code argument(const Expr& given, const Type& wanted, bool isExact) override {
    const Code code = TypedWriter::argument(given, wanted, isExact);
    return isExact && isBoxed(given) && isOverloading_ && !isUntyped(wanted) ? unboxed(code, wanted) : code;
  }

  Code amongOverloads(const Expr& /*call*/, const Operand& given, const Type& wanted, Kinds rivals) override {
    if (!given.type.is(kNumber) && !given.type.is(kBool)) return given.code;
    const bool isBare = !isUntyped(wanted) && !wanted.may(kNil);
    // Java tries the overloads that need no box, and no box opened, before all others.
    const bool needsCast = isBare ? given.type.may(kNil) : rivals == 0 && !given.type.may(kNil);
    return needsCast ? cast(given.code, typeName(wanted, given.expr->line)) : given.code;
  }
  [[nodiscard]] bool keepsFieldsApart() const override { return true; }

  // Expressions

  /// A subclass does not inherit a private member, and an inferred type must not keep the code from it.
  std::string holderOf(const Expr& node) override {
    const std::string text = TypedWriter::holderOf(node);
    const Function* meant = memberAt(node);
    const bool isLost = meant != nullptr && meant->has(Modifier::Private) && !hasDeclaredType(node[0]) &&
                        commonAncestor(node[0].type.instances) != meant->home &&
                        methodAround(current) != nullptr && methodAround(current)->home == meant->home;
    return isLost ? cast({text}, nameOf(*meant->home->variable)).at(Level::Postfix) : text;
  }

  std::string global(const Variable& name) override {
    const Function* method = methodAround(current);
    return (method != nullptr ? "Main." : "") + nameOf(name);
  }
  Code variable(const Expr& name) override {
    const Code code = TypedWriter::variable(name);
    return isDirect(*name.variable) ? Code{"Main::" + nameOf(*name.variable), Level::Lowest} : code;
  }
  Code builtin(const Expr& node) override {
    // `instanceof` compiles only if the operand's type is related to the class.
    const Class* wanted = isBuiltin(node, "isa") ? classNamed(&node[1]) : nullptr;
    if (wanted != nullptr && node[0].kind == E::Variable && !isThis(node[0])) {
      const Type held = typeIn(&node[0].variable->slot);
      const Class* seen = held.is(kObject) ? commonAncestor(held.instances) : nullptr;
      if (seen != nullptr && (descends(*wanted, seen) || descends(*seen, wanted)))
        return {value(node[0]).text + " instanceof " + nameOf(*wanted->variable), Level::Comparison};
    }
    Code code = TypedWriter::builtin(node);
    // Left to infer the type, the compiler may find that several overloads around the call fit.
    if (node.text == "attempt")
      code.text.insert(dialect.helperPrefix.size(), "<" + argumentName(node.type, node.line) + ">");
    return code;
  }
  std::string superOf(const Expr& /*node*/) override { return "super."; }
  Code methodValue(const Expr& node) override {
    std::string text = member(node);
    return {text.replace(text.rfind('.'), 1, "::"), Level::Lowest};
  }
  Code lambda(const Function& inner) override {
    for (const Variable* used : localsUsedBy(inner)) {
      if (used == inner.variable || used->isUsedEarly)
        lacks(inner.line, "local function that calls itself", "Move it to the top level.");
      if (used->isAssigned)
        lacks(inner.line, fmt::format("lambda that uses a local which is assigned, as '{}' is", used->name),
              "Keep it in a field of an object.");
    }
    return arrowLambda(inner, "->");
  }

  // Classes

  std::string declaration(const Member& each) {
    const Function& method = *each.function;
    const std::string modifiers = joined(
        {each.has(Modifier::Private) ? "private" : "", each.has(Modifier::Static) ? "static" : ""}, " ");
    if (!each.isMethod) return joined({modifiers, fieldHead(fieldOf(each))}, " ") + fieldValue(each) + ";";
    if (!method.isInit) {
      const std::vector<Class*>& parents = method.home->parents;
      const bool isMarked =
          each.has(Modifier::Override) && !parents.empty() && overrides(method, *parents[0]);
      return lines({isMarked ? "@Override" : "", define(modifiers, memberName(each.name), method)});
    }
    const std::optional<Texts> passed = initArguments(method);
    return compact(joined({modifiers, callText(nameOf(*method.home->variable), {parameters(method)})}, " "),
                   lines({passed ? callText(chains(method) ? "this" : "super", *passed) + ";" : "",
                          body(method, leadingInit(method))}));
  }
  std::string declareClass(const Stmt& stmt) override {
    const Class& owner = *stmt.declared;
    if (owner.parentNames.size() > 1) lacks(stmt.line, "class with several parents", "Keep one parent.");
    refuseModifiers(owner, {Modifier::Get, Modifier::Set}, true);
    checkClass(stmt);
    const std::string name = nameOf(*stmt.variable);
    Texts parts{assignedFields(owner, "", "")};
    for (const Function* init : inheritedInits(owner))
      parts.push_back(compact(fmt::format("{}({})", name, parameters(*init)),
                              callText("super", parameterNames(*init)) + ";"));
    parts.push_back(members(owner, [this](const Member& each) { return declaration(each); }));
    return braced(
        "class " + name + (owner.parents.empty() ? "" : " extends " + nameOf(*owner.parents[0]->variable)),
        lines(parts));
  }

  std::string unit_;
  bool isOverloading_ = std::any_of(program.functions.begin(), program.functions.end(),
                                    [](const Function& each) { return each.isOverloaded; });
};

}  // namespace

std::string writeJava(const Program& program, const std::string& unit) {
  return JavaWriter(program, unit).write();
}

}  // namespace paralox::lab::translation
