#include <algorithm>
#include <cctype>

#include "paralox/tools/lab/translate/typed/cpp.hpp"
#include "paralox/tools/lab/translate/typed/cpp_phrases.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"

namespace paralox::lab::translation {

CppWriter::CppWriter(const Program& source, std::string unit, bool needsTypeInfo)
    : TypedWriter(source, kCpp), unit_(std::move(unit)), needsTypeInfo_(needsTypeInfo) {
  for (const Stmt& each : program.statements) {
    if (each.kind == S::Var && each.annotation != nullptr) annotated_.insert(each.value);
  }
  for (const Member& each : program.members) {
    if (each.function->annotation != nullptr) annotated_.insert(each.value);
  }
  for (const Expr& each : program.expressions) {
    needsTypeInfo_ |= isBuiltin(each, "isa");
    const Function* target = each.targets.empty() ? nullptr : each.targets.front();
    for (std::size_t i = 0;
         target != nullptr && i < target->parameters.size() && i + 1 < each.operands.size(); ++i) {
      if (target->parameters[i]->annotation != nullptr) annotated_.insert(&each[i + 1]);
    }
    const Member* field =
        each.kind == E::Assign && !each[0].fields.empty() ? each[0].fields.front()->declaration : nullptr;
    if (field != nullptr && field->function->annotation != nullptr) annotated_.insert(&each[1]);
    if (each.kind != E::Builtin) continue;
    for (const Expr* given : each.operands) {
      if (hasWord("attempt map filter sort", each.text) && given->function != nullptr)
        borrowed_.insert(given->function);
    }
  }
}

std::string CppWriter::file() {
  checkUnit(unit_);
  const Sections parts = sections();
  const std::string declared = declarations();
  const std::string body = paragraphs({declared, parts.globals, parts.classes, lines(later_), parts.functions,
                                       braced("void main()", parts.main)});
  const std::string code = paragraphs({helpers(), body});
  std::set<std::string> headers{"#include <iostream>", "#include <string>"};
  for (const auto& [word, header] : kCppHeaders) {
    if (hasWord(code, word)) headers.insert(fmt::format("#include <{}>", header));
  }
  const std::string entry = "int main() {\n  std::cout << std::unitbuf;\n  lox::main();\n}";
  return paragraphs({parts.heading, lines({headers.begin(), headers.end()}), "namespace " + space() + " {",
                     usesStringLiterals_ ? "using namespace std::string_literals;" : "", code,
                     "}  // namespace " + space(), unit_.empty() ? entry : ""});
}

std::string CppWriter::declarations() {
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
    const bool isNeeded = namedEarly_.contains(&each) || lines(functions).find(pointer) != std::string::npos;
    if (isNeeded) classes.push_back("struct " + nameOf(*each.variable) + ";");
  }
  return lines({lines(classes), lines(functions)});
}

bool CppWriter::isSpecial(const std::string& name) const {
  // The standard library's own names, and its families of macros.
  if (name.starts_with("__") || (name.size() > 1 && name[0] == '_' && std::isupper(name[1]) != 0))
    return true;
  const bool isCapitals =
      name.size() > 2 && std::none_of(name.begin(), name.end(), [](char c) { return std::islower(c) != 0; });
  return isCapitals && (name[0] == 'E' || name.ends_with("_MAX") || name.ends_with("_MIN") ||
                        name.starts_with("M_") || name.starts_with("FP_"));
}

std::string CppWriter::typeName(const Type& type, std::uint32_t line) {
  const Class* named = type.is(kObject) ? commonAncestor(type.instances) : nullptr;
  if (named != nullptr && !begun_.contains(named)) namedEarly_.insert(named);
  return TypedWriter::typeName(type, line);
}

std::string CppWriter::functionType(const Texts& parameters, const std::string& result,
                                    std::uint32_t /*line*/) {
  return fmt::format("std::function<{}({})>", result.empty() ? "void" : result, joined(parameters));
}

Code CppWriter::cast(const Code& code, const std::string& type) {
  return {type.ends_with('*') ? fmt::format("static_cast<{}>({})", type, code.text)
                              : callText(type, {code.text})};
}

bool CppWriter::overrides(const Function& method, const Class& seen) const {
  const std::vector<Function*> inherited = methodsNamed(seen, method.name);
  return std::all_of(inherited.begin(), inherited.end(),
                     [&](const Function* each) { return sameSignature(method, *each); }) &&
         std::any_of(inherited.begin(), inherited.end(),
                     [](const Function* each) { return each->has(Modifier::Virtual); });
}

std::string CppWriter::global(const Variable& name) {
  if (methodAround(current) == nullptr) return nameOf(name);
  usedInClasses_.insert(&name);
  return (names.isMember(name.name) ? space() + "::" : "") + nameOf(name);
}

std::string writeCpp(const Program& program, const std::string& unit) {
  // Only when it gets to a cast does the writer know that the classes above must allow one.
  CppWriter first(program, unit, false);
  const std::string code = first.write();
  return first.hasCast() ? CppWriter(program, unit, true).write() : code;
}

}  // namespace paralox::lab::translation
