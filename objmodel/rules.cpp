#include "paralox/objmodel/rules.hpp"

#include "paralox/objmodel/member_rules.hpp"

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
       {ScopeRule::Dynamic, {"dynamic", "as late, but in the callers' scopes instead of the enclosing ones"}},
       {ScopeRule::Local,
        {"local", "as early, but a name with no declaration above it is a global, which starts as nil"}},
       {ScopeRule::Block,
        {"block", "the one anywhere in the innermost block that has one; it can't be used before it runs"}},
       {ScopeRule::Function,
        {"function", "the one anywhere in the innermost function that has one; it starts as nil"}},
       {ScopeRule::Assigned,
        {"assigned",
         "as function, but assigning a name declares it too, unless it is nonlocal, and it starts unset"}},
       {ScopeRule::Onward,
        {"onward",
         "the one above in its function, which starts as nil; declaring a local that is visible assigns "
         "it"}}}};
  return kRule;
}

std::vector<std::string> fixedAtCompileTime() { return {"scope=hybrid", "scope=early"}; }

const RuleOf<Hoisting>& hoistRule() {
  static const RuleOf<Hoisting> kRule{
      "hoist",
      "Can a declaration be used above it?",
      {{Hoisting::None, {"none", "only if the rule scope says so"}},
       {Hoisting::Functions,
        {"functions", "a function is made when its block starts", {"scope=block", "scope=function"}}},
       {Hoisting::TopLevel,
        {"top",
         "the top level's functions and classes are made first",
         {"scope=hybrid", "scope=block", "scope=function", "selfref=self"}}}}};
  return kRule;
}

const RuleOf<Annotations>& annotationsRule() {
  static const RuleOf<Annotations> kRule{
      "annotations",
      "Which annotations count?",
      {{Annotations::Checked, {"checked", "all of them"}},
       {Annotations::Parameters, {"parameters", "only those of parameters"}},
       {Annotations::Ignored, {"ignored", "none"}}}};
  return kRule;
}

const RuleOf<bool>& equalityRule() {
  static const RuleOf<bool> kRule{
      "equality",
      "Is o.m == o.m?",
      {{false, {"identity", "only if reading a method makes nothing new"}},
       {true, {"method", "yes: bound methods are equal if their receivers and functions are"}}}};
  return kRule;
}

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

enum class LoopVariable { Shared, Fresh, Items, Copy };

const RuleOf<LoopVariable>& loopVariableRule() {
  static const RuleOf<LoopVariable> kRule{
      "loopvar",
      "How many variables does a for loop have?",
      {{LoopVariable::Shared, {"shared", "one for the whole loop"}},
       {LoopVariable::Fresh, {"fresh", "one for each turn"}},
       {LoopVariable::Items, {"items", "one for each turn of a for-in, and one for the whole of any other"}},
       {LoopVariable::Copy,
        {"copy", "one for each turn, and what the body assigns to it does not reach the next"}}}};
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

const RuleOf<bool>& storeRule() {
  static const RuleOf<bool> kRule{"store",
                                  "Which side of o.x = v is evaluated first?",
                                  {{false, {"left-first", "o"}}, {true, {"right-first", "v"}}}};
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
        {"explicit", "the method alone; a plain call passes this as the first argument"}},
       {ThisBinding::Descriptor,
        {"descriptor",
         "any function that an instance finds in its class is bound; any other is as explicit"}}}};
  return kRule;
}

const RuleOf<ParentOrder>& mroRule() {
  static const RuleOf<ParentOrder> kRule{
      "mro",
      "In what order are several parents searched?",
      {{ParentOrder::C3, {"c3", "each class before its ancestors, and parents as listed"}},
       {ParentOrder::DepthFirst, {"depth-first", "all of the first parent's line, then the next"}},
       {ParentOrder::Clos,
        {"clos", "as c3, but a class may order its ancestors otherwise than its parents do"}},
       {ParentOrder::Mixins,
        {"mixins", "the last parent first, and the first one last; one that is there already is skipped"}},
       {ParentOrder::Unordered, {"unordered", "in none: a member that two of them offer is ambiguous"}}}};
  return kRule;
}

const RuleOf<CallPreference>& callsRule() {
  static const RuleOf<CallPreference> kRule{
      "calls",
      "If a field and a method share a name, which does a dotted call run?",
      {{CallPreference::FieldFirst, {"field-first", "the field"}},
       {CallPreference::MethodFirst, {"method-first", "the method"}},
       {CallPreference::Message,
        {"message", "the method; a field is never called, and a var or a getter just gives its value"}}}};
  return kRule;
}

const RuleOf<bool>& lookupRule() {
  static const RuleOf<bool> kRule{
      "lookup",
      "When is the method of o.m(x) found?",
      {{false, {"after", "after x is evaluated"}}, {true, {"before", "before x is evaluated"}}}};
  return kRule;
}

const RuleOf<bool>& groupingRule() {
  static const RuleOf<bool> kRule{"grouping",
                                  "What does (o.m)(x) do?",
                                  {{false, {"read", "it reads m, and calls what that gives"}},
                                   {true, {"call", "the same as o.m(x), with o as this"}}}};
  return kRule;
}

std::vector<Rule> withBindingRules(std::vector<Rule> rules, bool genericFunctions) {
  rules.insert(rules.end(), {storeRule(), equalityRule(), annotationsRule(), scopeRule(), hoistRule(),
                             shadowRule(), captureRule()});
  if (!genericFunctions) rules.push_back(selfReferenceRule());
  rules.insert(rules.end(), {loopVariableRule(), wordsRule()});
  return rules;
}

Semantics semanticsOf(std::shared_ptr<const Model> model, const Settings& settings) {
  const LoopVariable loop = loopVariableRule().in(settings);
  const MemberRules members(settings);
  const BindingRules binding{
      .scope = scopeRule().in(settings),
      .selfReference = selfReferenceRule().in(settings),
      .hoisting = hoistRule().in(settings),
      .annotations = annotationsRule().in(settings),
      .allowShadowing = shadowRule().in(settings),
      .captureByCopy = captureRule().in(settings),
      .freshLoopVariable = loop == LoopVariable::Fresh || loop == LoopVariable::Copy,
      .freshItemVariable = loop != LoopVariable::Shared,
      .copiesLoopVariable = loop == LoopVariable::Copy,
      .findsMethodFirst = lookupRule().in(settings),
      .storesValueFirst = storeRule().in(settings),
      .groupingKeepsReceiver = groupingRule().in(settings),
      .passesEarlierClass = members.openness == MemberRules::Openness::Reopen,
      .superNeedsNoParent = members.hasRoot,
      .asksAboutEarlyThis = members.chainsInits && !members.buildsInStages,
      .listsUsesOfThis = members.buildsInStages || members.privacy == MemberRules::Privacy::Branded,
      .passDeclaredTypes = members.usesDeclaredReceiver(),
      .passReceiverTypes = members.usesDeclaredReceiver(),
      .zeroesFields = members.missing == MemberRules::Missing::Zero,
      .sharesFields = members.sharesFields};
  return {std::move(model), binding, wordsRule().in(settings), equalityRule().in(settings)};
}

}  // namespace paralox
