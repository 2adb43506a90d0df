// Statements, and the functions that hold them.

#include <algorithm>

#include "paralox/tools/lab/generate/generator.hpp"

namespace paralox::lab::synthesis {
namespace {

constexpr std::size_t kDeepest = 2;
constexpr int kTurns = 2;

}  // namespace

void Generator::addStatements(Nodes& body, std::size_t count) {
  const std::size_t goal = body.size() + count;
  for (std::size_t tries = 0; tries < 3 * count && body.size() < goal; ++tries) {
    if (auto next = statement()) body.push_back(std::move(*next));
  }
}

/// Prints all that is in reach, so that no difference stays hidden in a variable.
void Generator::addObservations(Nodes& body) {
  for (const Expression& each : known(Sort::Value)) body.push_back(printNode(each.node));
  for (const Expression& each : known(Sort::Function)) {
    if (!mayCall(each.node.text, kFunctionNames)) continue;
    body.push_back(printNode(call(each)));
    if (parameterSort_ == Sort::Object) body.push_back(printNode(call(each)));
  }
  if (swarm_.has(Feature::Disorder) && body.size() > 1 && random_.oneIn(2))
    std::rotate(body.begin() + static_cast<std::ptrdiff_t>(random_.below(body.size())), body.end() - 1,
                body.end());
  if (context_.depth > 0) return;
  std::vector<Expression> objects = known(Sort::Object);
  for (const Expression& type : known(Sort::Type)) objects.push_back(construct(type));
  for (const Expression& each : objects) observeMembers(body, each);
  for (const Expression& type : known(Sort::Type)) {
    if ((type.traits.staticFields & 1U) != 0 && random_.oneIn(2))
      body.push_back(
          {Form::Assign, "", {{Form::Get, std::string(kFieldNames.front()), {type.node}}, freshString()}});
  }
  for (const Expression& type : known(Sort::Type)) {
    observeMembers(body, {type.node, type.traits.statics()});
    // Few variants let an instance reach them, so this comes last and seldom.
    if (swarm_.has(Feature::Statics) && random_.oneIn(4))
      observeMembers(body, {construct(type).node, type.traits.statics()});
  }
}

void Generator::observeMembers(Nodes& body, const Expression& owner) {
  const auto& [node, traits] = owner;
  // Under most variants a private member fails here, which would hide all that follows.
  const auto isShown = [&](Set present, Pool pool, std::string_view name) {
    if ((present & setOf(pool, name)) == 0) return false;
    return !ranges::contains(habits_[name], "private") || random_.oneIn(8);
  };
  for (const std::string_view name : methodNames_) {
    if (isShown(traits.methods, kMethodNames, name)) body.push_back(printNode(send(node, name)));
  }
  for (const std::string_view name : fieldNames_) {
    if (isShown(traits.fields, kFieldNames, name))
      body.push_back(printNode({Form::Get, std::string(name), {node}}));
  }
  for (const bool isOnRight : {false, true}) {
    for (const std::string_view sign : kSigns) {
      if (((isOnRight ? traits.rightOperators : traits.operators) & setOf(kSigns, sign)) != 0)
        body.push_back(printNode(operation(node, sign, isOnRight)));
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
                         {Feature::Words, hasObjects},
                         {Feature::ItemLoops, nests}})) {
    case Feature::ItemLoops: return nested(Form::ForIn);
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
    default: return context_.function.empty() ? std::optional(printNode(value())) : std::nullopt;
  }
}

std::optional<Node> Generator::variable(Pool pool, Sort sort) {
  const auto name = newName(pool, sort != Sort::Object && mayRedeclare());
  if (!name) return std::nullopt;
  // A local that its own initializer reads is refused wherever one that is declared twice is.
  const bool hidden = context_.depth > 0 && !mayRedeclare();
  if (hidden) declare(*name, Sort::None, {});
  Expression initial = expression(sort, *name);
  Node declaration{Form::Var, *name, {std::move(initial.node)}};
  if (sort == Sort::Object && swarm_.wants(Feature::DeclaredTypes))
    declaration.type = supertypeOf(initial.traits);
  declare(*name, sort, std::move(initial.traits));
  return declaration;
}

std::optional<Node> Generator::assignment(Sort sort) {
  Node target = random_.oneOf(known(sort)).node;
  Expression assigned = expression(sort, target.text);
  *traitsOf(target) = std::move(assigned.traits);
  target.sort = Sort::None;
  const bool appends = sort == Sort::Value && swarm_.wants(Feature::Shorthands);
  return Node{Form::Assign, appends ? "+" : "", {std::move(target), std::move(assigned.node)}};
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
  if (form != Form::Block) {
    node.text = kLoopNames[context_.depth - 1];
    node.parts.push_back(form == Form::For ? numberNode(kTurns)
                                           : listNode({numberNode(0), numberNode(1)}, Sort::None));
    declare(node.text, Sort::Count, {});
  }
  Node body;
  if (form != Form::Block && swarm_.has(Feature::ItemLoops) && knows(Sort::Function) && random_.oneIn(2))
    body.parts.push_back(keepingFirstTurn(node.text));
  addStatements(body.parts, random_.between(1, 4));
  if (context_.function.empty() && !random_.oneIn(3)) addObservations(body.parts);
  if (form == Form::For && swarm_.has(Feature::Shorthands) && random_.oneIn(2))
    body.parts.push_back({Form::Assign, "+", {nameNode(node.text, Sort::None), numberNode(1)}});
  node.parts.push_back(std::move(body));
  return node;
}

/// `if (i < 1) f = fun () { return i; };`, which shows whether the next turn has the same variable.
Node Generator::keepingFirstTurn(const std::string& counter) {
  const Node count = nameNode(counter, Sort::Count);
  const Node kept = nameNode(random_.oneOf(known(Sort::Function)).node.text, Sort::None);
  Node closure = function(Form::Lambda, kept.text).node;
  closure.parts.back().parts = {{Form::Return, "", {count}}};
  const Node store{Form::Assign, "", {kept, std::move(closure)}};
  return {Form::If, "", {{Form::Binary, "<", {count, numberNode(1)}}, {Form::Body, "", {store}}}};
}

Node Generator::memberAssignment(Pool pool) {
  const bool isField = pool.front() == kFieldNames.front();
  const bool onClass = knows(Sort::Type) && (swarm_.wants(Feature::ObjectsAsClasses) ||
                                             (swarm_.has(Feature::Statics) && random_.oneIn(2)));
  Node owner = random_.oneOf(known(onClass ? Sort::Type : Sort::Object)).node;
  const std::string name(random_.oneOf(pool));
  Node stored = isField ? value() : callable(name).node;
  Traits& traits = *traitsOf(owner);
  if (isField && (traits.lists & setOf(pool, name)) != 0) {
    const Node list{Form::Get, name, {std::move(owner)}};
    return {Form::Evaluate, "", {builtInNode("push", {list, std::move(stored)}, Sort::None)}};
  }
  if (!onClass || !swarm_.has(Feature::Statics))
    (isField ? traits.fields : traits.methods) |= setOf(pool, name);
  return {Form::Assign, "", {{Form::Get, name, {std::move(owner)}}, std::move(stored)}};
}

Node Generator::blockEdit() {
  const Node block = known(Sort::Words).front().node;
  if (arity_ == 0 && random_.oneIn(3)) {
    const Node word{Form::Word, std::string(random_.oneOf(methodNames_))};
    return {Form::Evaluate, "", {builtInNode("push", {block, word}, Sort::None)}};
  }
  if (random_.oneIn(2)) return printNode(builtInNode("perform", {block, object().node}));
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
  if (swarm_.has(Feature::Nonlocals) && knows(Sort::Value) && random_.oneIn(2)) {
    Node update = *assignment(Sort::Value);
    if (arity_ == 0 && random_.oneIn(2)) body.parts.push_back({Form::Nonlocal, "", {update.parts[0]}});
    body.parts.push_back(std::move(update));
  }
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
  if (swarm_.has(Feature::MethodOverloads) && parameterSort_ == Sort::Count) {
    if (random_.oneIn(2)) node.parts.push_back(nameNode("Number", Sort::Type));
  } else if (swarm_.has(Feature::MethodOverloads)) {
    // A method may name its own class, or the one after it.
    node.parts.push_back(nameNode(std::string(random_.oneOf(Pool(kClassNames).first(2))), Sort::Type));
  } else if (parameterSort_ == Sort::Object && knows(Sort::Type) && swarm_.wants(Feature::Annotations)) {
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
