#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "paralox/core/bytecode/unit.hpp"

// Values and functions as an observer learns of them. These are copies: they hold no pointer into the heap,
// so they stay true when the collector moves things, and outlive their session. They say what a value is and
// which one it is. How it reads on a screen is up to a view, such as tools/lab/render/value_text.hpp.
namespace paralox {

/// A function as it is written, which all closures of it share.
struct FunctionInfo {
  enum class Kind : std::uint8_t {
    Program,
    BuiltIn,
    Model,  ///< Written in a model's script.
  };

  Kind kind = Kind::Program;
  std::string name;  ///< Empty if it is anonymous.
  /// Its identity: the file and offset of its name, which are the same in every run of the program. A
  /// built-in has none, and goes by its name.
  Span declaration = {};
  std::vector<ParameterInfo> parameters = {};  ///< With `this`, for a method.
  std::vector<std::string> captures = {};      ///< The variables that its closures take with them.
  std::vector<std::string> modifiers = {};
  std::string result = {};  ///< The annotation of its result or variable, if any.
  bool isVariable = false;  ///< It is the initializer of a `var` in a class body or literal.
};

struct ValueInfo {
  enum class Kind : std::uint8_t {
    Unset,  ///< What a variable holds before its declaration has run.
    Nil,
    False,
    True,
    Number,
    String,
    Word,
    List,
    Map,
    Object,    ///< One without a name.
    Named,     ///< A class, or the object that a `class` declaration makes under prototypes.
    Function,  ///< A closure or a built-in.
    Generic,
  };
  /// Tells objects, classes, closures and generic functions apart within one run. The same number in another
  /// run means nothing. It is 0 for other values, and in a session that nobody observes.
  using Id = std::uint32_t;

  Kind kind = Kind::Nil;
  bool isCut = false;  ///< A string, list or map has more in it than is kept here.
  Id id = 0;
  /// A number's value. For an `Object`, 1 if it is the first that the run made, and so on; 0 if not known.
  double number = 0;
  /// A string's characters; the name of a word, class or function; or an object's nearest named ancestor.
  std::string text = {};
  std::shared_ptr<const FunctionInfo> function = {};
  /// The first items of a list, the first keys and values of a map in turn, or a bound method's receiver.
  /// A list or map among them has no parts of its own.
  std::vector<ValueInfo> parts = {};

  [[nodiscard]] bool isFunction() const { return kind == Kind::Function || kind == Kind::Generic; }
  [[nodiscard]] bool isCollection() const { return kind == Kind::List || kind == Kind::Map; }
  [[nodiscard]] bool isObject() const { return kind == Kind::Object || kind == Kind::Named; }
  /// Null unless it is a bound method.
  [[nodiscard]] const ValueInfo* receiver() const {
    return isFunction() && !parts.empty() ? parts.data() : nullptr;
  }
};

}  // namespace paralox
