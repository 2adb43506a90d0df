#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "paralox/core/bytecode/instruction.hpp"
#include "paralox/core/syntax/source_map.hpp"

namespace paralox {

/// A fault in Paralox itself, never in a user's program.
class InternalError : public std::logic_error {
 public:
  explicit InternalError(const std::string& what) : std::logic_error("Internal error: " + what) {}
};

struct Nil {};
/// What a variable holds before its declaration has run.
struct Unset {};
using Constant = std::variant<Nil, Unset, bool, double, std::string>;

/// Code that assigns a global may be compiled before its declaration is, so its types are kept beside it.
enum class GlobalPart : std::uint8_t {
  Value,
  Annotation,    ///< What each new value is checked against, or unset.
  DeclaredType,  ///< Its annotation, or else the declared type of its initializer.
};

struct GlobalName {
  std::string_view name;
  std::uint32_t version = 0;
  GlobalPart part = GlobalPart::Value;
};

/// The questions that code can have for an object model.
enum class Question : std::uint8_t {
  Read,
  Write,
  Call,
  Send,
  NewClass,
  NewLiteral,
  DefineField,
  DefineMethod,
  DeclareVariable,   ///< `var x = e;` in a body. The argument is a method that evaluates `e` and sets `x`.
  EvaluateVariable,  ///< The same argument again, once the body's methods are there: is it to run now?
  Operator,
  CheckVariable,  ///< For this and the next two, the receiver is an annotation, and the argument a new value.
  CheckField,
  CheckResult,
  Inspect,  ///< `has`, `fields` or `getField`.
  Clone,
  Fetch,  ///< The receiver's slot whose index is the site's `memberCount`. The core answers this itself.
};

/// The name under which a model knows the call of an object, as it knows an operator by its sign.
inline constexpr std::string_view kCallSign = "()";

constexpr bool isCheck(Question question) {
  return question >= Question::CheckVariable && question <= Question::CheckResult;
}

/// A place in the code that asks one of them.
struct SiteInfo {
  Question question = Question::Read;
  std::uint32_t name = 0;
  /// For a class or literal, its parents. The value of a write counts as one.
  std::uint16_t argumentCount = 0;
  bool hasScope = false;
  bool hasHome = false;
  bool isOnThis = false;     ///< The receiver is written as `this`.
  bool initializes = false;  ///< It defines a field, for the `var` whose initializer it is in.
  /// A call of what it reads follows at once, so a method should keep its receiver.
  bool isForCall = false;
  bool onlyFinds = false;  ///< It reads only to fail early if the member is missing. Its value is not used.
  bool namesPrivate = false;       ///< A class body around it declares a private member of its name.
  bool precedesSuperInit = false;  ///< It is on `this`, above its function's `super.init(...)`.
  bool wantsType = false;  ///< It carries out no plan, and only gives the declared type of the result.
  // These two are for the code that a model brings.
  bool passesThis = false;      ///< A plain call whose first argument is `this`, if the callee is a method.
  bool asksWholeModel = false;  ///< It asks as the program's code would, and not as the model's own.
  std::uint32_t memberCount = 0;
  /// The arguments whose declared types follow the arguments in the window.
  std::vector<std::uint8_t> declared = {};
  static constexpr std::uint8_t kReceiver = 255;  ///< Stands for the receiver in that list.

  [[nodiscard]] std::uint32_t windowSize() const {
    return kFirstArgument + argumentCount + static_cast<std::uint32_t>(declared.size());
  }
};

/// Where a new closure gets one of its captures: a register of its maker, or a capture of its maker.
struct CaptureSource {
  bool isCapture;
  std::uint16_t index;
};

struct ParameterInfo {
  std::string name;
  std::string annotation = {};  ///< As written; empty if there is none.
};

/// A variable's register, and the instructions for which it holds the variable or its box.
struct LocalInfo {
  std::string_view name;
  Register reg;
  std::uint32_t from;
  std::uint32_t to;
};

/// What a `Note` instruction tells an observer.
struct NoteInfo {
  enum class Kind : std::uint8_t { Statement, Declare, Read, Assign, BindsGlobal, BindsDynamically };

  Kind kind;
  std::string_view name = {};
  Position declaredAt = kNowhere;
  std::optional<std::uint32_t> global = {};  ///< If set, the declaration is whichever last bound this.
  std::string_view rule = {};
  std::string_view reason = {};
};

/// A member that a method uses on `this` or `super`.
struct UseOfThis {
  std::string_view name;
  bool isCall;
};

struct Function {
  std::string name;  ///< Empty if it is anonymous.
  Span span;
  Position at = kNowhere;                 ///< The same place, in the text that its imports were joined with.
  std::vector<ParameterInfo> parameters;  ///< With `this`, for a method.
  std::uint32_t parent = 0;               ///< The function in which it is written.
  bool isMethod = false;
  bool isInitializer = false;
  bool isLifted = false;
  /// It stands for a local generic function of which it is the only method.
  bool isGeneric = false;
  /// It is a method that a program can get hold of without reading it from an object.
  bool isLooseMethod = false;
  bool isVariable = false;  ///< It is the initializer of a `var` in a class body or literal.
  /// It is a getter, a setter or an operator, and so runs where no call is written.
  bool isImplicit = false;
  bool callsSuperInit = false;
  bool computesSuperArguments = false;  ///< An argument of that call is more than a name or a literal.
  bool startsWithThis = false;          ///< The first thing that it does is to read a member of `this`.
  bool passesThis = false;              ///< It uses `this` other than before a dot.
  bool lacksValue = false;              ///< It stands for a `var` that has no `=`.
  std::optional<std::uint16_t> ownInitArguments;  ///< How many it passes to `this.init`, if it calls that.
  Modifiers modifiers;
  Buffer<std::string_view> modifierNames;  ///< All of them, with those that a model has declared.
  std::string_view result;                 ///< The annotation of its result or variable; empty if none.
  /// For a member: the name of its class, and the first and last position of that class's body.
  std::string_view className;
  Position bodyStart = kNowhere;
  Position bodyEnd = kNowhere;
  /// The modifiers of the classes that it declares, for those that have any, by the place of each.
  std::map<Position, std::vector<std::string_view>> classModifiers;
  std::uint32_t frameSize = kFirstParameter;
  Buffer<CaptureSource> captures;
  Buffer<UseOfThis> usesOfThis;     ///< Empty without `BindingRules::listsUsesOfThis`.
  Buffer<std::uint32_t> ownFields;  ///< The names that it assigns on `this`, for sizing objects.
  /// Where to resume, with the message in the last parameter, when a callee fails.
  std::optional<std::uint32_t> rescue;
  Buffer<Instruction> code;    ///< A machine keeps it only in its own form, as `Code`.
  Buffer<Position> positions;  ///< By instruction.
  /// The instructions whose operands are not in the order of the source, as `a > b` is compiled to `b < a`.
  Buffer<std::uint32_t> swapped;
  Buffer<LocalInfo> locals;
  Buffer<std::string_view> captureNames;  ///< Empty for one that the source does not name.
  /// Of a script's top-level statements, and of its end. Only the first, unless a run may go on after an
  /// error.
  Buffer<std::uint32_t> statementStarts;

  /// Whether it has a modifier that a model has declared.
  [[nodiscard]] bool isMarkedByModel() const {
    return std::any_of(modifierNames.begin(), modifierNames.end(),
                       [](std::string_view word) { return !modifierNamed(word); });
  }
  /// Whether the two have the same such modifiers. If not, neither replaces the other.
  [[nodiscard]] bool isMarkedLike(const Function& other) const {
    const auto isIn = [](const Function& function) {
      return [&words = function.modifierNames](std::string_view word) {
        return modifierNamed(word) || std::find(words.begin(), words.end(), word) != words.end();
      };
    };
    return std::all_of(modifierNames.begin(), modifierNames.end(), isIn(other)) &&
           std::all_of(other.modifierNames.begin(), other.modifierNames.end(), isIn(*this));
  }

  /// How many types its closures are made with: those of its parameters, and then that of its result.
  [[nodiscard]] std::size_t annotationCount() const {
    std::size_t count = result.empty() ? 0 : 1;
    for (const ParameterInfo& parameter : parameters) count += parameter.annotation.empty() ? 0 : 1;
    return count;
  }
};

/// Such as `hit(a: Ice, b)`. A class's name stands as the annotation of `this`.
std::string signatureOf(std::string_view name, const std::vector<ParameterInfo>& parameters,
                        std::string_view className);
inline std::string signatureOf(const Function& function, std::string_view className = {}) {
  return signatureOf(function.name, function.parameters, className);
}

/// A compiled source text. It refers to nothing outside itself, and any machine can load it.
struct Unit {
  std::vector<Function> functions;  ///< The first is the script.
  std::vector<Constant> constants;
  Buffer<std::string_view> names;
  Buffer<GlobalName> globals;
  std::vector<SiteInfo> sites;
  Buffer<NoteInfo> notes = {};
  Buffer<std::uint32_t> typedNames = {};  ///< See `ast::Tree::typedNames`.
  /// It gives the positions their lines, and holds the text of every name that is a view.
  std::shared_ptr<const SourceMap> source = std::make_shared<SourceMap>();
  std::shared_ptr<const void> reasons = {};  ///< It holds the text of those in `notes` that a model gave.
};

}  // namespace paralox
