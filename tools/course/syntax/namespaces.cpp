#include "paralox/tools/course/syntax/namespaces.hpp"

#include <algorithm>

namespace paralox::course {
namespace {

template <class Test>
Names namesIn(const Outline& program, const Test& counts) {
  Names names;
  for (const Node& node : program.nodes()) {
    if (counts(node)) names.emplace(node.text);
  }
  return names;
}

bool declaresGlobal(const Node& node) { return node.declaresVariable() && node.isAtTopLevel(); }

/// With generic functions, a method and a function of one name are the same thing.
bool declaresGeneric(const Node& node) {
  return node.kind == Construct::Method || node.kind == Construct::Fun;
}

/// The globals that the test declares, and the built-ins that it uses.
Names contestedNames(const Outline& test, const BindingRules& rules) {
  return namesIn(test, [&](const Node& node) {
    const bool isUse = test.usesGlobal(node) || (rules.genericFunctions && node.usesMember());
    // Constructions look `init` up by that very name.
    return (declaresGlobal(node) && node.text != "init") || (isUse && isBuiltIn(node.text));
  });
}

}  // namespace

Names sharedNames(const Outline& test, const Outline& model, const BindingRules& rules) {
  const Names contested = contestedNames(test, rules);
  const Names supplied = namesIn(test, declaresGlobal);
  return namesIn(model, [&](const Node& node) {
    if (!contested.contains(node.text)) return false;
    if (declaresGlobal(node) || (rules.genericFunctions && node.kind == Construct::Method)) return true;
    // A test may also supply a name for the answer to use, or stand in for a built-in such as `readLine`.
    const bool looksOutside =
        rules.scope == ScopeRule::Dynamic ? node.namesVariable() : model.usesGlobal(node);
    return (looksOutside || (rules.genericFunctions && node.usesMember())) && supplied.contains(node.text);
  });
}

TestNames::TestNames(const Outline& test, const BindingRules& rules, const Names* shared)
    : hasGenerics_(rules.genericFunctions),
      isDynamic_(rules.scope == ScopeRule::Dynamic),
      declared_(namesIn(test, declaresGlobal)),
      members_(namesIn(test, [](const Node& node) { return node.namesMember(); })) {
  if (shared != nullptr) {
    apart_ = contestedNames(test, rules);
    std::erase_if(apart_, [&](const std::string& name) { return shared->contains(name); });
  }
  wanted_ = namesIn(test, [&](const Node& node) {
    const bool isWanted =
        test.usesGlobal(node) || declaresGlobal(node) || (hasGenerics_ && node.usesMember());
    return isWanted && !apart_.contains(node.text);
  });
}

TestNames::Renaming TestNames::renamingOf(const Outline& answer, const std::string& suffix) const {
  const auto those = [&](auto counts) {
    return namesIn(answer, [&](const Node& node) { return counts(node) && apart_.contains(node.text); });
  };
  Names variables = those([&](const Node& node) {
    return node.declaresVariable() || (node.usesVariable() && declared_.contains(node.text));
  });
  if (isDynamic_) {
    // There a test's functions are meant to see the locals of the answer that calls them.
    const Names globals = those(declaresGlobal);
    for (const std::string& name : those([](const Node& node) { return node.declaresVariable(); })) {
      if (!globals.contains(name)) variables.erase(name);
    }
  }
  Names members;
  if (hasGenerics_) {
    // A generic function is also reached after a dot, and must get one new name in both places. Where the
    // test sends that very message to the answer's objects, it has to keep the old one.
    members = those(declaresGeneric);
    variables.insert(members.begin(), members.end());
    for (const std::string& name : those([](const Node& node) { return node.declaresMember(); })) {
      if (members_.contains(name) && members.erase(name) > 0) variables.erase(name);
    }
  }

  Renaming renaming;
  for (const Node& node : answer.nodes()) {
    if (!(node.namesVariable() && variables.contains(node.text)) &&
        !(node.namesMember() && members.contains(node.text)))
      continue;
    const std::uint32_t end = node.token.offset + node.token.length;
    renaming.edits.push_back({end, end, suffix});
    if (isBuiltIn(node.text)) renaming.builtIns.emplace(node.text);
  }
  return renaming;
}

}  // namespace paralox::course
