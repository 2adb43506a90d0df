// The outline of a program, and the names in scope.

#include "paralox/tools/lab/generate/generator.hpp"

#include <algorithm>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/none_of.hpp>

namespace paralox::lab::synthesis {
namespace {

Pool someOf(Pool pool, Random& random) { return pool.first(random.between(1, pool.size())); }

}  // namespace

void Generator::Traits::inherit(const Traits& parent) {
  methods |= parent.methods;
  fields |= parent.fields;
  lineage |= parent.lineage;
  staticMethods |= parent.staticMethods;
  staticFields |= parent.staticFields;
  lists |= parent.lists;
  operators |= parent.operators;
  rightOperators |= parent.rightOperators;
}

Generator::Generator(Random& random, const Repertoire& repertoire)
    : random_(random),
      swarm_(random, repertoire),
      variableNames_(someOf(kVariableNames, random)),
      functionNames_(someOf(kFunctionNames, random)),
      methodNames_(someOf(kMethodNames, random)),
      fieldNames_(someOf(kFieldNames, random)),
      ownModifiers_(repertoire.modifiers) {
  if (swarm_.has(Feature::SelfSends) || swarm_.has(Feature::Lattices)) methodNames_ = kMethodNames;
  if (!swarm_.has(Feature::Parameters)) return;
  arity_ = random.oneIn(3) ? 2 : 1;
  if (swarm_.has(Feature::Annotations) && swarm_.has(Feature::Classes)) {
    const bool takesNumbers = swarm_.has(Feature::MethodOverloads) && arity_ == 2 && random.oneIn(3);
    parameterSort_ = takesNumbers ? Sort::Count : Sort::Object;
    functionNames_ = Pool(kFunctionNames).first(2);  // One to overload, and one to call it.
  } else if (swarm_.has(Feature::Recursion)) {
    parameterSort_ = Sort::Count;
  }
  initTakesValue_ = swarm_.has(Feature::Initializers) && random.oneIn(3);
}

Node Generator::program() {
  Node program;
  if (swarm_.has(Feature::Classes)) {
    const std::size_t fewest = subject() >= Subject::Members ? 2 : 1;
    const std::size_t classes = swarm_.has(Feature::Lattices)         ? kClassNames.size()
                                : swarm_.has(Feature::SeveralParents) ? random_.between(3, 5)
                                                                      : random_.between(fewest, 3);
    while (program.parts.size() < classes) program.parts.push_back(*classDeclaration());
  }
  addStatements(program.parts, random_.between(4, 10));
  addObservations(program.parts);
  return program;
}

std::optional<std::string> Generator::newName(Pool pool, bool mayRedeclare) {
  const auto scope = std::span(visible_).subspan(context_.scopeStart);
  if (mayRedeclare) return std::string(random_.oneOf(pool));
  std::vector<std::string> free;
  for (const std::string_view name : pool) {
    const auto hasName = [&](const Expression& each) { return each.node.text == name; };
    if (ranges::none_of(scope, hasName)) free.emplace_back(name);
  }
  if (free.empty()) return std::nullopt;
  return context_.depth == 0 ? free.front() : random_.oneOf(free);
}

void Generator::declare(const std::string& name, Sort sort, Traits traits) {
  visible_.push_back({nameNode(name, sort), std::move(traits)});
}

std::vector<Generator::Expression> Generator::known(Sort sort) const {
  std::vector<Expression> found;
  for (const Expression& each : visible_) {
    std::erase_if(found, [&](const Expression& outer) { return outer.node.text == each.node.text; });
    if (each.node.sort == sort) found.push_back(each);
  }
  return found;
}

bool Generator::knows(Sort sort) const { return !known(sort).empty(); }

Generator::Traits* Generator::traitsOf(const Node& node) {
  const auto found = std::find_if(visible_.rbegin(), visible_.rend(),
                                  [&](const Expression& each) { return node.isName(each.node.text); });
  return found != visible_.rend() ? &found->traits : nullptr;
}

bool Generator::mayRedeclare() const {
  return swarm_.has(context_.depth == 0 ? Feature::Redeclaration : Feature::LocalRedeclaration);
}

Generator::Set Generator::setOf(Pool pool, std::string_view name) {
  return 1U << static_cast<unsigned>(ranges::find(pool, name) - pool.begin());
}

}  // namespace paralox::lab::synthesis
