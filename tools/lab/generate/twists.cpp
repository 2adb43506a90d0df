#include "paralox/tools/lab/generate/twists.hpp"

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

constexpr auto kTwistParameters = poolOf("first", "second", "third");

/// Its old body may use its old parameters, so it gets a new one.
void giveFreshParameters(Node& function, Dice& dice) {
  Nodes parameters;
  for (const std::string_view name : Pool(kTwistParameters).first(dice.between(0, kTwistParameters.size())))
    parameters.push_back({Form::Parameter, std::string(name)});
  function.parts = {
      itemsNode(std::move(parameters)),
      {Form::Body, "", {{dice.oneIn(3) ? Form::Print : Form::Return, "", {stringNode("twist")}}}}};
}

}  // namespace

void twist(Node& program, const std::vector<std::string>& names, Dice& dice) {
  const std::vector<Declared> functions = namedFunctionsIn(program);
  if (functions.empty()) return;
  const auto [body, index] = dice.oneOf(functions);
  const auto place = body->begin() + static_cast<std::ptrdiff_t>(index);
  Node& twisted = dice.oneIn(2) ? *place : *body->insert(place + 1, Node(*place));
  if (names.empty() || dice.oneIn(4)) {
    twisted.parts.front().parts.push_back({Form::Parameter, "extra"});
    return;
  }
  const std::string name = dice.oneOf(names);
  twisted.text = name.ends_with('_')     ? name + twisted.text
                 : name.starts_with('_') ? twisted.text + name
                                         : name;
  if (!dice.oneIn(3)) giveFreshParameters(twisted, dice);
}

}  // namespace paralox::lab::synthesis
