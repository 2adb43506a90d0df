#include "paralox/tools/lab/translate/translate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>

#include "paralox/core/syntax/parse.hpp"
#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/lab/translate/program/lowering.hpp"
#include "paralox/tools/lab/translate/program/resolver.hpp"
#include "paralox/tools/lab/translate/types/infer.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"

namespace paralox::lab {
namespace translation {
namespace {

struct Target {
  Language language;
  Scoping scoping;
  Dispatch dispatch;
  std::string (*write)(const Program&, const std::string&);
  Leniency leniency = {};
};

constexpr std::array<Target, 8> kTargets{{
    {{"python", "Python", "main.py"},
     {.functionWide = true, .hoists = true, .assignsDeclare = true},
     Dispatch::Dynamic,
     writePython},
    {{"javascript", "JavaScript", "main.js"},
     {.hoists = true},
     Dispatch::Dynamic,
     writeJavaScript,
     {.ofFields = true, .ofArguments = true}},
    {{"ruby", "Ruby", "main.rb"},
     {.functionWide = true, .joinsOuter = true},
     Dispatch::Dynamic,
     writeRuby,
     {.ofFields = true, .ofVariables = true}},
    {{"lua", "Lua", "main.lua"},
     {},
     Dispatch::Dynamic,
     writeLua,
     {.ofFields = true, .ofArguments = true, .ofVariables = true}},
    {{"clos", "Common Lisp", "main.lisp"}, {}, Dispatch::Generic, writeLisp},
    {{"java", "Java", "Main.java"}, {}, Dispatch::AllOverloads, writeJava},
    {{"csharp", "C#", "Program.cs"}, {}, Dispatch::NearestApplicable, writeCSharp},
    {{"cpp", "C++", "main.cpp"}, {}, Dispatch::NearestNamed, writeCpp},
}};

std::string written(const ast::Tree& tree, const Language& language, const std::string& unit,
                    Helpers helpers) {
  const Target& target = *std::find_if(kTargets.begin(), kTargets.end(), [&](const Target& each) {
    return each.language.name == language.name;
  });
  Program program;
  program.showsHelpers = helpers == Helpers::Kept;
  lower(tree, program);
  resolve(program, target.scoping);
  infer(program, target.dispatch, target.leniency);
  return target.write(program, unit);
}

}  // namespace
}  // namespace translation

const std::vector<Language>& languages() {
  static const std::vector<Language> kAll = [] {
    std::vector<Language> all;
    all.reserve(translation::kTargets.size());
    for (const auto& target : translation::kTargets) all.push_back(target.language);
    return all;
  }();
  return kAll;
}

const Language* languageNamed(std::string_view name) {
  for (const Language& each : languages()) {
    if (each.name == name) return &each;
  }
  return nullptr;
}

const Language* languageKnownAs(std::string_view word) {
  for (const Language& each : languages()) {
    const std::string_view ending = each.file.substr(each.file.find('.') + 1);
    if (boost::iequals(word, each.title) || boost::iequals(word, ending)) return &each;
  }
  return nullptr;
}

std::string Translation::problem() const {
  if (refusal) return fmt::format("[line {}] {} {}", refusal->line, refusal->reason, refusal->cure);
  return errors.empty() ? "" : errors.front().text();
}

Translation translate(std::string_view source, const Language& language, const std::string& unit,
                      Helpers helpers) {
  try {
    if (source.size() > kMaxTranslatedBytes) {
      translation::refuse(
          1, fmt::format("A program to translate can have at most {} KiB.", kMaxTranslatedBytes >> 10U),
          "Translate a part of it.");
    }
    const std::string text = normalizeSource(source);
    if (auto error = checkEncoding(text)) return {.code = {}, .errors = {*error}};
    Parsed parsed = parse(text, SourceKind::Program);
    if (!parsed.diagnostics.empty()) return {.code = {}, .errors = std::move(parsed.diagnostics)};
    return {translation::written(parsed.tree, language, unit, helpers)};
  } catch (const translation::Refusal& refusal) {
    return {.code = {}, .refusal = refusal};
  }
}

}  // namespace paralox::lab
