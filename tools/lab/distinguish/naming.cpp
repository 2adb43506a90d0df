#include "paralox/tools/lab/distinguish/naming.hpp"

#include <optional>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find.hpp>

#include "paralox/tools/lab/generate/vocabulary.hpp"

namespace paralox::lab::synthesis {
namespace {

template <class Names>
bool contains(const Names& names, std::string_view name) {
  return ranges::find(names, name) != names.end();
}

std::vector<std::string> namesFrom(Pool pool, const Node& root) {
  std::vector<std::string> names;
  forEachNode(root, [&](const Node& node) {
    if (node.form != Form::String && contains(pool, node.text) && !contains(names, node.text))
      names.push_back(node.text);
  });
  return names;
}

/// The first parent of a class or literal, or what a construction calls.
const Node* originOf(const Node& node) {
  if (node.form == Form::Call) return node.parts[0].sort == Sort::Type ? &node.parts[0] : nullptr;
  const bool inherits =
      (node.form == Form::Class || node.form == Form::Literal) && !node.parts[0].parts.empty();
  return inherits ? &node.parts[0].parts.front() : nullptr;
}

std::optional<std::string> roleOf(const Node& variable, const Node& program) {
  const Node& value = variable.parts[0];
  if (value.form == Form::Get && value.sort == Sort::Function) return "method";
  if (value.sort != Sort::Object) return std::nullopt;
  const auto isChild = [&](const Node& node) {
    const Node* origin = originOf(node);
    return origin != nullptr && origin->isName(variable.text);
  };
  if (countNodes(program, isChild) > 0) return "parent";
  const Node* origin = originOf(value);
  if (origin == nullptr) return "thing";
  if (value.form == Form::Literal || !contains(kClassNames, origin->text)) return "child";
  return std::string(1, static_cast<char>(origin->text.front() - 'A' + 'a'));
}

/// Gives each variable the name of its role, unless two would then be confused.
Renaming byRole(const Node& program) {
  Renaming renaming;
  forEachNode(program, [&](const Node& node) {
    const auto declaresSame = [&](const Node& other) { return other.declares() && other.text == node.text; };
    if (node.form != Form::Var || node.parts.empty() || countNodes(program, declaresSame) > 1) return;
    if (auto role = roleOf(node, program)) renaming[node.text] = *role;
  });
  const auto isAmbiguous = [&](const Renaming::value_type& entry) {
    const std::string& role = entry.second;
    const bool taken = !renaming.contains(role) && contains(namesFrom(kObjectNames, program), role);
    return taken || ranges::count(renaming, role, &Renaming::value_type::second) > 1;
  };
  return ranges::any_of(renaming, isAmbiguous) ? Renaming{} : renaming;
}

}  // namespace

void rename(Node& root, const Renaming& renaming) {
  forEachNode(root, [&](Node& node) {
    const auto found = renaming.find(node.text);
    if (node.form != Form::String && found != renaming.end()) node.text = found->second;
    if (const auto type = renaming.find(node.type); type != renaming.end()) node.type = type->second;
  });
}

std::vector<std::string> namesLike(const std::string& name, const Node& root) {
  for (const Pool pool : kPools) {
    if (contains(pool, name)) return namesFrom(pool, root);
  }
  return {};
}

void tidyNames(Node& program) {
  Renaming renaming;
  for (const Pool pool : kPools) {
    const std::vector<std::string> used = namesFrom(pool, program);
    for (std::size_t i = 0; i < used.size(); ++i) renaming[used[i]] = pool[i];
  }
  rename(program, renaming);
  rename(program, byRole(program));
}

}  // namespace paralox::lab::synthesis
