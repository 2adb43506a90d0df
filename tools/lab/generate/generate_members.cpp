// The members that are more than a plain method: variables, accessors, operators and constructors, and the
// modifiers of all. Languages differ mostly where a subclass declares a name again, so names are met often.

#include "paralox/tools/lab/generate/generator.hpp"

namespace paralox::lab::synthesis {
namespace {

Node ownMember(std::string_view name) {
  return {Form::Get, std::string(name), {nameNode("this", Sort::Object)}};
}

Node parameterNode() { return {Form::Parameter, std::string(kVariableNames.front())}; }

}  // namespace

std::vector<std::string> Generator::modifiersFor(std::string_view name, bool overrides) {
  const auto [habit, isNew] = habits_.try_emplace(name);
  if ((swarm_.has(Feature::Statics) || swarm_.has(Feature::Privacy)) && (isNew || random_.oneIn(4))) {
    habit->second.clear();
    // The last method can call the others, so it stays open to callers.
    const bool mayHide = name != kMethodNames.back();
    if (swarm_.has(Feature::Privacy) && mayHide && !random_.oneIn(3)) habit->second.emplace_back("private");
    if (swarm_.has(Feature::Statics) && !random_.oneIn(3)) habit->second.emplace_back("static");
  }
  std::vector<std::string> modifiers = habit->second;
  if (!ranges::contains(kMethodNames, name)) return modifiers;
  if (swarm_.has(Feature::Virtuals) && modifiers.empty() && !random_.oneIn(3))
    modifiers.emplace_back(overrides && !random_.oneIn(3) ? "override" : "virtual");
  if (swarm_.has(Feature::OwnModifiers) && random_.oneIn(2))
    modifiers.push_back(random_.oneOf(ownModifiers_));
  return modifiers;
}

void Generator::addMethod(Nodes& members, std::string_view name, Expression& self) {
  const Set bit = setOf(kMethodNames, name);
  Node head{.modifiers = modifiersFor(name, (context_.superMethods & bit) != 0)};
  const bool isStatic = head.has("static");
  (isStatic ? self.traits.staticMethods : self.traits.methods) |= bit;
  const Expression itself{.traits = isStatic ? self.traits.statics() : self.traits};
  Node& method = members.emplace_back(function(Form::Method, std::string(name), &itself).node);
  // A private member shows only through a method that uses it.
  if (swarm_.has(Feature::Privacy) && name == kMethodNames.back() && random_.oneIn(2))
    method.parts.back().parts.back().parts = {send(nameNode("this", Sort::Object), kMethodNames.front())};
  if (swarm_.has(Feature::MethodOverloads) && (context_.superMethods & bit) != 0 && random_.oneIn(3)) {
    Nodes passed;
    for (const Node& each : method.parts.front().parts) passed.push_back(nameNode(each.text, Sort::Object));
    const Node next{Form::Get, method.text, {nameNode("super", Sort::None)}};
    method.parts.back().parts.back().parts = {callNode(next, std::move(passed))};
  }
  method.modifiers = std::move(head.modifiers);
  if (swarm_.has(Feature::DeclaredTypes) && random_.oneIn(8)) method.type = "String";
}

void Generator::addVariables(Nodes& members, Expression& self) {
  for (const std::string_view name : fieldNames_) {
    if (random_.oneIn(self.traits.fields + self.traits.staticFields != 0 ? 2 : 4)) continue;
    const Set bit = setOf(kFieldNames, name);
    Node variable{.form = Form::Variable, .text = std::string(name), .modifiers = modifiersFor(name, false)};
    const bool holdsList = swarm_.has(Feature::Fields) && random_.oneIn(3);
    if (holdsList) {
      variable.parts = {listNode({}, Sort::Value)};
    } else if (!random_.oneIn(8)) {
      const bool readsOther = random_.oneIn(6);
      variable.parts = {readsOther ? ownMember(random_.oneOf(fieldNames_)) : freshString()};
      if (swarm_.has(Feature::DeclaredTypes) && random_.oneIn(4)) variable.type = "String";
    }
    self.traits.lists = holdsList ? self.traits.lists | bit : self.traits.lists & ~bit;
    (variable.has("static") ? self.traits.staticFields : self.traits.fields) |= bit;
    members.push_back(std::move(variable));
  }
}

/// A getter, a setter or both. The setter keeps its value in the last field, and so may call itself.
void Generator::addAccessors(Nodes& members, Expression& self) {
  const std::string_view name = kFieldNames.front();
  const std::vector<std::string> modifiers = modifiersFor(name, false);
  for (const std::string_view kind : {"get", "set"}) {
    if (random_.oneIn(3)) continue;
    Node& accessor =
        members.emplace_back(fixedMethod(name, kind == "set" ? Nodes{parameterNode()} : Nodes{}, self));
    accessor.modifiers = modifiers;
    accessor.modifiers.emplace_back(kind);
    (accessor.has("static") ? self.traits.staticFields : self.traits.fields) |= setOf(kFieldNames, name);
    if (kind == "get") continue;
    const Node store{
        Form::Assign, "", {ownMember(fieldNames_.back()), nameNode(parameterNode().text, Sort::Value)}};
    accessor.parts.back().parts = {random_.oneIn(4) ? store : printNode(freshString())};
  }
}

void Generator::addOperators(Nodes& members, Expression& self) {
  for (const bool isOnRight : {false, true}) {
    for (const std::string_view sign : kSigns) {
      if (!random_.oneIn(sign == "+" ? 2 : 4) || (isOnRight && sign == "[]")) continue;
      Node& method = members.emplace_back(fixedMethod(sign, {parameterNode()}, self));
      if (isOnRight) method.modifiers = {"right"};
      (isOnRight ? self.traits.rightOperators : self.traits.operators) |= setOf(kSigns, sign);
    }
  }
}

/// An `init` that may call its parent's, set a field, and show what the half-made object answers.
Node Generator::constructor(Expression& self, bool hasParents) {
  const Scope scope(*this);
  context_.function = "init";
  Nodes steps;
  if (hasParents ? !random_.oneIn(3) : random_.oneIn(12)) {
    const Nodes passed = initTakesValue_ ? Nodes{freshString()} : Nodes{};
    steps.push_back(
        {Form::Evaluate, "", {callNode({Form::Get, "init", {nameNode("super", Sort::None)}}, passed)}});
  }
  Node made = initializer(self.traits);
  if (random_.oneIn(2)) steps.push_back(std::move(made.parts.back().parts.front()));
  declare("this", Sort::Object, self.traits);
  if (auto shown = selfSend(); shown && !random_.oneIn(4)) steps.push_back(printNode(std::move(*shown)));
  if (steps.size() > 1 && random_.oneIn(4)) std::swap(steps.front(), steps.back());
  made.parts.back().parts = std::move(steps);
  return made;
}

/// A method whose parameters the language fixes.
Node Generator::fixedMethod(std::string_view name, Nodes parameters, const Expression& self) {
  const Scope scope(*this);
  context_.function = name;
  declare("this", Sort::Object, self.traits);
  const Node result{Form::Return, "", {random_.oneIn(4) ? value() : freshString()}};
  return {Form::Method, std::string(name), {itemsNode(std::move(parameters)), {Form::Body, "", {result}}}};
}

/// A call or a read on `this`, or now and then on another object from inside this one's class.
std::optional<Node> Generator::selfSend() {
  Node receiver = nameNode("this", Sort::Object);
  const Traits traits = *traitsOf(receiver);
  if (swarm_.has(Feature::Privacy) && random_.oneIn(3)) {
    const char* made = setOf(kClassNames, "A") == traits.lineage ? "A" : "B";
    receiver = construct({nameNode(made, Sort::Type), traits}).node;
  }
  const auto method = member(methodNames_, traits.methods);
  if (method && mayCall(*method, kMethodNames)) return send(std::move(receiver), *method);
  const auto field = member(fieldNames_, traits.fields);
  return field ? std::optional(Node{Form::Get, *field, {std::move(receiver)}}) : std::nullopt;
}

Node Generator::operation(const Node& operand, std::string_view sign, bool isOnRight) {
  if (sign == "[]") return {Form::Index, "", {operand, numberNode(0)}};
  const Node other = random_.oneIn(2) ? object().node : numberNode(1);
  return {Form::Binary, std::string(sign), isOnRight ? Nodes{other, operand} : Nodes{operand, other}};
}

/// The name of a class that the value belongs to, if there is one.
std::string Generator::supertypeOf(const Traits& value) {
  std::vector<Expression> fitting = known(Sort::Type);
  std::erase_if(fitting, [&](const Expression& type) { return (type.traits.lineage & ~value.lineage) != 0; });
  return fitting.empty() ? "" : random_.oneOf(fitting).node.text;
}

}  // namespace paralox::lab::synthesis
