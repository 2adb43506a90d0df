#include <algorithm>

#include "paralox/tools/lab/translate/dynamic/lisp.hpp"
#include "paralox/tools/lab/translate/dynamic/lisp_phrases.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"

namespace paralox::lab::translation {

LispWriter::LispWriter(const Program& source) : Writer(source, kLisp) {
  std::set<std::size_t> initCounts;
  for (const Function& each : program.functions) {
    if (each.isInit) initCounts.insert(each.parameters.size());
    if (each.isAccessor()) accessors_.insert(each.name);
    const bool isAnnotated = std::any_of(each.parameters.begin(), each.parameters.end(),
                                         [](const Variable* one) { return one->annotation != nullptr; });
    if ((each.home != nullptr && memberNamed(*each.home, each.name)->isMethod) ||
        (each.variable != nullptr && (isAnnotated || each.self != nullptr)))
      generics_.insert(each.name);
  }
  initsDiffer_ = initCounts.size() > 1;
  if (std::any_of(program.expressions.begin(), program.expressions.end(),
                  [this](const Expr& each) { return tellsFalseFromNil(each); }))
    facts.insert("falses");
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

bool LispWriter::hasQualifier(const std::string& word) const { return hasWord("before after around", word); }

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
