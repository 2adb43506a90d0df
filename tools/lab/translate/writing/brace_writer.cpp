#include "paralox/tools/lab/translate/writing/brace_writer.hpp"

namespace paralox::lab::translation {

std::string BraceWriter::braced(const std::string& head, const std::string& text) const {
  const std::string opening = joined({head, "{"}, " ");
  return text.empty() ? opening + "}" : lines({opening, indent(text), "}"});
}

std::string BraceWriter::compact(const std::string& head, const std::string& text) const {
  constexpr std::size_t kShort = 90;
  const bool isShort = !text.empty() && isOneLine(text) && head.size() + text.size() < kShort;
  return isShort ? fmt::format("{} {{ {} }}", head, text) : braced(head, text);
}

std::string BraceWriter::branch(const Stmt& stmt) {
  Texts parts;
  const std::vector<const Stmt*> clauses = clausesOf(stmt);
  for (const Stmt* clause : clauses) {
    const std::string head = fmt::format("if ({})", condition(*clause->value).text);
    parts.push_back(braced(head, statements(clause->body)));
  }
  if (!clauses.back()->otherwise.empty()) parts.push_back(braced("", statements(clauses.back()->otherwise)));
  return joined(parts, " else ");
}

std::string BraceWriter::loop(const Stmt& stmt) {
  if (stmt.start == nullptr && stmt.increment == nullptr) {
    const std::string head = fmt::format("while ({})", loopCondition(stmt).text);
    return braced(head, statements(stmt.body));
  }
  const std::string start = stmt.start == nullptr        ? ";"
                            : stmt.start->kind == S::Var ? declare(*stmt.start)
                                                         : evaluate(*stmt.start->value);
  const std::string test = isEndless(stmt) ? "" : " " + loopCondition(stmt).text;
  const std::string step = stmt.increment != nullptr ? " " + value(*stmt.increment).text : "";
  return braced(fmt::format("for ({}{};{})", start, test, step), statements(stmt.body));
}

}  // namespace paralox::lab::translation
