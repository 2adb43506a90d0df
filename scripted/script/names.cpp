#include "paralox/scripted/script/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "paralox/core/support/suggestion.hpp"
#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/source.hpp"

namespace paralox::scripted {
namespace {

std::vector<Token> tokensOf(const std::string& text) {
  std::vector<Diagnostic> none;
  Lexer lexer(text, none);
  std::vector<Token> tokens;
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next())
    tokens.push_back(token);
  return tokens;
}

/// The names that start with an underscore, each with its first place.
std::map<std::string, Extent, std::less<>> underscoredNames(std::string_view source) {
  const std::string text = normalizeSource(source);
  std::map<std::string, Extent, std::less<>> names;
  for (const Token& token : tokensOf(text)) {
    if (token.text.starts_with('_')) names.emplace(token.text, token.span);
  }
  return names;
}

std::set<std::string_view> usedGlobals(const Unit& unit) {
  std::set<std::string_view> used;
  for (const Function& function : unit.functions) {
    for (const Instruction& each : function.code) {
      if (each.op == Op::GetGlobal) used.insert(unit.globals[each.k].name);
    }
  }
  return used;
}

}  // namespace

bool usesGlobal(const Unit& unit, std::string_view name) { return usedGlobals(unit).contains(name); }

std::vector<std::string> modifiersSpelledIn(std::string_view source) {
  const std::string text = normalizeSource(source);
  const std::vector<Token> tokens = tokensOf(text);
  std::vector<std::string> words;
  for (std::size_t i = 2; i < tokens.size(); ++i) {
    if (tokens[i - 2].text == "modifier" && tokens[i - 1].text == "(" && tokens[i].kind == TokenKind::String)
      words.emplace_back(tokens[i].text.substr(1, tokens[i].text.size() - 2));
  }
  return words;
}

void checkReservedNames(const Script& script, const Unit& unit) {
  const auto reserved = underscoredNames(script.prelude());
  const auto check = [&](std::string_view name, const Span& where) {
    if (reserved.contains(name))
      throw VariantError(where, fmt::format("The name '{}' is reserved in a model. Choose another.", name));
  };
  for (const auto& [name, where] : underscoredNames(script.source)) check(name, where.in(script.file));
  // What is left is in the files that it imports.
  for (const GlobalName& global : unit.globals) check(global.name, {.file = script.file});
  for (const std::string_view member : unit.names) check(member, {.file = script.file});
}

void checkSpelling(const Script& script, const Unit& unit) {
  const std::set<std::string_view> used = usedGlobals(unit);
  std::set<std::string_view> unused;
  for (const GlobalName& global : unit.globals) {
    if (!used.contains(global.name)) unused.insert(global.name);
  }
  for (const Function& function : std::span(unit.functions).subspan(1)) {
    if (!unused.contains(function.name)) continue;
    std::vector<std::string> names;
    for (const HookFamily& family : script.families) {
      for (const Hook* hook : family.hooks) {
        if (!hook->isCommonWord || hook->name == function.name || hook->arity == function.parameters.size())
          names.emplace_back(hook->name);
      }
    }
    if (std::count(names.begin(), names.end(), function.name) > 0) continue;
    if (const auto meant = closestName(function.name, names)) {
      throw VariantError(
          function.span,
          fmt::format("'{}' is no hook, and nothing calls it. Did you mean '{}'?", function.name, *meant));
    }
  }
}

}  // namespace paralox::scripted
