#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "paralox/multimethods/dispatch_rules.hpp"
#include "paralox/multimethods/parts.hpp"
#include "paralox/objmodel/members.hpp"

// What a member's name means under `overload=two-step`, where it is looked up as a compiler would do it. The
// search starts at the receiver's declared type, and sees nothing that only a subclass has. Java, C# and C++
// differ in two things on the way up:
//
//               What a nearer member hides: `hiding`            What `private` does: `access`
//     Java      a field a field, and a method its signature     The member is not inherited.
//     C#        all, but a call passes over what can't take it  Code outside does not see it.
//     C++       all of its name                                 It is found like any other, and then refused.
namespace paralox {

class Lookup {
 public:
  using Use = Members::Use;

  struct Found {
    Holder owner;
    std::optional<Slot> member;  ///< None for a field that the owner assigns on `this`, and does not declare.

    [[nodiscard]] bool is(Modifier modifier) const { return member && member->is(modifier); }
    [[nodiscard]] bool isField() const { return !member || member->function()->isVariable; }
    [[nodiscard]] bool isMethod() const { return !isField() && !Members::isAccessor(*member); }
    [[nodiscard]] bool isStatic() const { return member && Members::isStatic(*member); }
  };

  /// On the query's receiver or, if it has none, on its first argument.
  Lookup(Query& query, const DispatchRules& rules, const Members& members, const Name& name);

  /// What a read or an assignment means. That is a method only if no field or accessor can be seen.
  [[nodiscard]] std::optional<Found> property(Use use) const;
  /// Whether any field or accessor can be seen. It never finds one ambiguous, so a trace may ask.
  [[nodiscard]] bool seesProperty() const;
  /// What a call means: a method, which stands for all the overloads, or else what holds a function.
  [[nodiscard]] std::optional<Found> callee() const;
  /// The methods or setters that a call chooses from, nearest first.
  [[nodiscard]] std::vector<Slot> overloads(Use use) const;
  /// Throws unless what has been chosen may be used here.
  void check(const Found& found) const;
  /// For a search that found nothing. Throws if the object has such a member all the same, and says why it is
  /// not seen.
  void refuseUnseen() const;
  /// Lox's error for a missing member, with a note.
  [[noreturn]] void refuse(std::string note) const;

  /// The second step: what runs for the method that was chosen.
  [[nodiscard]] Slot overrider(const Slot& method) const;
  /// If the object has copies of an ancestor.
  [[nodiscard]] std::optional<Parts> parts() const;
  /// Under which the object keeps the field.
  [[nodiscard]] const Name& fieldName(const Found& field) const;
  /// Where the search starts, and the ancestors from there.
  [[nodiscard]] const std::vector<Holder>& line() const { return line_; }
  [[nodiscard]] bool isOnClass() const { return isOnClass_; }

 private:
  using Test = std::function<bool(const Found&)>;

  [[nodiscard]] bool hasName(const Holder& type) const;
  [[nodiscard]] bool ownsAssignedField(const Holder& type) const;
  /// Newest first, and fields and accessors before methods.
  [[nodiscard]] std::vector<Found> membersOf(const Holder& type) const;
  [[nodiscard]] bool canReach(const Found& found) const;
  [[nodiscard]] bool isPassedOver(const Found& found) const;
  [[nodiscard]] std::optional<Found> firstIn(const Holder& type, const Test& test) const;
  [[nodiscard]] std::optional<Found> nearest(const Test& test) const;
  [[nodiscard]] bool skipsOverrides() const;

  Query& query_;
  const DispatchRules& rules_;
  const Members& members_;
  const Name& name_;
  Holder value_;
  bool isOnClass_;
  bool isTyped_;  ///< The search starts at a class that the program names, and not at whatever the value is.
  std::vector<Holder> line_;
};

/// `[]` and `[]=` for one type of key, which are one indexer under `accessors=paired`. So are the getter and
/// the setter of a name one property.
bool areHalves(const Slot& one, const Slot& other);
/// The name under which the other half would stand.
const Name& nameOfOtherHalf(Query& query, const Name& name);

}  // namespace paralox
