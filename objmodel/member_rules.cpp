#include "paralox/objmodel/member_rules.hpp"

namespace paralox {

using ClassThis = MemberRules::ClassThis;
using Initializers = MemberRules::Initializers;
using Missing = MemberRules::Missing;
using Openness = MemberRules::Openness;
using Operands = MemberRules::Operands;
using Overriding = MemberRules::Overriding;
using Privacy = MemberRules::Privacy;
using Redeclared = MemberRules::Redeclared;

namespace {

const RuleOf<bool>& fieldsRule() {
  static const RuleOf<bool> kRule{
      "fields",
      "Where does a var in a class body live?",
      {{false, {"instance", "in each instance, which gets a value of its own"}},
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

const RuleOf<ClassThis>& classThisRule() {
  static const RuleOf<ClassThis> kRule{
      "classthis",
      "What is this in a static method?",
      {{ClassThis::Class, {"class", "the class that it is called on, or the instance's class"}},
       {ClassThis::Home, {"home", "the class in which it is written"}},
       {ClassThis::Receiver, {"receiver", "whatever it is called on, even an instance"}}}};
  return kRule;
}

const RuleOf<bool>& writeRule() {
  static const RuleOf<bool> kRule{"write",
                                  "Where does assigning to an inherited slot or static variable go?",
                                  {{false, {"own", "to a slot of the receiver's own"}},
                                   {true, {"holder", "to the ancestor that holds it"}}}};
  return kRule;
}

const RuleOf<Redeclared>& redeclareRule() {
  static const RuleOf<Redeclared> kRule{
      "redeclare",
      "What if a subclass declares a variable again?",
      {{Redeclared::Replace,
        {"replace", "an instance has one field of that name, and each class its own static"}},
       {Redeclared::Hide, {"hide", "an instance has both fields, and the declared type picks one"}},
       {Redeclared::Overwrite,
        {"overwrite", "as replace, but a static one is the parent's, which gets the new value"}},
       {Redeclared::Merge, {"merge", "as replace, and only the nearest class's initializer runs"}}}};
  return kRule;
}

const RuleOf<Privacy>& privacyRule() {
  static const RuleOf<Privacy> kRule{
      "private",
      "What does private do?",
      {{Privacy::Owned,
        {"owned", "the member belongs to its class, and nothing else can reach or override it"}},
       {Privacy::Mangled,
        {"mangled", "in its class, the name stands for one with the class's name in front, as _Door__code"}},
       {Privacy::Branded,
        {"branded",
         "as owned, but in that class the name never means another member, and a static is not inherited"}},
       {Privacy::Dynamic,
        {"dynamic", "the member can be reached only on this, but subclasses can use and override it"}},
       {Privacy::Ignored, {"ignored", "nothing"}}}};
  return kRule;
}

const RuleOf<bool>& accessorsRule() {
  static const RuleOf<bool> kRule{
      "accessors",
      "If a class has only a getter or only a setter, is the other inherited?",
      {{false, {"separate", "yes: they are two methods"}},
       {true, {"paired", "no: they are one property, which hides the parent's"}}}};
  return kRule;
}

const RuleOf<Operands>& operandsRule() {
  static const RuleOf<Operands> kRule{
      "operands",
      "Which operand can give an operator its meaning?",
      {{Operands::Both, {"both", "the left one, or the right one by a method marked right"}},
       {Operands::Left, {"left", "only the left one"}},
       {Operands::Reflected,
        {"reflected", "as both, but a subclass on the right goes first, and a > b can be b < a"}},
       {Operands::Either,
        {"either", "the method of either one's own class runs on both in their order, and a > b is b < a"}}}};
  return kRule;
}

const RuleOf<Overriding>& overridingRule() {
  static const RuleOf<Overriding> kRule{
      "virtual",
      "Which methods can be overridden?",
      {{Overriding::All, {"all", "all of them"}},
       {Overriding::Inherited,
        {"inherited",
         "one marked virtual, and any that overrides such a one; the declared type picks the rest"}},
       {Overriding::Marked,
        {"marked",
         "one marked virtual, and only by one marked override; the declared type picks the rest"}}}};
  return kRule;
}

const RuleOf<Missing>& missingRule() {
  static const RuleOf<Missing> kRule{
      "missing",
      "What does reading a missing member give?",
      {{Missing::Error, {"error", "an error"}},
       {Missing::Nil, {"nil", "nil"}},
       {Missing::Hole, {"hole", "nil; and a field that holds nil is missing too, so an inherited one shows"}},
       {Missing::Unset,
        {"unset", "nil on this, or if the class has such a field that is not yet set; else an error"}},
       {Missing::Zero,
        {"zero",
         "0, false or nil, by its type, if the class has such a field that is not yet set; else an error"}}}};
  return kRule;
}

const RuleOf<Openness>& opennessRule() {
  static const RuleOf<Openness> kRule{
      "open",
      "Can a class gain members after it is declared?",
      {{Openness::Closed, {"closed", "no"}},
       {Openness::Assign, {"assign", "yes, by assignment"}},
       {Openness::Reopen, {"reopen", "yes, by a second declaration of its name"}}}};
  return kRule;
}

const RuleOf<Initializers>& initializersRule() {
  static const RuleOf<Initializers> kRule{
      "initializers",
      "When does an instance get the variables of its classes?",
      {{Initializers::First, {"first", "all before init runs, parents first"}},
       {Initializers::InTurn, {"in-turn", "each class's after its parent's init has run"}},
       {Initializers::ChildFirst, {"child-first", "all before init runs, parents last"}}}};
  return kRule;
}

const RuleOf<bool>& chainRule() {
  static const RuleOf<bool> kRule{
      "chain",
      "Does the parent's init run if init does not call it?",
      {{false, {"explicit", "no"}},
       {true, {"implicit", "yes, first and without arguments; and nothing can use this before super.init"}}}};
  return kRule;
}

const RuleOf<bool>& rootRule() {
  static const RuleOf<bool> kRule{
      "root",
      "What is above a class without parents?",
      {{false, {"none", "nothing, so it can't use super"}},
       {true, {"implicit", "a class with an empty init, so any class can use super"}}}};
  return kRule;
}

const RuleOf<bool>& buildingRule() {
  static const RuleOf<bool> kRule{
      "building",
      "What is an object while a parent's init runs?",
      {{false, {"whole", "an instance of its own class"}},
       {true,
        {"staged", "an instance of that parent, so no override is reached", {"initializers=in-turn"}}}}};
  return kRule;
}

}  // namespace

const RuleOf<bool>& arityRule() {
  static const RuleOf<bool> kRule{"arity",
                                  "What if a call has too many or too few arguments?",
                                  {{false, {"exact", "it fails"}},
                                   {true, {"loose", "extra ones are dropped, and missing ones are nil"}}}};
  return kRule;
}

const RuleOf<bool>& diamondRule() {
  static const RuleOf<bool> kRule{
      "diamond",
      "What if two parents have an ancestor in common?",
      {{false, {"shared", "the object has that ancestor once"}},
       {true,
        {"repeated",
         "each parent has a copy of its own, with its own fields and its own run of init",
         {"overload=two-step", "mro=unordered", "chain=implicit", "building=staged"}}}}};
  return kRule;
}

MemberRules::MemberRules(const Settings& settings)
    : thisBinding(thisRule().in(settings)),
      order(mroRule().in(settings)),
      sharesFields(fieldsRule().in(settings)),
      instancesSeeStatics(staticsRule().in(settings)),
      classThis(classThisRule().in(settings)),
      writesHolder(writeRule().in(settings)),
      redeclared(redeclareRule().in(settings)),
      privacy(privacyRule().in(settings)),
      pairsAccessors(accessorsRule().in(settings)),
      operands(operandsRule().in(settings)),
      overriding(overridingRule().in(settings)),
      missing(missingRule().in(settings)),
      openness(opennessRule().in(settings)),
      fitsArguments(arityRule().in(settings)),
      initializers(initializersRule().in(settings)),
      chainsInits(chainRule().in(settings)),
      hasRoot(rootRule().in(settings)),
      buildsInStages(buildingRule().in(settings)),
      repeatsAncestors(diamondRule().in(settings)) {}

std::vector<Rule> commonMemberRules() {
  return {fieldsRule(),   staticsRule(), classThisRule(),    writeRule(), privacyRule(), accessorsRule(),
          operandsRule(), missingRule(), initializersRule(), chainRule(), rootRule()};
}

std::vector<Rule> classMemberRules() {
  return {overridingRule(), redeclareRule(), opennessRule(), buildingRule()};
}

std::vector<Rule> joined(std::initializer_list<std::vector<Rule>> lists) {
  std::vector<Rule> all;
  for (const std::vector<Rule>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

std::vector<Rule> withDefaults(std::vector<Rule> rules, const Settings& defaults) {
  for (Rule& rule : rules) {
    if (const auto chosen = defaults.find(rule.name); chosen != defaults.end())
      rule = rule.defaultingTo(chosen->second);
  }
  return rules;
}

}  // namespace paralox
