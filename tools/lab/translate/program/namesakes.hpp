#pragma once

#include "paralox/tools/lab/translate/program/queries.hpp"

// Lox writes `o.x` for a field, a getter and a method alike. Some languages spell each in its own way, so
// their writers must know which it is, for every class that `o` can have.
namespace paralox::lab::translation {

/// What a class or its instances have under one name.
struct Namesakes {
  Namesakes(const Class& type, std::string_view name, bool isOnClass);

  [[nodiscard]] bool hasField() const { return variable != nullptr || isAssigned; }

  std::vector<const Member*> all;    ///< Nearest first.
  const Member* variable = nullptr;  ///< The nearest `var`.
  const Member* reader = nullptr;    ///< The nearest method or getter.
  bool hasMethod = false;
  bool hasAccessor = false;
  bool isAssigned = false;  ///< A method assigns it on `this`.
};

struct Receiver {
  const Class* type;
  bool isClass;  ///< It is that class itself, and not an instance.
};

/// All that the expression can be. For `this`, those are the classes below its own that have instances.
std::vector<Receiver> receiversOf(const Expr& receiver);

}  // namespace paralox::lab::translation
