// Multimethods, as in CLOS, Julia and Magpie.
//
//     fun hit(a: Ship, b: Rock) { return "sinks"; }
//     fun hit(a: Ship, b: Ship) { return "dents"; }
//     hit(ship, rock);       // Both arguments choose the method.
//     ship.hit(rock);        // The same call.
//
// Classes hold state only. Behaviour belongs to generic functions. A generic function is all the methods of
// one name in one scope, and a call picks among them by the classes of all its arguments: this is multiple
// dispatch. The receiver is no more than the first argument, so a method in a class body is just a method
// whose first parameter is annotated with that class.
//
// This file says which generic function each operation asks, and what happens if it has no method.
// dispatch.cpp picks the method. classes/classes.cpp says how to read a model, and is the shorter one to
// start with. Under `overload=two-step` a member is found as in Java, C# and C++, by two_step.cpp.
// Fields and instances are shared with classes, in objmodel/class_based_model.hpp, and so are `this`,
// `super` and the order of parents, in objmodel/object_model.cpp. docs/multimethods.md shows the same in Lox
// programs.

#include "paralox/multimethods/multimethods.hpp"

#include "paralox/multimethods/declarations.hpp"
#include "paralox/multimethods/dispatch.hpp"
#include "paralox/multimethods/two_step.hpp"
#include "paralox/objmodel/class_based_model.hpp"

namespace paralox {
namespace {

using Access = DispatchRules::Access;
using Generics = DispatchRules::Generics;
using Hiding = DispatchRules::Hiding;
using Overload = DispatchRules::Overload;
using Ranking = DispatchRules::Ranking;
using Sees = Dispatch::Sees;

RuleOf<bool> ambiguityRule() {
  return {"ambiguity",
          "What if no applicable method is best for every argument?",
          {{false, {"error", "the call fails"}},
           {true, {"left-to-right", "the leftmost argument on which they differ decides"}}}};
}

RuleOf<Overload> overloadRule() {
  return {
      "overload",
      "Which type of an argument picks the method?",
      {{Overload::Runtime, {"runtime", "the class that its value has"}},
       {Overload::Declared,
        {"declared", "its declared type, if it has one; a receiver counts as what it is"}},
       {Overload::TwoStep,
        {"two-step", "declared types pick a signature, and then the receiver's class picks its override"}}}};
}

RuleOf<Hiding> hidingRule() {
  const std::vector<std::string> needs{"overload=two-step"};
  return {"hiding",
          "Which inherited overloads does a method hide?",
          {{Hiding::Signature, {"signature", "the one with the same parameters"}},
           {Hiding::Applicable, {"applicable", "all of them, if it applies to the call", needs}},
           {Hiding::Name, {"name", "all of them", needs}}}};
}

RuleOf<Access> accessRule() {
  return {
      "access",
      "In two steps, when does a search notice that a member is private?",
      {{Access::First, {"first", "at once: it passes over one that can't be reached"}},
       {Access::Uninherited,
        {"uninherited", "as first, but a subclass does not have it, and a private field still hides"}},
       {Access::Last, {"last", "after it has chosen, so a private member can hide or beat a public one"}}}};
}

RuleOf<Ranking> rankingRule() {
  return {"ranking",
          "In two steps, when does one overload fit better than another?",
          {{Ranking::Better, {"better", "if it is better for one argument, and worse for none"}},
           {Ranking::Subtype,
            {"subtype", "if each parameter is a subtype; a number is none of Any, and fits that last"}},
           {Ranking::Conversion, {"conversion", "as better, but nil fits every class equally well"}}}};
}

RuleOf<bool> declarationsRule() {
  return {"declarations",
          "What if a compiler would refuse a declaration, such as a duplicate or a false override?",
          {{false, {"unchecked", "it is accepted, and of two that are alike the later wins"}},
           {true, {"checked", "it is an error"}}}};
}

RuleOf<bool> nextRule() {
  return {"next",
          "Which method does super run?",
          {{false, {"class", "the best one whose first parameter is of a later class"}},
           {true, {"method", "the next one that applies, even if that differs only in a later parameter"}}}};
}

RuleOf<Generics> genericsRule() {
  return {"generics",
          "What does a local fun do to outer ones of its name?",
          {{Generics::Scoped, {"scoped", "it comes before them, in its scope"}},
           {Generics::Hiding, {"hiding", "it hides them all, in its scope"}},
           {Generics::Global, {"global", "if it is annotated it joins the top level's, for good"}}}};
}

class Multimethods final : public ClassBasedModel {
 public:
  explicit Multimethods(const Settings& settings)
      : ClassBasedModel(settings),
        rules_{.prefersFields = fieldFirst(),
               .leftToRight = ambiguityRule().in(settings),
               .overload = overloadRule().in(settings),
               .hiding = hidingRule().in(settings),
               .access = accessRule().in(settings),
               .ranking = rankingRule().in(settings),
               .checksDeclarations = declarationsRule().in(settings),
               .superIsNextMethod = nextRule().in(settings),
               .generics = genericsRule().in(settings),
               .members = memberRules()} {}

  /// `o.name`. Without the other arguments no method can be chosen yet. So if there is no such field, this
  /// gives a selector: a method that makes the choice when it is called.
  Plan read(Query& query) const override {
    if (auto plan = rules_.hasTwoSteps() ? TwoStep(*this, query, rules_).read() : std::nullopt) return *plan;
    const Holder receiver = query.receiver();
    if (const auto slot = property(query)) return reading(query, *slot);
    // A selector is called from anywhere and on any value, so it can't stand for these.
    if (const auto method = marked(query)) {
      refuseOverloads(query, *method);
      return reading(query, *method);
    }
    const Holder generic = query.nearestGeneric();
    if (!Dispatch(query, generic, rules_, Sees::OnlyMethods).takesFirstArgument())
      return missingMember(query);
    return Plan::select(generic, binding(query, generic.itself(), receiver));
  }

  Plan write(Query& query) const override {
    if (auto plan = rules_.hasTwoSteps() ? TwoStep(*this, query, rules_).write() : std::nullopt) return *plan;
    return assigning(query);
  }

  /// `o.name(x)`, which is `name(o, x)`. If no method applies it falls back on a field that holds a function,
  /// and then on the built-in of that name.
  Plan send(Query& query) const override {
    const bool isInit = &query.name() == &query.initName();
    if (auto plan = rules_.hasTwoSteps() && !isInit ? TwoStep(*this, query, rules_).send() : std::nullopt)
      return *plan;
    const Holder receiver = query.receiver();
    const auto field = property(query);
    if (field) explainFieldCall(query);
    if (field && comesFirst(query, *field)) return ObjectModel::calling(query, *field);

    // A helper `fun run(x)` must not capture a call of the field `run`, nor a helper `init` a construction.
    const bool onlyMethods = field || isInit;
    Dispatch dispatch(query, query.nearestGeneric(), rules_,
                      onlyMethods ? Sees::OnlyMethods : Sees::AllFunctions);
    const std::optional<Slot> method = dispatch.choose();
    if (isSuperInit(query) && (method || !dispatch.takesFirstArgument()))
      return initializingParents(query, method);
    if (method) return calling(query, *method);
    if (field) return ObjectModel::calling(query, *field);
    if (auto builtIn = sendToCollection(query)) return *builtIn;
    if (const auto builtIn = query.builtIn(query.name()); builtIn && Query::accepts(*builtIn, receiver)) {
      return Plan::enter(builtIn->itself(), receiver);
    }
    // "No method" would mislead if the receiver has nothing of that name at all.
    if (dispatch.takesFirstArgument()) dispatch.noMethod();
    noSuchProperty(query);
  }

  /// `a + b`, which is `+(a, b)`. So both operands choose the method, and neither is asked first.
  Plan operate(Query& query) const override {
    const auto method = Dispatch(query, query.nearestGeneric(), rules_, Sees::AllFunctions).choose();
    if (!method) noSuchOperator(query);
    if (!method->is(Modifier::Right) || !isMember(*method))
      return rules_.hasTwoSteps() ? TwoStep(*this, query, rules_).running(*method) : calling(query, *method);
    Plan plan = Plan::enter(*method, query.argument(0));
    plan.isReversed = true;
    return plan;
  }

  /// `f(x)`. Every named function is generic, even with one method. An anonymous one is called as usual.
  Plan call(Query& query) const override {
    const Holder callee = query.callee();
    const Function* function = callee.shape().function;
    if (callee.kind() != Kind::Generic && (function == nullptr || !function->isGeneric))
      return ObjectModel::call(query);

    const auto receiver = query.hasReceiver() ? std::optional(query.receiver()) : std::nullopt;
    Dispatch dispatch(query, callee, rules_, Sees::AllFunctions);
    if (const auto method = dispatch.choose()) return Plan::enter(*method, receiver);
    if (const auto builtIn = query.builtIn(*callee.shape().name))
      return Plan::enter(builtIn->itself(), receiver);
    dispatch.noMethod();
  }

  /// A method of a class body is published: it joins the top level's generic function, so that its bare name
  /// can be called too. An accessor, a static or a private method can be reached only through a dot.
  Plan define(Query& query) const override {
    if (query.question() == Question::DefineMethod) {
      checkDeclaration(query, rules_);
      const bool needsDot =
          !query.isPlain(query.name()) && Members::needsDot(query.argument(0).itself(), memberRules());
      return needsDot ? Plan::addMethod() : addingMethod();
    }
    const Holder object = query.receiver();
    if (query.variable() == nullptr || !Parts::isLabelled(object, memberRules())) return definingField(query);
    // The label names the part that is being built.
    const Name& name = query.nameFor(object.shape().name->text + "." + query.name().text);
    const std::optional<Slot> field = object.field(name);
    return field ? Plan::store(*field) : Plan::addField(&name);
  }
  Plan create(Query& query) const override {
    checkParentList(query, rules_);
    return ClassBasedModel::create(query);
  }
  Plan declare(Query& query) const override {
    if (query.question() == Question::DeclareVariable) checkDeclaration(query, rules_);
    return ClassBasedModel::declare(query);
  }
  Plan check(Query& query) const override {
    Plan plan = ClassBasedModel::check(query);
    if (memberRules().repeatsAncestors && query.argument(0).kind() == Kind::Object)
      Parts::requireOne(query, query.argument(0), query.typeOf(query.receiver()));
    return plan;
  }
  [[nodiscard]] Plan addingMethod() const override { return Plan::addMethod(/*published=*/true); }

  /// A generic's method takes a receiver as its first argument, whether or not it lists `this`. Dispatch has
  /// checked its annotations, so the plan enters it. A slot without a signature is a field, which is called.
  Plan calling(Query& query, const Slot& slot) const override {
    if (slot.signature() == nullptr || (slot.is(Modifier::Get) && isMember(slot)))
      return ObjectModel::calling(query, slot);
    if (slot.is(Modifier::Set) && isMember(slot)) {
      // The value chooses among the setters. If none takes it, the nearest one says what it expects.
      Dispatch setters(query, query.topGeneric(query.name()), rules_, Sees::OnlySetters);
      return ObjectModel::calling(query, setters.choose().value_or(slot));
    }
    return Plan::enter(slot, query.hasReceiver() ? std::optional(selfFor(query, slot)) : std::nullopt);
  }

  /// For a model in Lox that is built on this one, and wants to choose among the methods itself.
  std::vector<Candidate> candidates(Query& query, const Name& name, std::size_t spare) const override {
    const bool isSend = query.question() == Question::Send || query.question() == Question::Operator;
    const bool hasField = isSend && property(query);
    if (hasField && fieldFirst()) return {};
    const bool isCalled = query.question() == Question::Call && query.callee().kind() == Kind::Generic &&
                          query.callee().shape().name == &name;
    const Holder generic = isCalled                           ? query.callee()
                           : isSend && &name == &query.name() ? query.nearestGeneric()
                                                              : query.topGeneric(name);
    const bool onlyMethods = hasField || (!isCalled && &name == &query.initName());
    return Dispatch(query, generic, rules_, onlyMethods ? Sees::OnlyMethods : Sees::AllFunctions)
        .inOrder(spare);
  }

 private:
  /// A `fun` belongs to no class, so its modifiers mean nothing.
  static bool isMember(const Slot& method) { return method.function()->bodyStart != kNowhere; }
  /// Whether a call runs what a property holds, whatever methods there are. None overrides a private one.
  bool comesFirst(Query& query, const Slot& property) const {
    const Members members(query, memberRules());
    if (fieldFirst() || members.isPrivate(property)) return true;
    const auto variable = members.declaration();
    return variable && members.isPrivate(*variable) && variable->holder.methods(query.name()).empty();
  }
  [[nodiscard]] bool admitsNil() const override { return rules_.hasTwoSteps(); }

  /// What holds state for the receiver: its field, a variable of its class, or a getter.
  std::optional<Slot> property(Query& query) const {
    const Members members(query, memberRules());
    if (const auto own = members.ownField(); own || members.isPlain()) return own;
    const auto slot = members.nearest(Members::Use::Read);
    return slot && (slot->signature() == nullptr || slot->is(Modifier::Get)) ? slot : std::nullopt;
  }

  std::optional<Slot> marked(Query& query) const {
    const Members members(query, memberRules());
    // Nor does it know the declared type, which picks a method that is not virtual.
    const bool goesByDeclared = memberRules().overriding != MemberRules::Overriding::All;
    const auto method =
        members.isPlain() && !goesByDeclared ? std::nullopt : members.nearest(Members::Use::Read);
    return method && (Members::needsDot(*method, memberRules()) ||
                      (goesByDeclared && method->holder.methods(query.name()).size() == 1))
               ? method
               : std::nullopt;
  }

  void refuseOverloads(Query& query, const Slot& method) const {
    const Members members(query, memberRules());
    for (const Slot& other : method.holder.methods(query.name())) {
      if (Members::isStatic(other) != Members::isStatic(method) || Members::isAccessor(other) ||
          !members.counts(other, Members::Use::Read) || Members::haveSameParameters(other, method))
        continue;
      throw RuntimeError(
          "Can't read '" + query.name().text + "' as a value: it has several overloads.",
          {"Only a call can choose among static or private methods. Wrap the call in a function."});
    }
  }

  /// `Ship(x)` makes an instance and calls the generic function `init`, so constructors can be overloaded.
  Plan construct(Query& query, const Holder& type) const override {
    Plan creation = instantiate(query, type);
    Dispatch dispatch(query, query.topGeneric(query.initName()), rules_, Sees::OnlyMethods);
    const std::optional<Slot> init = dispatch.choose();
    if (!init && dispatch.takesFirstArgument()) dispatch.noMethod();
    return initializing(query, std::move(creation), init);
  }

  DispatchRules rules_;
};

/// The compiler has a part in this model: a second `fun` of one name must add a method, and not replace one.
Semantics makeSemantics(const Settings& settings) {
  Semantics semantics = semanticsOf(std::make_shared<Multimethods>(settings), settings);
  semantics.binding.genericFunctions = true;
  semantics.binding.globalMethods = genericsRule().in(settings) == Generics::Global;
  semantics.binding.refusesDuplicates = declarationsRule().in(settings);
  semantics.binding.passDeclaredTypes |= overloadRule().in(settings) != Overload::Runtime;
  semantics.binding.passReceiverTypes |= overloadRule().in(settings) == Overload::TwoStep;
  return semantics;
}

}  // namespace

ModelInfo multimethodsModel() {
  std::vector<Rule> rules =
      joined({{thisRule().without("descriptor"), callsRule().without("message").defaultingTo("method-first"),
               mroRule(), ambiguityRule(), overloadRule(), hidingRule(), accessRule(), rankingRule(),
               nextRule(), genericsRule()},
              commonMemberRules(),
              classMemberRules(),
              {diamondRule(), declarationsRule()}});
  // Here no operand is asked before the other.
  for (Rule& rule : rules)
    rule = rule.name == "operands" ? rule.without("reflected").without("either") : rule;
  // What Java, C# and C++ agree on.
  const std::string declared =
      "overload=two-step,generics=hiding,classthis=home,write=holder,missing=zero,chain=implicit,"
      "root=implicit,redeclare=hide,declarations=checked,hoist=top,loopvar=items,";
  return {
      .name = "multimethods",
      .meaning = "generic functions pick a method by the classes of all arguments",
      .rules = withBindingRules(rules, /*genericFunctions=*/true),
      .presets =
          {{"magpie", "mro=unordered", "methods live in scopes, and a tie is an error"},
           {"clos",
            "mro=clos,ambiguity=left-to-right,next=method,generics=global,private=ignored,root=implicit,"
            "redeclare=merge,open=reopen,annotations=parameters,shadow=allow",
            "earlier arguments outrank later ones", "clos"},
           {"java", declared + "access=uninherited,ranking=subtype,statics=instances,initializers=in-turn",
            "overloads go by declared types, and overrides by the receiver", "java"},
           {"csharp",
            declared +
                "hiding=applicable,accessors=paired,initializers=child-first,virtual=marked,equality=method",
            "only what is marked overrides, and a nearer overload wins", "csharp"},
           {"cpp",
            declared +
                "mro=unordered,hiding=name,access=last,ranking=conversion,statics=instances,"
                "initializers=in-turn,virtual=inherited,building=staged,diamond=repeated,store=right-first",
            "a name hides a name, and an object is built class by class", "cpp"}},
      .make = makeSemantics,
  };
}

}  // namespace paralox
