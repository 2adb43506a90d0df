#include "paralox/objmodel/rules.hpp"

namespace paralox {
namespace {

Rule scopeRule() {
  return {"scope",
          "Which declaration does a name mean?",
          {{"hybrid", "the visible one for a local; for a global, whatever has the name when it is used"},
           {"early", "the one visible where the name is written, at top level too"},
           {"hoisted", "as early, but a function or class is visible throughout its scope"},
           {"late", "the innermost one that has run by the time the name is used"},
           {"dynamic", "as late, but in the callers' scopes instead of the enclosing ones"}}};
}

/// The place of a rule's setting among its choices, which are listed in the order of the enum.
template <class Enum>
Enum chosen(const Rule& rule, const Settings& settings) {
  const auto setting = settings.find(rule.name);
  for (std::size_t i = 0; setting != settings.end() && i < rule.choices.size(); ++i) {
    if (rule.choices[i].name == setting->second) return static_cast<Enum>(i);
  }
  return Enum{};
}

std::vector<std::string> fixedAtCompileTime() { return {"scope=hybrid", "scope=early"}; }

Rule shadowRule() {
  return {"shadow",
          "May a scope declare one name twice?",
          {{"error", "only the top level may; and a local can't be read in its own initializer"},
           {"allow", "yes, and the initializer sees the earlier variable"}}};
}

Rule captureRule() {
  return {"capture",
          "What does a closure keep of a variable?",
          {{"shared", "the variable itself"},
           {"copy", "a private copy, made when the closure is", fixedAtCompileTime()}}};
}

Rule selfReferenceRule() {
  return {"selfref",
          "What does a function's name mean in its own body?",
          {{"self", "the same as anywhere else"},
           {"previous", "the value that it had before the declaration ran", fixedAtCompileTime()},
           {"either", "the previous value if there was one, else the function", fixedAtCompileTime()}}};
}

Rule loopVariableRule() {
  return {"loopvar",
          "How many variables does a for loop have?",
          {{"shared", "one for the whole loop"}, {"fresh", "one for each turn"}}};
}

Rule wordsRule() {
  return {"words",
          "When is a word in a block looked up?",
          {{"jit", "when it is first met; later runs only check the binding"},
           {"late", "every time"},
           {"definition", "by bind(); a word that is not bound is an error"}}};
}

}  // namespace

Rule thisRule() {
  return {"this",
          "What does reading a method give?",
          {{"bound", "a method that keeps its receiver for good"},
           {"callsite", "the method alone; a plain call leaves this nil"},
           {"explicit", "the method alone; a plain call passes this as the first argument"}}};
}

Rule mroRule() {
  return {"mro",
          "In what order are several parents searched?",
          {{"c3", "each class before its ancestors, and parents as listed"},
           {"depth-first", "all of the first parent's line, then the next"}}};
}

Rule callsRule() {
  return {"calls",
          "If a field and a method share a name, which does a dotted call run?",
          {{"field-first", "the field"}, {"method-first", "the method"}}};
}

std::vector<Rule> withBindingRules(std::vector<Rule> rules, bool genericFunctions) {
  rules.insert(rules.end(), {scopeRule(), shadowRule(), captureRule()});
  if (!genericFunctions) rules.push_back(selfReferenceRule());
  rules.insert(rules.end(), {loopVariableRule(), wordsRule()});
  return rules;
}

Semantics semanticsOf(std::shared_ptr<const Model> model, const Settings& settings) {
  const BindingRules binding{.scope = chosen<ScopeRule>(scopeRule(), settings),
                             .selfReference = chosen<SelfReference>(selfReferenceRule(), settings),
                             .allowShadowing = chosen<bool>(shadowRule(), settings),
                             .captureByCopy = chosen<bool>(captureRule(), settings),
                             .freshLoopVariable = chosen<bool>(loopVariableRule(), settings)};
  return {std::move(model), binding, chosen<WordBinding>(wordsRule(), settings)};
}

}  // namespace paralox
