#pragma once

#include <optional>

#include "paralox/core/model/query.hpp"
#include "paralox/objmodel/member_rules.hpp"

// What the modifiers of a member mean for a search. Every model goes up an order of ancestors and takes the
// first member that it finds. These say which members count on the way:
//
//     class Account {
//       static var count = 0;   Counts if the receiver is a class, or as the rule `statics` says.
//       private check() { }     Counts only for code in this body, and there it comes first.
//       get total() { }         Counts for a read or a call, and `set total(v)` for an assignment.
//       right *(k) { }          Counts only if the object is on the right of the `*`.
//     }
namespace paralox {

/// One search for a name, on behalf of one query.
class Members {
 public:
  enum class Use { Read, Write };

  /// For the query's receiver, if it has one.
  Members(Query& query, const MemberRules& rules, const Name& name);
  Members(Query& query, const MemberRules& rules) : Members(query, rules, query.name()) {}

  /// Whether a `class` declaration made it.
  static bool isClass(const Holder& holder);
  /// A literal has no class, so the modifier means nothing there.
  static bool isStatic(const Slot& member);
  /// Apart from `this`. No annotation is the same as `Any`.
  static bool haveSameParameters(const Slot& one, const Slot& other);
  /// Both are getters, setters, `right` operators, or none of these.
  static bool areOfOneSort(const Slot& one, const Slot& other);
  static bool isMarkedVirtual(const Slot& method) {
    return method.is(Modifier::Virtual) || method.is(Modifier::Override);
  }
  static bool isAccessor(const Slot& member) { return member.is(Modifier::Get) || member.is(Modifier::Set); }

  /// True if nothing of this name has a modifier or is a `var`, which is the usual case.
  [[nodiscard]] bool isPlain() const { return isPlain_; }
  [[nodiscard]] bool isOnClass() const { return isOnClass_; }
  /// The name of the field that is meant. A private or hiding variable's field has a name that no text can
  /// say.
  [[nodiscard]] const Name& fieldName() const { return *fieldName_; }
  /// The receiver and its ancestors, or for `super` what follows the home.
  [[nodiscard]] Order order() const;

  /// The same from the receiver's declared type on, if it has one, and the rules or the caller go by that.
  [[nodiscard]] Order declaredOrder(bool isWanted = false) const;
  /// The name of the field that a `var` declares.
  [[nodiscard]] const Name& fieldNameOf(const Slot& variable) const;
  /// Whether the name is private here, and the receiver has no such member or keeps it from this code.
  [[nodiscard]] bool isBarred() const { return isBarred_; }
  /// Whether it means a private variable, whose field only its initializer may add.
  [[nodiscard]] bool isBranded() const;

  /// The field in the receiver itself, unless that is a class. `super` sees none.
  [[nodiscard]] std::optional<Slot> ownField() const;
  /// The first field, method or accessor along the order that suits the use. It passes over `ownField`.
  [[nodiscard]] std::optional<Slot> nearest(Use use) const;
  /// The first field that a class along the order holds, whatever methods come before it.
  [[nodiscard]] std::optional<Slot> nearestField() const;
  /// What a read gives that has found this member. Under `missing=hole` it goes on past fields that hold nil.
  [[nodiscard]] Slot pastHoles(Slot found) const;
  /// The nearest `var` that declares the field, if any does.
  [[nodiscard]] const std::optional<Slot>& declaration() const { return declaration_; }
  /// The method that runs in place of one that the declared type has. With overloads, only one with the same
  /// parameters can override it. If classes are given, only those can.
  [[nodiscard]] Slot overrider(const Slot& method, bool hasOverloads,
                               std::span<const Holder> among = {}) const;
  /// The private method of the body in which the query is written, if the receiver has that.
  [[nodiscard]] std::optional<Slot> ownPrivate(Use use) const;

  [[nodiscard]] bool isPrivate(const Slot& member) const { return isPrivate(member, rules_); }
  static bool isPrivate(const Slot& member, const MemberRules& rules);
  /// Whether it is an accessor, static or private, and so can be reached only through a dot.
  static bool needsDot(const Slot& method, const MemberRules& rules) {
    return isAccessor(method) || isStatic(method) || isPrivate(method, rules);
  }
  /// Whether a method or a `var` can be reached at all from here.
  [[nodiscard]] bool canReach(const Slot& member) const;
  /// That, and it suits the use.
  [[nodiscard]] bool counts(const Slot& method, Use use) const;

 private:
  // members.cpp
  [[nodiscard]] std::optional<Slot> fieldIn(const Holder& holder) const;
  [[nodiscard]] std::optional<Slot> memberIn(const Holder& holder, Use use) const;
  [[nodiscard]] std::optional<Slot> search(const Order& holders, Use use) const;
  [[nodiscard]] bool hidesRest(const Holder& holder) const;
  [[nodiscard]] bool isInside(const Slot& member) const;
  bool findMangled(const Name& written);
  [[nodiscard]] const Name& mangled(std::string_view className) const;
  void requireHeir() const;
  // members_declared.cpp
  bool findPrivate();
  void findDeclaration();
  void refuseAmbiguity(const Holder& start, Use use) const;

  Query& query_;
  const MemberRules& rules_;
  const Name& name_;
  const Name* fieldName_;
  /// Under `private=mangled`: the class whose private member is meant, if one is.
  std::string_view mangler_;
  std::optional<Holder> privateHolder_;
  std::optional<Slot> declaration_;
  bool isBarred_ = false;
  bool isPlain_;
  bool isOnClass_;
};

}  // namespace paralox
