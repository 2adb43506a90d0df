#pragma once

#include <algorithm>

#include "paralox/objmodel/object_model.hpp"

// What classes and multimethods agree on, which is where state lives. They differ in where behaviour does.
namespace paralox {

/// The base of a model in which classes are not objects: they are closed, they alone can be parents, and
/// state lives in their instances' fields. How methods are found is left open.
class ClassBasedModel : public ObjectModel {
 public:
  explicit ClassBasedModel(const Settings& settings)
      : ObjectModel(settings), fieldFirst_(callsRule().in(settings) == CallPreference::FieldFirst) {}

  Plan write(Query& query) const override { return assigning(query); }

  /// A literal is the one instance of an unnamed class, so it carries that class's methods itself.
  Plan create(Query& query) const override {
    if (const auto earlier = query.earlierClass()) return reopening(query, *earlier);
    const Kind kind = query.question() == Question::NewClass ? Kind::Class : Kind::Object;
    const Holder made = query.newObject(kind, parents(query));
    return withVariables(query, Plan::create(made));
  }

  [[nodiscard]] bool isType(const Shape& shape) const override { return shape.kind == Kind::Class; }

  void checkParents(const Shape& /*object*/, std::span<const Shape* const> /*parents*/) const override {
    throw RuntimeError("This model can't change an object's parents.");
  }

 protected:
  /// The field that a read or a dotted call names. `super` sees none.
  std::optional<Slot> ownField(Query& query) const { return Members(query, memberRules()).ownField(); }
  /// Whether a dotted call prefers a field to a method.
  [[nodiscard]] bool fieldFirst() const { return fieldFirst_; }
  /// For a trace of a dotted call on an object that has such a field.
  void explainFieldCall(const Query& query) const {
    query.because("calls", fieldFirst_ ? "a dotted call tries a field before a method"
                                       : "a dotted call tries a method before a field");
  }

 private:
  /// The members that follow go into the class that is there, so its instances get them too.
  Plan reopening(Query& query, const Holder& type) const {
    const std::vector<Holder> listed = parents(query);
    const std::vector<Holder> known = query.parentsOf(type);
    const auto isSame = [](const Holder& one, const Holder& other) { return one.type() == other.type(); };
    query.because("open", "a second declaration of a class adds to the first");
    if (!listed.empty() && !std::equal(listed.begin(), listed.end(), known.begin(), known.end(), isSame))
      throw RuntimeError("Can't open the class " + query.name().text + " again with other parents.");
    return Plan::load(type.itself());
  }

  bool fieldFirst_;
};

}  // namespace paralox
