#include <algorithm>

#include "paralox/tools/lab/translate/dynamic/lisp.hpp"
#include "paralox/tools/lab/translate/dynamic/lisp_phrases.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"

namespace paralox::lab::translation {

LispWriter::LispWriter(const Program& source) : Writer(source, kLisp) {
  findGenerics();
  if (std::any_of(program.expressions.begin(), program.expressions.end(),
                  [this](const Expr& each) { return tellsFalseFromNil(each); }))
    facts.insert("falses");
}

void LispWriter::findGenerics() {
  std::vector<const Function*> all;
  for (const Member& each : program.members) {
    if (!each.isMethod) continue;
    all.push_back(each.function);
    generics_.insert(each.name);
  }
  for (const Function& each : program.functions) {
    if (each.variable == nullptr) continue;
    all.push_back(&each);
    if (isSpecialized(each) || (each.variable->isTopLevel && each.variable->functions.size() > 1))
      generics_.insert(each.name);
  }
  const auto countOf = [](const Function& each) {
    return each.parameters.size() + (each.self != nullptr ? 1 : 0);
  };
  std::map<std::string, const Function*> firsts;
  for (const Function* each : all) {
    if (each->isAccessor()) accessors_.insert(each->name);
    const bool isLocal = each->variable != nullptr && !each->variable->isTopLevel;
    const Function& first =
        !generics_.contains(each->name) && isLocal
            ? *each->variable->functions.front()
            : *firsts.try_emplace((each->has(Modifier::Set) ? "setf " : "") + each->name, each).first->second;
    if (first.has(Modifier::Get) != each->has(Modifier::Get))
      lacks(each->line, "getter apart from the methods of its name", "Rename one of them.");
    if (countOf(first) == countOf(*each)) continue;
    if (!each->isInit || !first.isInit) {
      lacks(each->line, "methods of one name with different numbers of parameters",
            fmt::format("Rename this one, or the one on line {}.", first.line));
    }
    initsDiffer_ = true;
  }
}

bool LispWriter::isSpecialized(const Function& function) {
  return function.self != nullptr ||
         std::any_of(function.parameters.begin(), function.parameters.end(),
                     [](const Variable* one) { return one->annotation != nullptr; });
}

bool LispWriter::tellsFalseFromNil(const Expr& use) const {
  if (use.kind == E::Binary && (use.text == "==" || use.text == "!="))
    return (use[0].type.may(kBool) && use[1].type.may(kNil)) ||
           (use[0].type.may(kNil) && use[1].type.may(kBool));
  if (isBuiltin(use, "isa") && use[1].kind == E::TypeName) return use[0].type.may(kBool);
  const bool shows = use.text == "print" || use.text == "str" || use.text == "join" || use.text == "error";
  if (!shows || (use.kind != E::Builtin && use.kind != E::Send) || !program.printed.may(kBool)) return false;
  return use[0].type.may(kList | kMap) || (use[0].type.may(kBool) && !use[0].type.within(kBool));
}

std::string LispWriter::file() {
  const std::string body = statements(program.script().body);
  const bool hasCapitals = std::any_of(body.begin(), body.end(), [](char c) { return c >= 'A' && c <= 'Z'; });
  return paragraphs(
      {hasCapitals ? "(setf (readtable-case *readtable*) :invert)  ; Names keep their case." : "", helpers(),
       body});
}

void LispWriter::refuseStatic(std::uint32_t line) {
  refuse(line,
         "Common Lisp has class slots, but reaches them only through an instance, and has no place for "
         "static methods.",
         "Use a function or a variable at top level.");
}

std::string LispWriter::nameOf(const Variable& name) {
  if (isFunction(name)) return memberName(name.name);
  if (!name.isTopLevel || name.names(Role::Class)) return Writer::nameOf(name);
  return "*" +
         (hasWord("features modules package readtable", name.name) ? names.renamed(name.name, name.name)
                                                                   : name.name) +
         "*";
}

std::string LispWriter::memberName(const std::string& name) {
  if (isWordCharacter(name[0])) return Writer::memberName(name);
  std::string& word = operators_[name];
  if (word.empty()) word = names.fresh(phrase("method" + name, {}, 0).text);
  return word;
}

std::string writeLisp(const Program& program, const std::string& /*unit*/) {
  return LispWriter(program).write();
}

}  // namespace paralox::lab::translation
