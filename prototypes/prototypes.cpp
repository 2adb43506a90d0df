// Prototypes, as in Self, JavaScript and Lua.
//
//     var cat = object { sound: "meow", speak() { return this.sound; } };
//     var lion = object(cat) { sound: "roar" };
//     lion.speak();          // Found in cat, and run on lion: "roar".
//
// There is one kind of thing, the object. It holds slots, and a method is just a slot with a function in it.
// What an object lacks it gets from its parents, which are ordinary objects too. So all that classes fix for
// good can change here while the program runs: a parent's slots, and who the parents are.
//
// classes/classes.cpp says how to read a model, and is the shorter one to start with. Binding `this`,
// `super`, checking arguments and the order of several parents are shared with it, in
// objmodel/object_model.cpp. docs/prototypes.md shows the same in Lox programs.

#include "paralox/prototypes/prototypes.hpp"

#include <range/v3/algorithm/any_of.hpp>
#include <unordered_set>

#include "paralox/objmodel/object_model.hpp"

namespace paralox {
namespace {

enum class Link { Delegate, Forward, Copy };

RuleOf<Link> linkRule() {
  return {"link",
          "How does an object get what its parents have?",
          {{Link::Delegate, {"delegate", "it looks there, and an inherited method runs on the receiver"}},
           {Link::Forward,
            {"forward", "it looks there, and an inherited method runs on the object that holds it"}},
           {Link::Copy, {"copy", "it copies their slots when it is made, and never looks again"}}}};
}

/// A class is an ordinary object. To keep its static members from its children it needs two sides, as it has
/// in JavaScript, and then it answers only to those itself.
MemberRules rulesOf(const Settings& settings) {
  MemberRules rules(settings);
  rules.classIsPrototype = rules.instancesSeeStatics;
  rules.inherits = linkRule().in(settings) != Link::Copy;
  return rules;
}

class Prototypes final : public ObjectModel {
 public:
  explicit Prototypes(const Settings& settings)
      : ObjectModel(rulesOf(settings)),
        forwards_(linkRule().in(settings) == Link::Forward),
        copies_(linkRule().in(settings) == Link::Copy) {}

  /// `o.name`. Data and methods are found by one and the same search.
  Plan read(Query& query) const override {
    const auto slot = lookUp(query);
    return slot ? reading(query, *slot) : missingMember(query);
  }

  /// `o.name = value`. A read looks up the chain, but by default a write does not: the receiver gets a slot
  /// of its own, which hides the parent's from then on. That is what lets a parent's slot serve as a default.
  Plan write(Query& query) const override { return assigning(query); }

  /// `o.name(x)`. There is no rule `calls` here, as there are no methods for a field to compete with.
  Plan send(Query& query) const override {
    if (isSuperInit(query)) return initializingParents(query, lookUp(query));
    if (const auto slot = lookUp(query)) return calling(query, *slot);
    if (auto builtIn = sendToCollection(query)) return *builtIn;
    noSuchProperty(query);
  }

  /// An object literal, or a class declaration, which makes an ordinary object that has a name.
  Plan create(Query& query) const override {
    Plan plan = begin(query, query.newObject(Kind::Object, parents(query)));
    return query.question() == Question::NewLiteral ? withoutBrands(query, std::move(plan)) : plan;
  }

  /// A member is a slot like any other, and can be assigned. Only one that a search must tell from the rest,
  /// such as a getter, is kept as a method, whose modifiers the search can see.
  Plan define(Query& query) const override {
    if (query.question() != Question::DefineMethod) return definingField(query);
    refuseSecondBrand(query);
    const Holder holder = query.receiver();
    const bool isForChildren = Members::isClass(holder) && !memberRules().classIsPrototype;
    if (isForChildren || operatorNamed(query.name().text)) return Plan::addMethod();
    const Slot method = query.argument(0).itself();
    if (method.function()->isMarkedByModel()) return Plan::addMethod();
    if (query.isPlain(query.name())) return writeOwn(query);
    const bool isMarked =
        Members::isAccessor(method) || (Members::isStatic(method) && !memberRules().hasOneTable()) ||
        (method.is(Modifier::Private) && memberRules().privacy != MemberRules::Privacy::Ignored);
    const auto namesakes = holder.methods(query.name());
    return isMarked || ranges::any_of(namesakes, &Members::isStatic) ? Plan::addMethod() : writeOwn(query);
  }

  /// An "instance" is only a child, with the variables that its ancestors declare for their instances.
  Plan instantiate(Query& query, const Holder& parent) const override {
    return withVariables(query, begin(query, query.newObject(Kind::Object, {&parent, 1})));
  }

  /// Any object can be a parent, so any can stand in an annotation. The only classes are the built-in types.
  [[nodiscard]] bool isType(const Shape& shape) const override {
    return shape.kind == Kind::Object || shape.kind == Kind::Class;
  }

  /// `setParents` is allowed, so an object can change its behaviour and keep its identity.
  void checkParents(const Shape& object, std::span<const Shape* const> parents) const override {
    if (object.kind != Kind::Object) throw RuntimeError("Can't change the parents of a built-in type.");
    for (const Shape* parent : parents) checkParent(*parent);
  }

 private:
  /// Calling an object makes a child of it, and sends that `init`.
  Plan construct(Query& query, const Holder& parent) const override {
    Plan creation = instantiate(query, parent);
    const auto init = Members(query, memberRules(), query.initName()).nearest(Members::Use::Read);
    return initializing(query, std::move(creation), init);
  }

  /// Under link=copy a new object starts with all that it would otherwise inherit.
  Plan begin(Query& query, const Holder& object) const {
    std::vector<Slot> inherited;
    std::vector<Slot> methods;
    std::unordered_set<const Name*> seen;
    std::unordered_set<const Shape*> seenMethods;
    if (copies_) query.because("link", "a new object starts with a copy of each slot that it would inherit");
    for (const Holder& ancestor : copies_ ? query.ancestors(object) : Order{}) {
      for (const Slot& slot : ancestor.fields()) {
        if (seen.insert(&slot.name()).second) inherited.push_back(slot);
      }
      const std::vector<Slot> slots = ancestor.slots();
      for (auto slot = slots.rbegin(); slot != slots.rend(); ++slot) {
        if (slot->signature() == nullptr || !seenMethods.insert(slot->signature()).second) continue;
        if (!slot->function()->isVariable && !slot->is(Modifier::Private)) seen.insert(&slot->name());
        methods.push_back(*slot);
      }
    }
    // Of two methods of one name the newer counts, so the nearest ancestor's go last.
    inherited.insert(inherited.end(), methods.rbegin(), methods.rend());
    return Plan::create(object, std::move(inherited));
  }

  /// Delegation: the receiver's own slot, or else the nearest ancestor's. The calls of `because` only give a
  /// trace its reasons.
  std::optional<Slot> lookUp(Query& query) const {
    const Members members(query, memberRules());
    if (query.isSuper()) return members.nearest(Members::Use::Read);
    if (query.receiver().kind() != Kind::Object) return std::nullopt;
    const auto own = members.ownField();
    // A class may have a static method beside the one for its children.
    if (own &&
        (members.isPlain() || (!members.isOnClass() && query.receiver().methods(query.name()).empty())))
      return own;
    const auto found = members.nearest(Members::Use::Read);
    const bool isInherited = found && !found->holder.isSameAs(query.receiver());
    if (own && (!found || isInherited || found->index < own->index)) return own;
    if (copies_ && !found) query.because("link", "an object has only the slots that it copied or was given");
    if (isInherited && query.explainsMethodIn(*found)) {
      query.because("link", forwards_ ? "an inherited method runs on the object that holds it"
                                      : "an inherited method runs on the receiver");
    }
    return found;
  }

  /// This one line is the difference between delegating and forwarding. A delegated method borrows the
  /// parent's code and works on the child; a forwarded message is handed over whole, and the child drops out.
  [[nodiscard]] Holder self(const Slot& slot, const Holder& receiver) const override {
    return forwards_ ? slot.holder : receiver;
  }

  bool forwards_;
  bool copies_;
};

}  // namespace

ModelInfo prototypesModel() {
  return {
      .name = "prototypes",
      .meaning = "objects hold slots and inherit from other objects",
      .rules = withDefaults(withBindingRules(joined({{thisRule().without("descriptor"), mroRule(), linkRule(),
                                                      lookupRule(), groupingRule(), arityRule()},
                                                     commonMemberRules()})),
                            {{"this", "callsite"}, {"fields", "shared"}, {"statics", "instances"}}),
      .presets =
          {{"javascript",
            "lookup=before,grouping=call,arity=loose,fields=instance,statics=class,private=branded,"
            "accessors=paired,missing=nil,initializers=in-turn,chain=implicit,root=implicit,"
            "annotations=ignored,scope=block,hoist=functions,loopvar=fresh",
            "this comes from the call, and what is missing is nil", "javascript"},
           {"lua",
            "this=explicit,lookup=before,arity=loose,classthis=receiver,private=ignored,operands=either,"
            "missing=hole,annotations=ignored,scope=local,shadow=allow,loopvar=copy",
            "the receiver is just a first argument", "lua"},
           {"self", "mro=unordered,write=holder", "assignment changes a slot where it is found"}},
      .make =
          [](const Settings& settings) {
            return semanticsOf(std::make_shared<Prototypes>(settings), settings);
          },
  };
}

}  // namespace paralox
