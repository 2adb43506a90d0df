// Operators and built-ins, by the phrasebook.

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {
namespace {

/// The operands of a Lisp form that starts with `head`. Any other form stays whole.
Code spliced(const Code& form, std::string_view head) {
  if (!form.text.starts_with(head) || !form.text.ends_with(')')) return form;
  return {form.text.substr(head.size(), form.text.size() - head.size() - 1)};
}

}  // namespace

OperandList Writer::operands(Operands all) {
  OperandList written;
  for (const Expr* each : all) written.push_back(operand(*each));
  return written;
}

Code Writer::fillHole(char letter, const Operand& from, const OperandList& all) {
  const std::uint32_t line = from.expr != nullptr ? from.expr->line : 0;
  const Type& holder = all.front().type;
  switch (letter) {
    case 'v': return phrase("value", {from}, line);
    case 'x': return exact(from);
    case 'e': return asItem(from, holder.may(kMap) ? holder.value : holder.item);
    case 'k': {
      const Code key = asItem(from, holder.key);
      return tryPhrase("key", {{key, typeIn(holder.key)}}).value_or(key);
    }
    case 'i':
      if (from.expr != nullptr && from.expr->kind == E::Number &&
          from.expr->text.find('.') == std::string::npos)
        return {from.expr->text};
      return from.code.isRaw ? from.code : phrase("int", {from}, line);
    default: return from.code;
  }
}

std::optional<Code> Writer::tryPhrase(std::string_view name, const OperandList& all, bool isNegated,
                                      const Expr* site) {
  std::vector<Kinds> kinds;
  kinds.reserve(all.size());
  for (const Operand& each : all) kinds.push_back(each.type.kinds);
  const std::string_view pattern = book_.find(name, kinds, facts);
  if (pattern.empty()) return std::nullopt;
  const std::string named = withHelperNames(
      pattern, [this](std::string_view used) { return std::string(dialect.helperPrefix) + helper(used); });
  return expand(named, isNegated, [&](char letter, int number) -> Code {
    if (letter == 'o') return {std::string(name)};
    if (letter == 't' && site != nullptr) return {typeName(site->type, site->line)};
    if (letter == 's' && site != nullptr) return {typeName(typeIn(site->type.item), site->line)};
    const Operand& from = all.at(static_cast<std::size_t>(number));
    if (letter == 'r' && site != nullptr) return asItem(from, site->type.item);
    if (letter == 'f') return spliced(from.code, pattern.substr(0, pattern.find("%f")));
    return fillHole(letter, from, all);
  });
}

Code Writer::phrase(std::string_view name, const OperandList& all, std::uint32_t line, bool isNegated,
                    const Expr* site) {
  if (auto code = tryPhrase(name, all, isNegated, site)) return *code;
  if (!book_.has(name)) lacks(line, fmt::format("plain counterpart of '{}'", name), "Do without it.");
  Texts kinds;
  for (const Operand& each : all) kinds.push_back(kindsInWords(each.type.kinds));
  const std::string what = name == "each"                     ? "a loop over"
                           : name == "truth"                  ? "testing"
                           : name == "value" || name == "int" ? "computing with"
                                                              : fmt::format("'{}' on", name);
  lacks(line, fmt::format("plain counterpart of {} {}", what, joined(kinds, ", and ")),
        "Keep to one type in each variable, field and list, or add an annotation.");
}

std::string Writer::callText(const std::string& callee, const Texts& arguments) {
  return callee + "(" + joined(arguments) + ")";
}

Code Writer::builtin(const Expr& call) {
  if (call.text == "isa" && call[1].kind == E::TypeName) {
    const Kinds kinds = kindsNamed(call[1].text);
    const Type& type = call[0].type;
    if (auto code = tryPhrase("isa:" + call[1].text, {operand(call[0])})) return *code;
    if (isRepeatable(call[0]) && (type.within(kinds) || !type.may(kinds)))
      return phrase(type.may(kinds) ? "true" : "false", {}, call.line);
    lacks(call.line, fmt::format("plain test for '{}' here", call[1].text), "Test for a class.");
  }
  const OperandList all = operands(call.operands);
  const bool hasRows = book_.has(call.text) || book_.has(fmt::format("{}/{}", call.text, all.size()));
  if (hasRows || book_.helper(call.text) == nullptr) return phrase(call.text, all, call.line, false, &call);
  Texts arguments;
  for (const Operand& each : all) arguments.push_back(exact(each).text);
  return {callText(std::string(dialect.helperPrefix) + helper(call.text), arguments)};
}

}  // namespace paralox::lab::translation
