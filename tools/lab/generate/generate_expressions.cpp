// Values, calls and things that can be called.

#include <range/v3/algorithm/find.hpp>

#include "paralox/tools/lab/generate/generator.hpp"

namespace paralox::lab::synthesis {
namespace {

constexpr std::size_t kDeepestValue = 2;

}  // namespace

Generator::Expression Generator::expression(Sort sort, const std::string& destination) {
  switch (sort) {
    case Sort::Object: return newObject();
    case Sort::Function: return callable(destination);
    case Sort::Words: return {words()};
    default: return {random_.oneIn(4) ? value() : freshString()};
  }
}

Node Generator::value() {
  std::vector<Expression> functions = known(Sort::Function);
  std::erase_if(functions, [&](const Expression& each) { return !mayCall(each.node.text, kFunctionNames); });
  const bool nests = valueDepth_ < kDeepestValue;
  const bool hasObjects = knows(Sort::Object) || knows(Sort::Type);
  const Node self = nameNode("this", Sort::Value);
  const bool inMethod = traitsOf(self) != nullptr;
  const bool overrides = (context_.superMethods & setOf(kMethodNames, context_.function)) != 0;

  ++valueDepth_;
  std::optional<Node> node;
  switch (swarm_.choose(
      {{Feature::Variables, knows(Sort::Value)},
       {Feature::Loops, knows(Sort::Count)},
       {Feature::Calls, nests && !functions.empty()},
       {Feature::Sends, nests && hasObjects},
       {Feature::Fields, knows(Sort::Object)},
       {Feature::This, inMethod},
       {Feature::Super, nests && overrides},
       {Feature::Joining, valueDepth_ == 1 && overrides},
       {Feature::Reflection, hasObjects && random_.oneIn(4)},
       {Feature::Words, nests && hasObjects && context_.function.empty()},
       {Feature::Mistakes},
       {Feature::SelfSends, nests && inMethod},
       {Feature::Operators, nests && hasObjects && context_.function.empty()},
       {Feature::Shorthands, valueDepth_ == 1 && knows(Sort::Value)},
       {Feature::ListBuiltIns, valueDepth_ == 1},
       {Feature::OddSends, valueDepth_ == 1 && knows(Sort::Object) && context_.function.empty()}})) {
    case Feature::OddSends: node = oddSend(); break;
    case Feature::SelfSends: node = selfSend(); break;
    case Feature::Operators: {
      const std::string_view sign = random_.oneOf(kSigns);
      const Node operand = object().node;
      node = operation(operand, sign, random_.oneIn(3));
      break;
    }
    case Feature::Shorthands:
      node = {Form::Conditional, "", {random_.oneOf(known(Sort::Value)).node, value(), freshString()}};
      break;
    case Feature::ListBuiltIns: node = listBuiltIn(); break;
    case Feature::Variables: node = random_.oneOf(known(Sort::Value)).node; break;
    case Feature::Loops: node = random_.oneOf(known(Sort::Count)).node; break;
    case Feature::Calls: node = call(random_.oneOf(functions)); break;
    case Feature::Sends: node = send(); break;
    case Feature::Fields: {
      const Expression owner = object();
      if (auto name = member(fieldNames_, owner.traits.fields)) node = {Form::Get, *name, {owner.node}};
      break;
    }
    case Feature::This: node = self; break;
    case Feature::Super: node = send(nameNode("super", Sort::None), context_.function); break;
    case Feature::Joining: node = {Form::Binary, "+", {freshString(), builtInNode("str", {value()})}}; break;
    case Feature::Reflection: node = reflection(); break;
    case Feature::Words: node = builtInNode("perform", {words(), object().node}); break;
    case Feature::Mistakes:
      // A name that may not be declared yet, or the function's own.
      node = nameNode(std::string(random_.oneOf(random_.oneIn(2) ? variableNames_ : functionNames_)),
                      Sort::Value);
      break;
    default: break;
  }
  --valueDepth_;
  if (!node) return freshString();
  node->sort = Sort::Value;
  return std::move(*node);
}

/// No two are alike, so the output shows which was reached.
Node Generator::freshString() { return stringNode(std::to_string(++strings_)); }

Node Generator::call(const Expression& callee) {
  Nodes passed = arguments(callee.traits);
  if (callee.traits.isMethod && swarm_.has(Feature::PassedReceivers))
    passed.insert(passed.begin(), object().node);
  return callNode(callee.node, std::move(passed));
}

std::optional<Node> Generator::send() {
  const Expression receiver = object();
  const auto name = member(methodNames_, receiver.traits.methods);
  if (!name || !mayCall(*name, kMethodNames)) return std::nullopt;
  if (!swarm_.wants(Feature::GenericCalls)) return send(receiver.node, *name);
  Nodes passed = arguments({});
  passed.insert(passed.begin(), receiver.node);
  return callNode(nameNode(*name, Sort::None), std::move(passed));
}

Node Generator::send(Node receiver, std::string_view method) {
  return callNode({Form::Get, std::string(method), {std::move(receiver)}}, arguments({}));
}

/// Something to keep in the variable or field `destination`, and call later.
Generator::Expression Generator::callable(const std::string& destination) {
  switch (swarm_.choose({{Feature::MethodReads, knows(Sort::Object) || knows(Sort::Type)},
                         {Feature::Makers, knows(Sort::Maker)},
                         {Feature::Reassignment, knows(Sort::Function) && random_.oneIn(3)},
                         {Feature::FreeMethods}})) {
    case Feature::MethodReads: {
      const Expression owner = object();
      const auto name = member(methodNames_, owner.traits.methods);
      if (!name) break;
      return {{Form::Get, *name, {owner.node}, Sort::Function}, {.isMethod = true}};
    }
    case Feature::Makers: return {callNode(known(Sort::Maker).front().node, {}, Sort::Function)};
    case Feature::Reassignment: return random_.oneOf(known(Sort::Function));
    case Feature::FreeMethods: {
      const Expression anyone;
      return function(Form::Lambda, destination, &anyone);
    }
    default: break;
  }
  return function(Form::Lambda, destination);
}

Nodes Generator::arguments(const Traits& callee) {
  Nodes passed;
  for (std::size_t i = 0; i < arity_; ++i) {
    // A function may pass on its own parameter, whatever the callee is believed to need.
    const Node own = nameNode(std::string(kObjectParameterNames[i]), Sort::Object);
    if (traitsOf(own) != nullptr && random_.oneIn(2)) {
      passed.push_back(own);
      continue;
    }
    if (swarm_.has(Feature::MethodOverloads) && parameterSort_ == Sort::Object && random_.oneIn(8)) {
      passed.push_back(nameNode("nil", Sort::None));
      continue;
    }
    switch (parameterSort_) {
      case Sort::Object:
        passed.push_back(object(i < callee.annotations.size() ? callee.annotations[i] : 0).node);
        break;
      case Sort::Count: passed.push_back(numberNode(1)); break;
      default: passed.push_back(expression(Sort::Value, "").node);
    }
  }
  if (swarm_.has(Feature::Miscounts) && random_.oneIn(4)) passed.resize(arity_ == 1 ? 0 : 1, freshString());
  return passed;
}

Node Generator::oddSend() {
  const Pool names = swarm_.has(Feature::ClassVariables) && random_.oneIn(2) ? fieldNames_ : methodNames_;
  const Node method{Form::Get, std::string(names.front()), {random_.oneOf(known(Sort::Object)).node}};
  if (random_.oneIn(3)) return {Form::Binary, "==", {method, method}};
  Nodes passed = arguments({});
  if (passed.empty() || random_.oneIn(3)) return callNode({Form::Group, "", {method}}, std::move(passed));
  passed.front() = {Form::Binary, "=", {method, callable(method.text).node}};
  return callNode(method, std::move(passed));
}

Node Generator::listBuiltIn() {
  static constexpr auto kBitNames = poolOf("bitAnd", "bitOr", "bitXor");
  Node list = builtInNode("filled", {numberNode(2), value()});
  if (random_.oneIn(4))
    return builtInNode(std::string(random_.oneOf(kBitNames)), {numberNode(3), numberNode(6)});
  if (random_.oneIn(3)) return builtInNode("indexOf", {std::move(list), value()});
  if (arity_ == 0) return list;
  const std::string name = arity_ == 2 ? "sort" : random_.oneIn(2) ? "map" : "filter";
  return builtInNode(name, {std::move(list), callable(std::string(functionNames_.front())).node});
}

Node Generator::words() {
  Nodes items;
  do {
    items.push_back({Form::Word, std::string(random_.oneOf(methodNames_))});
    for (Node& argument : arguments({})) items.push_back(std::move(argument));
  } while (random_.oneIn(3));
  return listNode(std::move(items), Sort::Words);
}

std::optional<std::string> Generator::member(Pool pool, Set present) {
  const std::string name(random_.oneOf(pool));
  const bool usable = (present & setOf(pool, name)) != 0 || swarm_.has(Feature::Mistakes);
  return usable ? std::optional(name) : std::nullopt;
}

/// A function calls only those before it in its own pool, so that few programs recurse for ever.
bool Generator::mayCall(std::string_view name, Pool pool) const {
  return ranges::find(pool, name) < ranges::find(pool, context_.function);
}

}  // namespace paralox::lab::synthesis
