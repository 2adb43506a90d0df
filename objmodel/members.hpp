#pragma once

#include <optional>

#include "paralox/core/model/query.hpp"
#include "paralox/objmodel/variant.hpp"

// What the modifiers of a member mean for a search. Every model goes up an order of ancestors and takes the
// first member that it finds. These say which members count on the way:
//
//     class Account {
//       static var count = 0;      Counts if the receiver is a class. The rule `statics` may let instances
//       see it. private check() { }        Counts only for code in this body, and for that code it comes
//       before all others. get total() { }            Counts for a read or a call, and `set total(v)` for an
//       assignment. right *(k) { }             Counts only if the object is on the right of the `*`.
//     }
namespace paralox {

/// The rules that decide it, as plain values.
struct MemberRules {
  explicit MemberRules(const Settings& settings);

  bool sharesFields;         ///< The rule `fields`.
  bool instancesSeeStatics;  ///< The rule `statics`.
  bool writesHolder;         ///< The rule `write`.
  bool asksRightOperand;     ///< The rule `operands`.
  /// A class is one object, and answers to all of its members. Otherwise it answers only to the static ones.
  bool classIsPrototype = false;
  bool inherits = true;  ///< If not, an object has only its own slots.
};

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
  static bool isAccessor(const Slot& member) { return member.is(Modifier::Get) || member.is(Modifier::Set); }

  /// True if nothing of this name has a modifier or is a `var`, which is the usual case.
  [[nodiscard]] bool isPlain() const { return isPlain_; }
  [[nodiscard]] bool isOnClass() const { return isOnClass_; }
  /// The name of the field that is meant. A private variable's field has a name that no other code can say.
  [[nodiscard]] const Name& fieldName() const { return *fieldName_; }
  /// The receiver and its ancestors, or for `super` what follows the home.
  [[nodiscard]] Order order() const;

  /// The field in the receiver itself, unless that is a class. `super` sees none.
  [[nodiscard]] std::optional<Slot> ownField() const;
  /// The first field, method or accessor along the order that suits the use. It passes over `ownField`.
  [[nodiscard]] std::optional<Slot> nearest(Use use) const;
  /// The nearest `var` that declares the field, if any does.
  [[nodiscard]] std::optional<Slot> declaration() const;
  /// The private method of the body in which the query is written, if the receiver has that.
  [[nodiscard]] std::optional<Slot> ownPrivate(Use use) const;

  /// Whether a method or a `var` can be reached at all from here.
  [[nodiscard]] bool canReach(const Slot& member) const;
  /// That, and it suits the use.
  [[nodiscard]] bool counts(const Slot& method, Use use) const;

 private:
  void findPrivate();
  [[nodiscard]] std::optional<Slot> fieldIn(const Holder& holder) const;
  [[nodiscard]] std::optional<Slot> memberIn(const Holder& holder, Use use) const;

  Query& query_;
  const MemberRules& rules_;
  const Name& name_;
  const Name* fieldName_;
  std::optional<Holder> privateHolder_;
  bool isPlain_;
  bool isOnClass_;
};

}  // namespace paralox
