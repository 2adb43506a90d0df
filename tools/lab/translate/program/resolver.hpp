#pragma once

#include "paralox/tools/lab/translate/program/program.hpp"

namespace paralox::lab::translation {

/// How the target language finds a variable. The translation leaves that to the language, so the types are
/// only right if the names are resolved in its way.
struct Scoping {
  bool functionWide = false;  ///< A block is no scope.
  bool hoists = false;        ///< A variable is known above its declaration.
  /// A function has its own variable for each name that it assigns, unless it says `nonlocal`.
  bool assignsDeclare = false;
  /// A closure's declaration means the local of that name around it, and a for-in's body is a closure.
  bool joinsOuter = false;
};

/// Links each name to its variable, or makes it a built-in, and each class to its ancestors.
void resolve(Program& program, const Scoping& scoping);

}  // namespace paralox::lab::translation
