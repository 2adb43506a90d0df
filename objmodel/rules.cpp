#include "paralox/objmodel/rules.hpp"

namespace paralox {
namespace {

const RuleOf<ScopeRule>& scopeRule() {
  static const RuleOf<ScopeRule> kRule{
      "scope",
      "Which declaration does a name mean?",
      {{ScopeRule::Hybrid,
        {"hybrid", "the visible one for a local; for a global, whatever has the name when it is used"}},
       {ScopeRule::Early, {"early", "the one visible where the name is written, at top level too"}},
       {ScopeRule::Hoisted, {"hoisted", "as early, but a function or class is visible throughout its scope"}},
       {ScopeRule::Late, {"late", "the innermost one that has run by the time the name is used"}},
       {ScopeRule::Dynamic,
        {"dynamic", "as late, but in the callers' scopes instead of the enclosing ones"}}}};
  return kRule;
}

std::vector<std::string> fixedAtCompileTime() { return {"scope=hybrid", "scope=early"}; }

const RuleOf<bool>& shadowRule() {
  static const RuleOf<bool> kRule{
      "shadow",
      "May a scope declare one name twice?",
      {{false, {"error", "only the top level may; and a local can't be read in its own initializer"}},
       {true, {"allow", "yes, and the initializer sees the earlier variable"}}}};
  return kRule;
}

const RuleOf<bool>& captureRule() {
  static const RuleOf<bool> kRule{
      "capture",
      "What does a closure keep of a variable?",
      {{false, {"shared", "the variable itself"}},
       {true, {"copy", "a private copy, made when the closure is", fixedAtCompileTime()}}}};
  return kRule;
}

const RuleOf<SelfReference>& selfReferenceRule() {
  static const RuleOf<SelfReference> kRule{
      "selfref",
      "What does a function's name mean in its own body?",
      {{SelfReference::Self, {"self", "the same as anywhere else"}},
       {SelfReference::Previous,
        {"previous", "the value that it had before the declaration ran", fixedAtCompileTime()}},
       {SelfReference::Either,
        {"either", "the previous value if there was one, else the function", fixedAtCompileTime()}}}};
  return kRule;
}

const RuleOf<bool>& loopVariableRule() {
  static const RuleOf<bool> kRule{
      "loopvar",
      "How many variables does a for loop have?",
      {{false, {"shared", "one for the whole loop"}}, {true, {"fresh", "one for each turn"}}}};
  return kRule;
}

const RuleOf<WordBinding>& wordsRule() {
  static const RuleOf<WordBinding> kRule{
      "words",
      "When is a word in a block looked up?",
      {{WordBinding::Jit, {"jit", "when it is first met; later runs only check the binding"}},
       {WordBinding::Late, {"late", "every time"}},
       {WordBinding::Definition, {"definition", "by bind(); a word that is not bound is an error"}}}};
  return kRule;
}

}  // namespace

const RuleOf<ThisBinding>& thisRule() {
  static const RuleOf<ThisBinding> kRule{
      "this",
      "What does reading a method give?",
      {{ThisBinding::Bound, {"bound", "a method that keeps its receiver for good"}},
       {ThisBinding::CallSite, {"callsite", "the method alone; a plain call leaves this nil"}},
       {ThisBinding::Explicit,
        {"explicit", "the method alone; a plain call passes this as the first argument"}}}};
  return kRule;
}

const RuleOf<ParentOrder>& mroRule() {
  static const RuleOf<ParentOrder> kRule{
      "mro",
      "In what order are several parents searched?",
      {{ParentOrder::C3, {"c3", "each class before its ancestors, and parents as listed"}},
       {ParentOrder::DepthFirst, {"depth-first", "all of the first parent's line, then the next"}}}};
  return kRule;
}

const RuleOf<CallPreference>& callsRule() {
  static const RuleOf<CallPreference> kRule{
      "calls",
      "If a field and a method share a name, which does a dotted call run?",
      {{CallPreference::FieldFirst, {"field-first", "the field"}},
       {CallPreference::MethodFirst, {"method-first", "the method"}}}};
  return kRule;
}

const RuleOf<bool>& fieldsRule() {
  static const RuleOf<bool> kRule{
      "fields",
      "Where does a var in a class body live?",
      {{false, {"instance", "in each instance, which gets its own value before init runs"}},
       {true, {"shared", "in the class, where its one value serves all instances"}}}};
  return kRule;
}

const RuleOf<bool>& staticsRule() {
  static const RuleOf<bool> kRule{"statics",
                                  "Who can reach a static member?",
                                  {{false, {"class", "only the class and its subclasses"}},
                                   {true, {"instances", "their instances too"}}}};
  return kRule;
}

const RuleOf<bool>& writeRule() {
  static const RuleOf<bool> kRule{"write",
                                  "Where does assigning to an inherited slot or static variable go?",
                                  {{false, {"own", "to a slot of the receiver's own"}},
                                   {true, {"holder", "to the ancestor that holds it"}}}};
  return kRule;
}

const RuleOf<bool>& operandsRule() {
  static const RuleOf<bool> kRule{
      "operands",
      "Which operand can give an operator its meaning?",
      {{true, {"both", "the left one, or the right one by a method marked right"}},
       {false, {"left", "only the left one"}}}};
  return kRule;
}

std::vector<Rule> withBindingRules(std::vector<Rule> rules, bool genericFunctions) {
  rules.insert(rules.end(), {scopeRule(), shadowRule(), captureRule()});
  if (!genericFunctions) rules.push_back(selfReferenceRule());
  rules.insert(rules.end(), {loopVariableRule(), wordsRule()});
  return rules;
}

Semantics semanticsOf(std::shared_ptr<const Model> model, const Settings& settings) {
  const BindingRules binding{.scope = scopeRule().in(settings),
                             .selfReference = selfReferenceRule().in(settings),
                             .allowShadowing = shadowRule().in(settings),
                             .captureByCopy = captureRule().in(settings),
                             .freshLoopVariable = loopVariableRule().in(settings),
                             .freshItemVariable = loopVariableRule().in(settings)};
  return {std::move(model), binding, wordsRule().in(settings)};
}

}  // namespace paralox
