// Names for inferred types, and the conversions between them that the compilers don't make by themselves.

#include <algorithm>

#include "paralox/tools/lab/translate/typed/typed_writer.hpp"

namespace paralox::lab::translation {

bool TypedWriter::isUntyped(const Type& type) {
  if (type.is(kObject)) return commonAncestor(type.instances) == nullptr;
  return !type.is(kNumber) && !type.is(kString) && !type.is(kBool) && !type.is(kList) && !type.is(kMap) &&
         !type.is(kFunction);
}

bool TypedWriter::isVoid(const Function& inner) {
  const Slot& result = inner.result.root();
  return result.type.within(kNil) && !result.isUsed;
}

std::string TypedWriter::resultOf(const Function& inner) {
  return isVoid(inner) ? "void" : typeName(typeIn(&inner.result), inner.line);
}

std::string TypedWriter::typeName(const Type& type, std::uint32_t line) {
  constexpr int kDeepest = 6;
  if (type.may(kClass)) lacks(line, "classes as values", "Pass a function that makes an instance.");
  if (isUntyped(type)) return phrase("type:any", {}, line).text;
  if (++typeDepth_ > kDeepest)
    lacks(line, "type for a list, map or function that holds its own kind", "Wrap it in a class.");
  Texts parts{"", ""};
  if (type.may(kObject)) parts[0] = nameOf(*commonAncestor(type.instances)->variable);
  if (type.may(kList)) parts[0] = argumentName(typeIn(type.item), line);
  if (type.may(kMap)) parts = {argumentName(typeIn(type.key), line), argumentName(typeIn(type.value), line)};
  if (type.may(kFunction)) {
    if (type.functions.empty())
      refuse(line, "The type of this function can't be inferred.", "Pass one to it somewhere.");
    const Function& first = *type.functions.front();
    for (const Function* each : type.functions) {
      if (each->parameters.size() != first.parameters.size())
        lacks(line, "type for functions with different numbers of parameters", "Give them all the same.");
    }
    Texts all;
    for (const Variable* each : first.parameters) all.push_back(argumentName(typeIn(&each->slot), line));
    parts[0] = functionType(all, isVoid(first) ? "" : argumentName(typeIn(&first.result), line), line);
  }
  --typeDepth_;
  return phrase("type", {{{parts[0]}, type}, {{parts[1]}}}, line).text;
}

Code TypedWriter::exact(const Operand& from) {
  const Code& code = from.code;
  if (!code.isRaw) return code;
  if (from.type.may(kString)) return {code.text + "s"};
  const bool isLiteral =
      code.text.find_first_not_of("0123456789", code.text.starts_with('-') ? 1 : 0) == std::string::npos;
  return isLiteral ? Code{code.text + ".0", code.level} : cast(code, "double");
}

bool TypedWriter::narrows(const Type& from, const Type& to) {
  if (isUntyped(to)) return false;
  if (isUntyped(from)) return from.may((to.kinds & ~kNil) | kDeclaredAny) || from.within(kNil);
  return from.is(kObject) && to.is(kObject) &&
         !descends(*commonAncestor(from.instances), commonAncestor(to.instances)) &&
         std::any_of(from.instances.begin(), from.instances.end(),
                     [&](Class* each) { return holds(to.instances, each); });
}

void TypedWriter::needsType(const Type& from, const Type& to, std::uint32_t line) {
  refuse(line,
         fmt::format("{} needs the type {} here, and this value is only known to be {}.", dialect.title,
                     typeName(to, line), typeName(from, line)),
         "Keep to one type in each variable, field and list, or add an annotation.");
}

Code TypedWriter::checkedCast(const Operand& from, const Type& to, std::uint32_t line) {
  if (to.may(kList | kMap | kFunction)) needsType(from.type, to, line);
  return cast(from.code, typeName(to, line));
}

Code TypedWriter::fitted(const Operand& from, const Type& to) {
  const Type& type = from.type;
  const std::uint32_t line = from.expr != nullptr ? from.expr->line : 0;
  if (from.expr == nullptr ? type.kinds == kNil : from.expr->kind == E::Nil)
    return phrase("nil:", {{{}, to}}, line);
  if (isUntyped(to)) {
    if (type.is(kFunction) && to.kinds != 0)
      lacks(line, "type for a function and other values together", "Keep functions apart.");
    return exact(from);
  }
  if (from.expr != nullptr && from.expr->kind != E::Builtin && narrows(type, to))
    return checkedCast(from, to, line);
  // An annotation admits nil, whatever type a compiler sees in it.
  const bool isRelated = type.is(kObject) && to.is(kObject)
                             ? descends(*commonAncestor(type.instances), commonAncestor(to.instances))
                         : type.is(kNumber) ? to.is(kNumber)
                                            : type.may(to.kinds & ~kNil);
  if (from.expr != nullptr && type.may(kNil) && !isUntyped(type) && !isRelated) needsType(type, to, line);
  if (type.may(kNil) && !to.may(kNil) && type.is(kNumber | kBool | kString))
    return tryPhrase("present", {from}).value_or(from.code);
  return to.may(kNil) && !type.may(kString) ? exact(from) : from.code;
}

}  // namespace paralox::lab::translation
