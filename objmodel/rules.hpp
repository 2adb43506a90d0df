#pragma once

#include <initializer_list>
#include <memory>
#include <utility>

#include "paralox/objmodel/variant.hpp"

// A rule is one question on which languages disagree, with the answers that they give. These are the rules
// that more than one model has. A model lists those that apply to it, beside its own.
namespace paralox {

/// A rule that also knows what each choice means to the C++ code. The name that users type and the value that
/// the model tests stand side by side, so the two can't drift apart.
template <class Value>
class RuleOf : public Rule {
 public:
  RuleOf(std::string ruleName, std::string ruleQuestion, std::initializer_list<std::pair<Value, Choice>> all)
      : Rule{std::move(ruleName), std::move(ruleQuestion), {}} {
    choices.reserve(all.size());
    values_.reserve(all.size());
    for (const auto& [value, choice] : all) {
      choices.push_back(choice);
      values_.push_back(value);
    }
  }

  /// The value of the choice in the settings. A model that does not list the rule gets the first.
  [[nodiscard]] Value in(const Settings& settings) const {
    const auto setting = settings.find(name);
    for (std::size_t i = 0; setting != settings.end() && i < choices.size(); ++i) {
      if (choices[i].name == setting->second) return values_[i];
    }
    return values_.front();
  }

 private:
  std::vector<Value> values_;
};

enum class ThisBinding { Bound, CallSite, Explicit, Descriptor };
enum class ParentOrder { C3, DepthFirst, Clos, Mixins, Unordered };
enum class CallPreference { FieldFirst, MethodFirst, Message };

const RuleOf<ThisBinding>& thisRule();
const RuleOf<ParentOrder>& mroRule();
const RuleOf<CallPreference>& callsRule();
// These two are about calls, but the compiler carries them out. They need a model in which a dotted call is a
// read and then a call.
const RuleOf<bool>& lookupRule();
const RuleOf<bool>& groupingRule();

/// `rules`, and then those for variables, closures and words. `selfref` needs a `fun` to replace a value,
/// so it is left out if functions are generic.
std::vector<Rule> withBindingRules(std::vector<Rule> rules, bool genericFunctions = false);

/// A model together with what the binding rules among the settings mean.
Semantics semanticsOf(std::shared_ptr<const Model> model, const Settings& settings);

}  // namespace paralox
