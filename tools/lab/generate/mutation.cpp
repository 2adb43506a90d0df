#include "paralox/tools/lab/generate/mutation.hpp"

#include "paralox/tools/lab/generate/vocabulary.hpp"

namespace paralox::lab::synthesis {
namespace {

/// A declaration, by its place in the body that holds it.
struct Declared {
  Nodes* body;
  std::size_t index;
};

std::vector<Declared> namedFunctionsIn(Node& program) {
  std::vector<Declared> found;
  forEachNode(program, [&](Node& node) {
    for (std::size_t index = 0; index < node.parts.size(); ++index) {
      const Form form = node.parts[index].form;
      if (form == Form::Method || form == Form::Fun) found.push_back({&node.parts, index});
    }
  });
  return found;
}

constexpr auto kFreshParameters = poolOf("first", "second", "third");

/// Its old body may use its old parameters, so it gets a new one.
void giveFreshParameters(Node& function, Random& random) {
  Nodes parameters;
  for (const std::string_view name : Pool(kFreshParameters).first(random.between(0, kFreshParameters.size())))
    parameters.push_back({Form::Parameter, std::string(name)});
  function.parts = {
      itemsNode(std::move(parameters)),
      {Form::Body, "", {{random.oneIn(3) ? Form::Print : Form::Return, "", {stringNode("twist")}}}}};
}

}  // namespace

void mutate(Node& program, const std::vector<std::string>& names, Random& random) {
  const std::vector<Declared> functions = namedFunctionsIn(program);
  if (functions.empty()) return;
  const auto [body, index] = random.oneOf(functions);
  const auto place = body->begin() + static_cast<std::ptrdiff_t>(index);
  Node& mutated = random.oneIn(2) ? *place : *body->insert(place + 1, Node(*place));
  if (names.empty() || random.oneIn(4)) {
    mutated.parts.front().parts.push_back({Form::Parameter, "extra"});
    return;
  }
  const std::string name = random.oneOf(names);
  mutated.text = name.ends_with('_')     ? name + mutated.text
                 : name.starts_with('_') ? mutated.text + name
                                         : name;
  if (!random.oneIn(3)) giveFreshParameters(mutated, random);
}

}  // namespace paralox::lab::synthesis
