#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "paralox/core/syntax/diagnostic.hpp"

namespace paralox {

/// What the compiler decided about a program, as data for a tool to show.
struct Explanation {
  /// One thing that a name can mean.
  struct Meaning {
    enum class Kind : std::uint8_t {
      Local,          ///< A variable or parameter of the function that the name is in.
      Enclosing,      ///< One of an enclosing function, or of a block at top level.
      TopLevel,       ///< One particular top-level declaration.
      BuiltIn,        ///< A built-in, or the generic function that class bodies gave the name.
      GlobalByName,   ///< Whichever global has the name when it is used, else a built-in.
      CallersByName,  ///< The nearest caller's variable of that name, else the global.
      PreviousValue,  ///< What the function's name meant before its declaration ran.
      FunctionItself,
    };
    Kind kind;
    Span declaration;  ///< Its line is 0 where there is none to point at.
  };
  struct Name {
    std::string text;
    Span span;
    bool declares = false;
    bool overwrites = false;  ///< A declaration of a variable that exists already.
    /// With several, the first that has a value at run time is meant.
    std::vector<Meaning> meanings;
    std::string reason = {};  ///< The model's, if it had a say.
  };

  struct FreeVariable {
    enum class Access : std::uint8_t { Copied, Boxed, InFrame };
    std::string name;
    Span declaration;
    Access access;
    std::string reason;  ///< A clause, such as "it is assigned after it is captured".
  };
  struct Instruction {
    std::uint32_t line;
    std::string text;  ///< A jump names its target by its index in the function's code.
    FileName file = {};
  };
  struct Function {
    std::string name;  ///< Empty for an anonymous function, and for the script.
    Span span;
    bool lifted = false;  ///< It has no closure object.
    std::vector<FreeVariable> freeVariables;
    std::vector<Instruction> code;
    std::vector<std::string> modifiers = {};
    bool isVariable = false;  ///< It is the initializer of a `var` in a class body or literal.
  };

  std::vector<Diagnostic> diagnostics;  ///< If there are any, the rest is empty.
  std::vector<Name> names;              ///< Variables only, in source order.
  std::vector<Function> functions;      ///< In source order, after the script.
  std::vector<FileName> imports = {};   ///< In the order in which they finish running.
};

}  // namespace paralox
