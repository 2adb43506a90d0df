// Classes, object literals and instances.

#include <algorithm>

#include "paralox/tools/lab/generate/generator.hpp"

namespace paralox::lab::synthesis {

std::optional<Node> Generator::classDeclaration() {
  const auto name = newName(swarm_.has(Feature::Reopening) ? Pool(kClassNames).first(2) : kClassNames,
                            swarm_.has(Feature::Reopening) && context_.depth == 0);
  if (!name) return std::nullopt;
  const Traits* earlier = swarm_.has(Feature::Reopening) ? traitsOf(nameNode(*name, Sort::Type)) : nullptr;
  const Set earlierMethods = earlier != nullptr ? earlier->methods : 0;
  // Hides an outer class of this name, since a class can't be its own parent.
  declare(*name, Sort::None, {});
  Expression declared = objectBody(Form::Class, setOf(kClassNames, *name));
  declared.node.text = *name;
  declared.traits.methods |= earlierMethods;
  declare(*name, Sort::Type, std::move(declared.traits));
  return std::move(declared.node);
}

Generator::Expression Generator::objectBody(Form form, Set identity) {
  Expression self{.traits = {.lineage = identity}};
  Traits& traits = self.traits;
  const bool inherits = swarm_.has(Feature::Inheritance) && !random_.oneIn(8);
  Nodes listed = swarm_.has(Feature::Lattices) ? latticeParents(traits)
                 : inherits                    ? parents(traits)
                                               : Nodes{};
  const Set outerMethods = std::exchange(context_.superMethods, traits.methods);

  Nodes members;
  if (form == Form::Literal) {
    for (const std::string_view name : fieldNames_) {
      if (!random_.oneIn(2)) continue;
      members.push_back({Form::Field, std::string(name), {freshString()}});
      traits.fields |= setOf(kFieldNames, name);
    }
  } else if (swarm_.has(Feature::Initializers) && !swarm_.has(Feature::Constructors) &&
             (listed.empty() || random_.oneIn(3))) {
    members.push_back(initializer(traits));
  }
  if (form == Form::Class && swarm_.has(Feature::ClassVariables)) addVariables(members, self);
  if (swarm_.has(Feature::Accessors)) addAccessors(members, self);
  if (swarm_.has(Feature::Operators)) addOperators(members, self);
  for (const std::string_view name : methodNames_) {
    // Most overriding happens halfway down: a root defines every method, and a join seldom does.
    const bool isSparseRoot =
        (swarm_.has(Feature::Lattices) || swarm_.has(Feature::Reopening)) && listed.empty();
    if (isSparseRoot ? random_.oneIn(3) : !random_.oneIn(1 + listed.size() * listed.size())) continue;
    do {
      addMethod(members, name, self);
    } while ((swarm_.has(Feature::MethodOverloads) || swarm_.has(Feature::OwnModifiers)) && random_.oneIn(3));
  }
  if (form == Form::Class && swarm_.wants(Feature::Constructors))
    members.insert(members.begin(), constructor(self, !listed.empty()));
  context_.superMethods = outerMethods;
  const Sort sort = form == Form::Literal ? Sort::Object : Sort::None;
  self.node = {form, "", {itemsNode(std::move(listed)), {Form::Body, "", std::move(members)}}, sort};
  return self;
}

Node Generator::initializer(Traits& traits) {
  const std::string field(random_.oneOf(fieldNames_));
  const std::string given(kVariableNames.front());
  traits.fields |= setOf(kFieldNames, field);
  const Node target{Form::Get, field, {nameNode("this", Sort::Object)}};
  const Node store{
      Form::Assign, "", {target, initTakesValue_ ? nameNode(given, Sort::Value) : freshString()}};
  const Nodes parameters = initTakesValue_ ? Nodes{{Form::Parameter, given}} : Nodes{};
  return {Form::Method, "init", {itemsNode(parameters), {Form::Body, "", {store}}}};
}

Nodes Generator::parents(Traits& child) {
  std::vector<Expression> candidates = types();
  Nodes listed;
  while (!candidates.empty() && (listed.empty() || swarm_.wants(Feature::SeveralParents))) {
    const Expression parent = random_.oneOf(candidates);
    listed.push_back(parent.node);
    child.inherit(parent.traits);
    // A parent that is listed beside its own ancestor often leaves no consistent order.
    const bool allowsKin = swarm_.has(Feature::Mistakes);
    std::erase_if(candidates, [&](const Expression& other) {
      const Set shared = other.traits.lineage & parent.traits.lineage;
      const bool isKin = shared == other.traits.lineage || shared == parent.traits.lineage;
      return other.node.text == parent.node.text || (isKin && shared != 0 && !allowsKin);
    });
  }
  return listed;
}

/// The ways to order ancestors agree on nearly all smaller hierarchies.
Nodes Generator::latticeParents(Traits& child) {
  constexpr std::size_t kRoots = 3;
  const std::vector<Expression> all = known(Sort::Type);
  if (all.size() < kRoots) return {};
  const bool isLast = all.size() >= kRoots + 2;
  const std::size_t first = isLast ? kRoots : random_.below(2);
  const std::size_t second = isLast ? kRoots + 1 : (first + random_.between(1, 2)) % kRoots;
  for (const std::size_t each : {first, second}) child.inherit(all[each].traits);
  return {all[first].node, all[second].node};
}

Generator::Expression Generator::newObject() {
  switch (
      swarm_.choose({{Feature::Literals, context_.depth == 0}, {Feature::Reflection, knows(Sort::Object)}})) {
    case Feature::Literals: return objectBody(Form::Literal, 0);
    case Feature::Reflection: {
      Expression original = object();
      return {builtInNode("clone", {original.node}, Sort::Object), std::move(original.traits)};
    }
    default: {
      const std::vector<Expression> all = types();
      return all.empty() ? objectBody(Form::Literal, 0) : construct(random_.oneOf(all));
    }
  }
}

/// An object that is at hand or easily made, with this lineage if there is one.
Generator::Expression Generator::object(Set lineage) {
  const auto fitting = [&](Sort sort) {
    std::vector<Expression> all = known(sort);
    std::erase_if(all, [&](const Expression& each) { return (each.traits.lineage & lineage) != lineage; });
    return all;
  };
  const std::vector<Expression> objects = fitting(Sort::Object);
  const std::vector<Expression> classes = fitting(Sort::Type);
  if (objects.empty() && classes.empty()) return {freshString()};
  if (objects.empty() || (!classes.empty() && random_.oneIn(4))) return construct(random_.oneOf(classes));
  // In a function the last one is a parameter or `this`.
  return random_.oneIn(2) ? objects.back() : random_.oneOf(objects);
}

Generator::Expression Generator::construct(const Expression& type) {
  Nodes passed;
  if (initTakesValue_ && type.traits.lineage != 0) passed.push_back(freshString());
  Node callee = type.node;
  callee.sort = Sort::Type;
  return {callNode(std::move(callee), std::move(passed), Sort::Object), type.traits};
}

/// What this program uses as parents and annotations.
std::vector<Generator::Expression> Generator::types() {
  std::vector<Expression> all = known(Sort::Type);
  if (!swarm_.has(Feature::ObjectsAsClasses)) return all;
  for (Expression& each : known(Sort::Object)) {
    if (each.node.text != "this") all.push_back(std::move(each));
  }
  return all;
}

Node Generator::reflection() {
  Node subject = object().node;
  switch (random_.below(4)) {
    case 0: return builtInNode("fields", {std::move(subject)});
    case 1: return builtInNode("parents", {std::move(subject)});
    case 2:
      if (knows(Sort::Type)) return builtInNode("isa", {std::move(subject), random_.oneOf(types()).node});
      [[fallthrough]];
    default: subject.sort = Sort::Value; return subject;
  }
}

}  // namespace paralox::lab::synthesis
