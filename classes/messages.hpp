#pragma once

#include <optional>

#include "paralox/objmodel/members.hpp"

// The rule `calls=message`, which is Ruby's. An object's fields are for its own methods alone, and all that
// other code can do is to send it a message: `o.x` sends `x`, and `o.x = v` sends `x=`.
//
//     class Door {
//       var width = 90;                    Also answers `width` and `width=`.
//       private var code = 1234;           Answers nothing, so the next line is free to.
//       code() { return this.code; }       On `this`, the name is the field.
//     }
//
// A field that is only assigned gets the accessors that the program has a use for, as a programmer would add
// them.
namespace paralox {

/// One name, for the query's receiver.
class Messages {
 public:
  /// What a name leads to: a method, a getter, a setter, the field, or nothing.
  struct Answer {
    std::optional<Slot> method = {};
    bool isField = false;
  };

  Messages(Query& query, const MemberRules& rules, const Members& members)
      : query_(query), rules_(rules), members_(members) {}

  /// The nearest answer to the message `x`, or to `x=`.
  [[nodiscard]] Answer answer(Members::Use use) const;
  /// Whether the code names the field itself here, and sends no message.
  [[nodiscard]] bool namesField() const;
  /// Whether the receiver's classes declare such a field, or their methods assign it.
  [[nodiscard]] bool hasField() const;

 private:
  /// Whether it is a member of the receiver at all: a class has the static ones, and an instance the others.
  [[nodiscard]] bool isOfReceiver(const Slot& member) const;
  [[nodiscard]] bool isUsedFromOutside(Members::Use use) const;
  [[nodiscard]] bool addsAccessor(const Holder& type, Members::Use use) const;

  Query& query_;
  const MemberRules& rules_;
  const Members& members_;
};

}  // namespace paralox
