#include "paralox/tools/course/syntax/try_out.hpp"

#include <algorithm>
#include <map>

namespace paralox::course {
namespace {

/// Whether it ends in `= fun (...) {...};` or `= object {...};`.
bool givesCode(const Outline& answer, const Node& statement) {
  if (statement.size == 1) return false;
  const Node& last = *Outline::childrenOf(statement).back();
  return (last.kind == Construct::Lambda || last.kind == Construct::Object) && last.begin > statement.begin &&
         answer.tokens(statement.begin, last.begin).back().kind == TokenKind::Equal &&
         answer.tokens(last.end, statement.end).size() == 1;
}

}  // namespace

std::string_view nameDefinedBy(const Outline& answer, const Node& statement) {
  const bool defines =
      statement.declaresVariable() || (statement.kind == Construct::Evaluate && givesCode(answer, statement));
  return defines ? statement.text : "";
}

std::vector<const Node*> looseStatementsOf(const Outline& answer, const Names& wanted) {
  std::vector<const Node*> loose = Outline::childrenOf(answer.nodes().front());
  std::multimap<std::string_view, const Node*> variables;
  std::multimap<std::string_view, const Node*> functions;
  for (const Node* statement : loose) {
    // `var price = price(...);` takes a name that is in use, so it is no more than an assignment.
    const bool reusesName = statement->kind == Construct::Var && !givesCode(answer, *statement) &&
                            (variables.contains(statement->text) || isBuiltIn(statement->text));
    if (!reusesName) variables.emplace(nameDefinedBy(answer, *statement), statement);
    if (statement->kind == Construct::Fun) functions.emplace(statement->text, statement);
  }

  std::set<const Node*> needed;
  std::vector<const Node*> unread;
  const auto need = [&](auto& definitions, std::string_view name) {
    const auto [first, last] = definitions.equal_range(name);
    for (auto each = first; each != last; ++each) {
      if (needed.insert(each->second).second) unread.push_back(each->second);
    }
    definitions.erase(first, last);
  };
  for (const std::string& name : wanted) need(variables, name);
  // Under multimethods a top-level function is also called after a dot, and `init` by any construction.
  need(functions, "init");
  while (!unread.empty()) {
    const Node& definition = *unread.back();
    unread.pop_back();
    for (const Node& node : Outline::within(definition)) {
      if (answer.usesGlobal(node)) need(variables, node.text);
      if (node.usesMember()) need(functions, node.text);
    }
  }
  std::erase_if(loose, [&](const Node* statement) { return needed.contains(statement); });
  return loose;
}

std::vector<const Node*> withRedefinitions(const Outline& answer, std::span<const Node* const> statements) {
  std::set<const Node*> all(statements.begin(), statements.end());
  std::set<std::string_view> defined;
  for (const Node* statement : Outline::childrenOf(answer.nodes().front())) {
    const std::string_view name = nameDefinedBy(answer, *statement);
    if (!name.empty() && !defined.insert(name).second) all.insert(statement);
  }
  return {all.begin(), all.end()};
}

}  // namespace paralox::course
