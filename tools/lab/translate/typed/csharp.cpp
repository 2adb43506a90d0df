#include <algorithm>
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
    checkUnit(unit_);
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
    // A parent's operator that one operand hides may still come in through the other. Mono gets that wrong.
    for (const Function* target : node.targets) {
      for (const Function* each : node.candidates) {
        const Type& other = node[each->has(Modifier::Right) ? 0 : 1].type;
        if (each->home == target->home || !descends(*each->home, target->home) ||
            !fits(other, each->parameters.front()->annotation))
          continue;
        refuse(
            node.line,
            fmt::format(
                "Both {} and its ancestor {} have a '{}' for this, and C# compilers differ on which to take.",
                each->home->name, target->home->name, node.text),
            "Leave out one of them.");
      }
    }
    for (const Member& each : program.members) {
      if (partnerOf(each.name) != node.text || !lacksPartner(each)) continue;
      const bool isRight = each.has(Modifier::Right);
      const Class* seen = commonAncestor(node[isRight ? 1 : 0].type.instances);
      if (seen != nullptr && descends(*seen, each.function->home) &&
          fits(node[isRight ? 0 : 1].type, each.function->parameters.front()->annotation))
        lacks(each.line, fmt::format("'{}' without a '{}' for the same operands", each.name, node.text),
              "Declare both.");
    }
    return phrase(node.text, {{exact(both[0]), {kObject}}, {exact(both[1])}}, node.line);
  }
  Code lambda(const Function& inner) override { return arrowLambda(inner, "=>"); }
  std::string forIn(const Stmt& stmt) override {
    const Variable& name = *stmt.variable;
    if (!name.isAssigned) return TypedWriter::forIn(stmt);
    // The variable of a `foreach` can't be assigned.
    const std::string item = names.fresh("item");
    const Code head = phrase("foreach", {{{typeOf(name)}}, {{item}}, {sequence(stmt)}}, stmt.line);
    return braced(head.text, lines({fmt::format("{} {} = {};", typeOf(name), nameOf(name), item),
                                    statements(stmt.body)}));
  }
  /// Before C# 9 an override could not narrow its result. So it keeps that of the virtual method, and a call
  /// casts it.
  static const Function& virtualOf(const Function& method) {
    const Type own = typeIn(&method.result);
    if (!method.has(Modifier::Override) || !own.is(kObject)) return method;
    for (const Function* each : methodsNamed(*method.home, method.name)) {
      if (each->has(Modifier::Override) || each->has(Modifier::Private) || !sameSignature(*each, method))
        continue;
      const Type result = typeIn(&each->result);
      return isUntyped(result) || holds(result.instances, commonAncestor(own.instances)) ? *each : method;
    }
    return method;
  }
  /// Since C# 7.3 a call passes over the static methods if it is on an instance, and the other way round.
  /// With the parameter's own type for an argument, an older compiler chooses the same.
  Code amongOverloads(const Expr& call, const Operand& given, const Type& wanted, Kinds /*rivals*/) override {
    const bool isMixed =
        std::any_of(call.candidates.begin(), call.candidates.end(), [&](const Function* each) {
          return each->has(Modifier::Static) != call.targets.front()->has(Modifier::Static);
        });
    const std::string type = typeName(wanted, call.line);
    const bool isExact = given.expr->kind != E::Nil && typeName(given.type, call.line) == type;
    return isMixed && !isExact ? cast(given.code, type) : given.code;
  }
  Code send(const Expr& node) override {
    Code code = TypedWriter::send(node);
    if (node.isDiscarded || node.targets.empty() || node.targets.front()->home == nullptr) return code;
    const Function& target = *node.targets.front();
    return &virtualOf(target) == &target || resultOf(target) == resultOf(virtualOf(target))
               ? code
               : cast(code, resultOf(target));
  }

  // Classes

  static bool hidesMember(const Member& each) {
    const Function& own = *each.function;
    if (own.isInit || each.has(Modifier::Override) || !isWordCharacter(each.name[0])) return false;
    return std::any_of(own.home->lineage.begin() + 1, own.home->lineage.end(), [&](const Class* ancestor) {
      const auto found = ancestor->membersByName.find(each.name);
      return found != ancestor->membersByName.end() &&
             std::any_of(found->second.begin(), found->second.end(), [&](const Member* other) {
               const bool areMethods =
                   each.isMethod && other->isMethod && !own.isAccessor() && !other->function->isAccessor();
               return !other->has(Modifier::Private) && (!areMethods || sameSignature(own, *other->function));
             });
    });
  }
  static std::string modifiersOf(const Member& each) {
    return joined({each.has(Modifier::Private) ? "private" : "public", hidesMember(each) ? "new" : "",
                   each.has(Modifier::Static) ? "static" : "",
                   !each.isMethod || each.function->isInit ? ""
                   : each.has(Modifier::Override)          ? "override"
                   : each.has(Modifier::Virtual)           ? "virtual"
                                                           : ""},
                  " ");
  }
  /// A property or an indexer, where the first of its two halves stands.
  std::string property(const Member& each) {
    const Class& owner = *each.function->home;
    const bool isIndexer = each.name[0] == '[';
    const auto keyOf = [&](const Member* half) {
      const Expr* key = isIndexer ? half->function->parameters.front()->annotation : nullptr;
      return key != nullptr ? key->text : "Any";
    };
    const auto half = [&](const char* sign, Modifier which) -> const Member* {
      const auto found = std::find_if(owner.members.begin(), owner.members.end(), [&](const Member* other) {
        return isIndexer ? other->name == sign && keyOf(other) == keyOf(&each)
                         : other->name == each.name && other->has(which);
      });
      return found != owner.members.end() ? *found : nullptr;
    };
    const Member* reader = half("[]", Modifier::Get);
    const Member* writer = half("[]=", Modifier::Set);
    if (&each != reader && &each != writer)
      lacks(each.line, "plain counterpart of this second accessor", "Keep one.");
    if (&each != (reader != nullptr ? reader : writer)) return {};
    const Function* getter = reader != nullptr ? reader->function : nullptr;
    const Function* setter = writer != nullptr ? writer->function : nullptr;
    for (const Modifier modifier : {Modifier::Static, Modifier::Virtual, Modifier::Override}) {
      if (setter != nullptr && setter->has(modifier) != each.has(modifier))
        lacks(setter->line, "setter with other modifiers than its getter, apart from 'private'",
              "Give both the same.");
    }
    const Member& open = each.has(Modifier::Private) && writer != nullptr ? *writer : each;
    const auto head = [&](const Function& accessor, const std::string& word) {
      return accessor.has(Modifier::Private) == open.has(Modifier::Private) ? word : "private " + word;
    };
    const std::string type = getter != nullptr ? typeName(typeIn(&getter->result), each.line)
                                               : typeOf(*each.function->parameters.back());
    const Variable* key = isIndexer ? each.function->parameters.front() : nullptr;
    Texts parts{getter != nullptr ? compact(head(*getter, "get"), body(*getter)) : ""};
    if (setter != nullptr) {
      if (!isVoid(*setter)) lacks(setter->line, "setter that gives a value", "Leave out its 'return'.");
      const auto copy = [&](const Variable& to, const std::string& from) {
        return nameOf(to) == from ? "" : fmt::format("var {} = {};", nameOf(to), from);
      };
      parts.push_back(compact(head(*setter, "set"),
                              lines({key != nullptr ? copy(*setter->parameters.front(), nameOf(*key)) : "",
                                     copy(*setter->parameters.back(), "value"), body(*setter)})));
    }
    const std::string name =
        key != nullptr ? fmt::format("this[{} {}]", typeOf(*key), nameOf(*key)) : memberName(each.name);
    return compact(joined({modifiersOf(open), type, name}, " "), lines(parts));
  }
  /// C# wants comparisons in pairs. Empty for any other name.
  static std::string partnerOf(const std::string& sign) {
    return sign[0] == '<' ? ">" + sign.substr(1) : sign[0] == '>' ? "<" + sign.substr(1) : "";
  }
  bool lacksPartner(const Member& each) {
    const auto operandsOf = [&](const Function& method) {
      Texts types{nameOf(*method.home->variable), typeOf(*method.parameters.front())};
      if (method.has(Modifier::Right)) std::swap(types[0], types[1]);
      return types;
    };
    const std::vector<Member*>& all = each.function->home->members;
    return !partnerOf(each.name).empty() && std::none_of(all.begin(), all.end(), [&](const Member* other) {
      return other->name == partnerOf(each.name) &&
             operandsOf(*other->function) == operandsOf(*each.function);
    });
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
    return lacksPartner(each)
               ? lines({text, compact(head(partnerOf(each.name)), "throw new NotSupportedException();")})
               : text;
  }
  std::string constructor(const std::string& head, const Function& init, const std::optional<Texts>& passed,
                          const std::string& text, bool isChained = false) {
    return compact(callText(head, {parameters(init)}) +
                       (passed ? callText(isChained ? " : this" : " : base", *passed) : ""),
                   text);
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
    if (!method.isInit) {
      const std::string head = callText(memberName(each.name), {parameters(method)});
      return compact(joined({modifiersOf(each), resultOf(virtualOf(method)), head}, " "), body(method));
    }
    const std::optional<Texts> passed = initArguments(method);
    return constructor(modifiersOf(each) + " " + nameOf(*method.home->variable), method, passed,
                       body(method, leadingInit(method)), chains(method));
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
