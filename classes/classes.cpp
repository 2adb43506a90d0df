// Classes, as in Lox, Python, Java and Ruby.
//
//     class Dog { speak() { return this.name; } }
//     var rex = Dog();
//     rex.name = "Rex";      // A field, which goes into rex.
//     rex.speak();           // A method, which is found in Dog.
//
// There are two kinds of thing. An instance holds fields, and can gain more at any time. A class holds
// methods and static variables, and gains none once it is declared. A call looks only at the value before the
// dot, the receiver, to pick its method: this is single dispatch.
//
// How to read a model. The engine never decides what `o.m` means. The first time that it meets an operation
// on some kind of object, it puts a `Query` to one of the functions below, which answers with a `Plan` such
// as "call what is in this slot". The engine keeps the plan and runs it from then on, so nothing here has to
// be fast. A `Holder` is an object or a class as a model sees it: its shape, or layout, with no values. A
// `Slot` is one field or method of a holder. An `Order` is a holder followed by its ancestors, nearest first.
//
// This file has all that is particular to classes. The rest of their meaning is shared, in objmodel/:
//
//     A class is no object, and keeps its parents     ClassBasedModel::create    class_based_model.hpp
//     The search, and what static or private hides    Members::nearest           members.cpp
//     `o.x = v` sets a field, or runs a setter        ObjectModel::assigning     object_model_members.cpp
//     The variables that a new instance gets          ObjectModel::withVariables
//     `a + b` asks a, and then b                      ObjectModel::operate
//     Whether reading a method binds `this`           ObjectModel::reading       object_model.cpp
//     Where `super` starts to search                  ObjectModel::searchOrder
//     The count and the annotations of arguments      ObjectModel::call
//     The order of several parents                    mergeByC3                  orders.cpp
//     The rules that a variant can switch             thisRule and the others    rules.cpp
//
// docs/classes.md shows the same in Lox programs.

#include "paralox/classes/classes.hpp"

#include "paralox/objmodel/class_based_model.hpp"

namespace paralox {
namespace {

class Classes final : public ClassBasedModel {
 public:
  using ClassBasedModel::ClassBasedModel;

  /// `o.name`. A field hides a method of the same name, since the instance is nearer than its class.
  Plan read(Query& query) const override {
    auto slot = ownField(query);
    if (!slot) slot = method(query, query.name());
    if (!slot) noSuchProperty(query);
    return reading(query, *slot);
  }

  /// `o.name(x)`. In Lox and Python this is a read and then a call, so a field wins here too. In Ruby and
  /// Java it asks for a method, whatever fields there are. The rule `calls` chooses between the two.
  Plan send(Query& query) const override {
    auto slot = fieldFirst() ? ownField(query) : method(query, query.name());
    if (!slot) slot = fieldFirst() ? method(query, query.name()) : ownField(query);
    if (query.explains() && ownField(query)) explainFieldCall(query);
    if (slot) return calling(query, *slot);
    if (auto builtIn = sendToCollection(query)) return *builtIn;
    noSuchProperty(query);
  }

  /// One member of a class body or an object literal. This is the only time at which a method can be added:
  /// assigning a function later makes a field that happens to hold one.
  Plan define(Query& query) const override {
    return query.question() == Question::DefineMethod ? addingMethod() : writeOwn(query);
  }

 private:
  /// `Dog(x)` makes an instance with no fields, and runs the nearest `init` on it.
  Plan construct(Query& query, const Holder& type) const override {
    Plan creation = instantiate(query, type);
    return initializing(query, std::move(creation), method(query, query.initName()));
  }

  /// Inheritance is this search and nothing more: the first class up from the receiver that has the member
  /// wins, which is also why a subclass overrides its parent.
  std::optional<Slot> method(Query& query, const Name& name) const {
    return Members(query, memberRules(), name).nearest(Members::Use::Read);
  }
};

}  // namespace

// What `paralox variants` shows. A preset is a name for some settings of the rules.
ModelInfo classesModel() {
  return {
      .name = "classes",
      .meaning = "classes hold methods and instances hold fields, as in Lox",
      .rules = withBindingRules(
          {thisRule(), callsRule(), mroRule(), fieldsRule(), staticsRule(), writeRule(), operandsRule()}),
      .presets = {{"lox", "", "the language of Crafting Interpreters"},
                  {"ruby", "calls=method-first", "a field never hides a method from a call", "ruby"},
                  {"zote", "shadow=allow", "a name can be declared again in its scope"},
                  {"rust", "scope=hoisted,shadow=allow", "functions are visible throughout their scope"},
                  {"madeup", "scope=early,shadow=allow,capture=copy,selfref=either",
                   "a closure copies what it uses when it is made"}},
      .make =
          [](const Settings& settings) { return semanticsOf(std::make_shared<Classes>(settings), settings); },
  };
}

}  // namespace paralox
