#include <utility>

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

std::string Writer::comment(const std::string& text) const {
  std::string safe = text;
  // Java reads `\u` even in a comment, and C++ joins the next line to one that ends in a backslash. Python
  // and Ruby obey `coding:`, and Ruby `literal:`.
  for (const std::string_view special : {"\\u", "coding:", "coding=", "literal:"}) {
    for (std::size_t at = 0; (at = safe.find(special, at)) != std::string::npos; at += special.size())
      safe.insert(at + special.size() - 1, " ");
  }
  if (safe.ends_with('\\')) safe += '.';
  return fmt::format("{}{} {}", kCommentStart, dialect.commentMark, safe);
}

std::string Writer::remarked(std::string text, const std::string& remark) const {
  if (remark.empty()) return text;
  if (text.empty()) return comment(remark);
  return text.insert(std::min(text.find('\n'), text.size()), "  " + comment(remark));
}

std::string Writer::withHoisted(const std::function<std::string()>& write) {
  Texts outer = std::exchange(hoisted, {});
  std::string text = write();
  hoisted.push_back(std::move(text));
  return lines(std::exchange(hoisted, std::move(outer)));
}

std::string Writer::statements(const Statements& body) {
  Texts all;
  bool isReached = true;
  for (const Stmt* stmt : body) {
    // Java and Lua refuse a statement that is never reached. A declaration may be hoisted.
    const bool declares = stmt->kind == S::Fun || stmt->kind == S::Class;
    if (isReached || isRemark(*stmt) || (declares && stmt->variable->isUsedEarly))
      all.push_back(statement(*stmt));
    isReached &= !terminates(*stmt);
  }
  return lines(all);
}

std::string Writer::statement(const Stmt& stmt) {
  return withHoisted([&] { return remarked(bareStatement(stmt), stmt.remark); });
}

std::string Writer::bareStatement(const Stmt& stmt) {
  switch (stmt.kind) {
    case S::Comment: return comment(stmt.text);
    case S::Blank: return std::string(kBlankLine);
    case S::Evaluate: return evaluate(*stmt.value);
    case S::Return:
      if (current == &program.script()) refuse(stmt.line, "Can't return from top-level code.", "Use 'exit'.");
      return returns(stmt);
    case S::Var: return declare(stmt);
    case S::Fun: return function(stmt);
    case S::Class: return declareClass(stmt);
    case S::Block: return block(stmt);
    case S::If: return branch(stmt);
    case S::Break:
    case S::Continue: return jump(stmt);
    case S::Nonlocal: return nonlocal(stmt);
    case S::Loop:
    case S::ForIn: break;
  }
  loops.push_back(&stmt);
  std::string text = stmt.kind == S::Loop ? loop(stmt) : forIn(stmt);
  loops.pop_back();
  return text;
}

std::string Writer::members(const Class& owner, const std::function<std::string(const Member&)>& write,
                            bool variablesLast) {
  std::vector<Member*> inOrder = owner.members;
  if (variablesLast)
    std::stable_partition(inOrder.begin(), inOrder.end(), [](const Member* each) { return each->isMethod; });
  Texts all;
  for (const Member* member : inOrder) {
    all.push_back(statements(member->above));
    const Inside inside(*this, member->function != nullptr ? *member->function : *current);
    all.push_back(withHoisted([&] { return remarked(write(*member), member->remark); }));
  }
  all.push_back(statements(owner.below));
  return lines(all);
}

Texts Writer::parameterNames(const Function& function) {
  Texts all;
  for (const Variable* parameter : function.parameters) all.push_back(nameOf(*parameter));
  return all;
}

std::vector<const Stmt*> Writer::clausesOf(const Stmt& first) {
  std::vector<const Stmt*> clauses{&first};
  for (const Statements* rest = &first.otherwise;
       rest->size() == 1 && rest->front()->kind == S::If && rest->front()->remark.empty();
       rest = &rest->front()->otherwise) {
    clauses.push_back(rest->front());
  }
  return clauses;
}

std::string Writer::clauses(const Stmt& stmt, const BranchWords& words) {
  Texts parts;
  const std::vector<const Stmt*> all = clausesOf(stmt);
  for (const Stmt* clause : all) {
    const std::string head = fmt::format("{} {}{}", parts.empty() ? "if" : words.elseIf,
                                         condition(*clause->value).text, words.afterCondition);
    parts.push_back(suite(head, statements(clause->body)));
  }
  if (!all.back()->otherwise.empty()) parts.push_back(suite("else", statements(all.back()->otherwise)));
  return lines(parts);
}

Code Writer::loopCondition(const Stmt& stmt) {
  if (isEndless(stmt)) return phrase("true", {}, stmt.line);
  const std::optional<Code> never = stmt.value->kind == E::Bool ? tryPhrase("never", {}) : std::nullopt;
  return never ? *never : condition(*stmt.value);
}

std::string Writer::increment() {
  const Expr* step = loops.back()->increment;
  return step != nullptr ? withHoisted([&] { return evaluate(*step); }) : "";
}

}  // namespace paralox::lab::translation
