// Statements, and the functions that hold them.

#include "paralox/tools/lab/generate/generator.hpp"

namespace paralox::lab::synthesis {
namespace {

constexpr std::size_t kDeepest = 2;
constexpr int kTurns = 2;

Node printOf(Node value) {
  value.sort = Sort::Value;
  return {Form::Print, "", {std::move(value)}};
}

}  // namespace

void Generator::addStatements(Nodes& body, std::size_t count) {
  const std::size_t goal = body.size() + count;
  for (std::size_t tries = 0; tries < 3 * count && body.size() < goal; ++tries) {
    if (auto next = statement()) body.push_back(std::move(*next));
  }
}

/// Prints all that is in reach, so that no difference stays hidden in a variable.
void Generator::addObservations(Nodes& body) {
  for (const Expression& each : known(Sort::Value)) body.push_back(printOf(each.node));
  for (const Expression& each : known(Sort::Function)) {
    if (!mayCall(each.node.text, kFunctionNames)) continue;
    body.push_back(printOf(call(each)));
    if (parameterSort_ == Sort::Object) body.push_back(printOf(call(each)));
  }
  if (context_.depth > 0) return;
  std::vector<Expression> objects = known(Sort::Object);
  for (const Expression& type : known(Sort::Type)) objects.push_back(construct(type));
  for (const auto& [node, traits] : objects) {
    for (const std::string_view name : methodNames_) {
      if ((traits.methods & setOf(kMethodNames, name)) != 0) body.push_back(printOf(send(node, name)));
    }
    for (const std::string_view name : fieldNames_) {
      if ((traits.fields & setOf(kFieldNames, name)) != 0)
        body.push_back(printOf({Form::Get, std::string(name), {node}}));
    }
  }
}

std::optional<Node> Generator::statement() {
  const bool nests = context_.depth < kDeepest;
  const bool outermost = context_.depth == 0;
  const bool hasObjects = knows(Sort::Object);
  switch (swarm_.choose({{Feature::Variables},
                         {Feature::Assignment, knows(Sort::Value)},
                         {Feature::Functions, nests},
                         {Feature::Closures, nests},
                         {Feature::Reassignment, nests && knows(Sort::Function)},
                         {Feature::Makers, outermost},
                         {Feature::Blocks, nests},
                         {Feature::Loops, nests},
                         {Feature::Redeclaration, nests && swarm_.has(Feature::Classes)},
                         {Feature::Instances, nests && !types().empty()},
                         {Feature::Literals, outermost},
                         {Feature::Fields, hasObjects},
                         {Feature::StoredFunctions, nests && hasObjects},
                         {Feature::MethodReads, nests && hasObjects},
                         {Feature::SetParents, hasObjects},
                         {Feature::Words, hasObjects}})) {
    case Feature::Variables: return variable(variableNames_, Sort::Value);
    case Feature::Assignment: return assignment(Sort::Value);
    case Feature::Functions: return functionDeclaration();
    case Feature::Closures:
    case Feature::MethodReads: return variable(functionNames_, Sort::Function);
    case Feature::Reassignment: return assignment(Sort::Function);
    case Feature::Makers: return maker();
    case Feature::Blocks: return nested(Form::Block);
    case Feature::Loops: return nested(Form::For);
    case Feature::Redeclaration: return classDeclaration();
    case Feature::Instances:
    case Feature::Literals: return variable(kObjectNames, Sort::Object);
    case Feature::Fields: return memberAssignment(fieldNames_);
    case Feature::StoredFunctions: return memberAssignment(methodNames_);
    case Feature::SetParents: {
      Expression child = object();
      Node list = listNode(parents(child.traits), Sort::None);
      return Node{Form::Evaluate, "", {builtInNode("setParents", {child.node, std::move(list)}, Sort::None)}};
    }
    case Feature::Words: return knows(Sort::Words) ? blockEdit() : variable(kBlockNames, Sort::Words);
    default: return context_.function.empty() ? std::optional(printOf(value())) : std::nullopt;
  }
}

std::optional<Node> Generator::variable(Pool pool, Sort sort) {
  const auto name = newName(pool, sort != Sort::Object && mayRedeclare());
  if (!name) return std::nullopt;
  // A local that its own initializer reads is refused wherever one that is declared twice is.
  const bool hidden = context_.depth > 0 && !mayRedeclare();
  if (hidden) declare(*name, Sort::None, {});
  Expression initial = expression(sort, *name);
  declare(*name, sort, std::move(initial.traits));
  return Node{Form::Var, *name, {std::move(initial.node)}};
}

std::optional<Node> Generator::assignment(Sort sort) {
  Node target = random_.oneOf(known(sort)).node;
  Expression assigned = expression(sort, target.text);
  *traitsOf(target) = std::move(assigned.traits);
  target.sort = Sort::None;
  return Node{Form::Assign, "", {std::move(target), std::move(assigned.node)}};
}

std::optional<Node> Generator::functionDeclaration() {
  if (knows(Sort::Type) && swarm_.wants(Feature::FreeMethods)) {
    const Expression owner = random_.oneOf(known(Sort::Type));
    return function(Form::Fun, std::string(random_.oneOf(methodNames_)), &owner).node;
  }
  const bool overloads = parameterSort_ == Sort::Object && context_.depth == 0;
  const auto name = newName(functionNames_, overloads || mayRedeclare());
  if (!name) return std::nullopt;
  Expression declared = function(Form::Fun, *name);
  declare(*name, Sort::Function, std::move(declared.traits));
  return std::move(declared.node);
}

/// A function whose closure outlives it.
std::optional<Node> Generator::maker() {
  const auto name = newName(kMakerNames, false);
  if (!name) return std::nullopt;
  Node body;
  {
    const Scope scope(*this);
    context_.function = *name;
    addStatements(body.parts, random_.between(1, 3));
    body.parts.push_back({Form::Return, "", {callable(std::string(functionNames_.front())).node}});
  }
  declare(*name, Sort::Maker, {});
  return Node{Form::Fun, *name, {itemsNode({}), std::move(body)}};
}

Node Generator::nested(Form form) {
  Node node{form};
  const Scope scope(*this);
  if (form == Form::For) {
    node.text = kLoopNames[context_.depth - 1];
    node.parts.push_back(numberNode(kTurns));
    declare(node.text, Sort::Count, {});
  }
  Node body;
  addStatements(body.parts, random_.between(1, 4));
  if (context_.function.empty() && !random_.oneIn(3)) addObservations(body.parts);
  node.parts.push_back(std::move(body));
  return node;
}

Node Generator::memberAssignment(Pool pool) {
  const bool isField = pool.front() == kFieldNames.front();
  const bool onClass = knows(Sort::Type) && swarm_.wants(Feature::ObjectsAsClasses);
  Node owner = random_.oneOf(known(onClass ? Sort::Type : Sort::Object)).node;
  const std::string name(random_.oneOf(pool));
  Node stored = isField ? value() : callable(name).node;
  Traits& traits = *traitsOf(owner);
  (isField ? traits.fields : traits.methods) |= setOf(pool, name);
  return {Form::Assign, "", {{Form::Get, name, {std::move(owner)}}, std::move(stored)}};
}

Node Generator::blockEdit() {
  const Node block = known(Sort::Words).front().node;
  if (arity_ == 0 && random_.oneIn(3)) {
    const Node word{Form::Word, std::string(random_.oneOf(methodNames_))};
    return {Form::Evaluate, "", {builtInNode("push", {block, word}, Sort::None)}};
  }
  if (random_.oneIn(2)) return printOf(builtInNode("perform", {block, object().node}));
  return {Form::Evaluate, "", {builtInNode("bind", {block, object().node}, Sort::None)}};
}

/// With `self` it is a method. Outside a class it then lists `this`, annotated if `self` is a class.
Generator::Expression Generator::function(Form form, const std::string& name, const Expression* self) {
  const Scope scope(*this);
  context_.function = name;
  Traits traits{.isMethod = self != nullptr};
  Nodes parameters;
  if (self != nullptr) declare("this", Sort::Object, self->traits);
  if (self != nullptr && form != Form::Method) {
    parameters.push_back(
        {Form::Parameter, "this", self->node.sort == Sort::Type ? Nodes{self->node} : Nodes{}});
  }
  for (std::size_t i = 0; i < arity_; ++i) parameters.push_back(parameter(i, traits));

  Node body;
  if (form == Form::Fun && self == nullptr && parameterSort_ == Sort::Count &&
      swarm_.wants(Feature::Recursion))
    body.parts.push_back(recursion(name));
  if (random_.oneIn(3)) addStatements(body.parts, random_.between(1, 2));
  body.parts.push_back({Form::Return, "", {value()}});
  const bool anonymous = form == Form::Lambda;
  return {{form,
           anonymous ? "" : name,
           {itemsNode(std::move(parameters)), std::move(body)},
           anonymous ? Sort::Function : Sort::None},
          std::move(traits)};
}

Node Generator::parameter(std::size_t index, Traits& function) {
  const Pool pool = parameterSort_ == Sort::Object  ? kObjectParameterNames
                    : parameterSort_ == Sort::Count ? kCountNames
                                                    : kVariableNames;
  Node node{Form::Parameter, std::string(pool[index])};
  Traits traits;
  if (parameterSort_ == Sort::Object && knows(Sort::Type) && swarm_.wants(Feature::Annotations)) {
    Expression type = random_.oneOf(types());
    node.parts.push_back(std::move(type.node));
    traits = std::move(type.traits);
  }
  function.annotations.push_back(traits.lineage);
  declare(node.text, parameterSort_, std::move(traits));
  return node;
}

/// `if (n > 0) return name(n - 1);`
Node Generator::recursion(const std::string& name) {
  const Node count = nameNode(std::string(kCountNames.front()), Sort::Count);
  Nodes passed = arguments({});
  passed.front() = {Form::Binary, "-", {count, numberNode(1)}};
  const Node again{Form::Return, "", {callNode(nameNode(name, Sort::Function), std::move(passed))}};
  return {Form::If, "", {{Form::Binary, ">", {count, numberNode(0)}}, {Form::Body, "", {again}}}};
}

}  // namespace paralox::lab::synthesis
