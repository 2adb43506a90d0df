#include "paralox/tools/lab/render/value_text.hpp"

#include <fmt/format.h>

#include "paralox/core/bytecode/unit.hpp"
#include "paralox/core/runtime/display.hpp"

namespace paralox::lab {
namespace {

using ValueKind = ValueInfo::Kind;

std::string collectionText(const ValueInfo& collection) {
  const bool isMap = collection.kind == ValueKind::Map;
  std::string text = isMap ? "{" : "[";
  for (std::size_t index = 0; index < collection.parts.size(); ++index) {
    if (index > 0) text += isMap && index % 2 == 1 ? ": " : ", ";
    text += describeValue(collection.parts[index]);
  }
  if (collection.isCut) text += collection.parts.empty() ? "..." : ", ...";
  return text + (isMap ? "}" : "]");
}

std::string functionText(const ValueInfo& value) {
  std::string text = value.text.empty() && value.function
                         ? "<fn at " + value.function->declaration.shortPlace()
                         : "<fn " + value.text;
  if (const ValueInfo* receiver = value.receiver()) text += " of " + describeValue(*receiver);
  return text + ">";
}

std::string objectText(const ValueInfo& object) {
  const std::string_view family = object.text.empty() ? "object" : std::string_view(object.text);
  if (object.number != 0) return fmt::format("{}#{}", family, static_cast<std::uint64_t>(object.number));
  return std::string(family) + (object.text.empty() ? "" : " instance");
}

}  // namespace

std::string describeValue(const ValueInfo& value) {
  std::string text;
  switch (value.kind) {
    case ValueKind::Unset: return "undefined";
    case ValueKind::Nil: return "nil";
    case ValueKind::False: return "false";
    case ValueKind::True: return "true";
    case ValueKind::Number: appendNumber(text, value.number); break;
    case ValueKind::String: return '"' + value.text + (value.isCut ? "\"..." : "\"");
    case ValueKind::Word: return '#' + value.text;
    case ValueKind::List:
    case ValueKind::Map: return collectionText(value);
    case ValueKind::Object: return objectText(value);
    case ValueKind::Named: return value.text;
    case ValueKind::Function:
    case ValueKind::Generic: return functionText(value);
  }
  return text;
}

std::string describeModifiers(const std::vector<std::string>& modifiers) {
  std::string text;
  for (const std::string& modifier : modifiers) text += modifier + " ";
  return text;
}

std::string describeSignature(const FunctionInfo& function, std::string_view className) {
  return describeModifiers(function.modifiers) +
         (function.isVariable ? "var " + function.name
                              : signatureOf(function.name, function.parameters, className)) +
         (function.result.empty() ? "" : ": " + function.result);
}

}  // namespace paralox::lab
