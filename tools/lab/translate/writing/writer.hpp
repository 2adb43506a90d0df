#pragma once

#include <fmt/format.h>

#include <optional>

#include "paralox/tools/lab/translate/program/queries.hpp"
#include "paralox/tools/lab/translate/writing/names.hpp"
#include "paralox/tools/lab/translate/writing/phrasebook.hpp"

namespace paralox::lab::translation {

/// The plain facts about a language's text.
struct Dialect {
  std::string_view title;  ///< For messages.
  std::string_view commentMark;
  std::size_t indent = 2;
  std::string_view controlEscape = "\\x{:02x}";  ///< For a control character in a string.
  std::string_view phrasebook;
  std::string_view keywords;                ///< No name at all can be one of these words.
  std::string_view reservedVariables = {};  ///< What the translation itself relies on.
  std::string_view reservedMembers = {};    ///< What the language gives a meaning.
  std::string_view helperPrefix = {};       ///< If the helpers are in a class of their own.
  bool hasIntegers = false;                 ///< `1` is not a double.
  bool hasCompoundAssignment = true;
  bool assignmentIsValue = true;
  bool callsMakeChildren =
      false;  ///< Under its preset, though not in the language, any object can be called.
  bool membersHideHelpers = false;  ///< In a method, a bare name may mean a member.
};

/// An operand of a phrase.
struct Operand {
  Code code;
  Type type = {};
  const Expr* expr = nullptr;
};
using OperandList = std::vector<Operand>;

/// Prints a program. This class does what all the languages share, with the help of a phrasebook, and a
/// subclass for each says how its classes, functions and statements look. Any method may throw `Refusal`.
class Writer {
 public:
  Writer(const Program& source, const Dialect& language);
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  virtual ~Writer() = default;

  std::string write();

 protected:
  using E = Expr::Kind;
  using S = Stmt::Kind;
  using Role = Variable::Role;

  /// Makes a function the current one while it lives.
  class Inside {
   public:
    Inside(Writer& writer, const Function& inner) : writer_(writer), outer_(writer.current) {
      writer.current = &inner;
    }
    Inside(const Inside&) = delete;
    Inside& operator=(const Inside&) = delete;
    ~Inside() { writer_.current = outer_; }

   private:
    Writer& writer_;
    const Function* outer_;
  };

  // writer.cpp: names, helpers and refusals
  virtual std::string file() = 0;
  /// Refuses with "LANGUAGE has no WHAT."
  [[noreturn]] void lacks(std::uint32_t line, std::string_view what, std::string cure) const;
  /// A name that the language gives a meaning by its form, such as `__x`.
  [[nodiscard]] virtual bool isSpecial(const std::string& /*name*/) const { return false; }
  std::string spelled(const std::string& name, bool isReserved);
  virtual std::string nameOf(const Variable& variable);
  virtual std::string memberName(const std::string& name);
  std::string helper(std::string_view name);
  /// Those that are used.
  std::string helpers();
  /// A class around the current code declares it private.
  [[nodiscard]] bool isPrivateHere(const std::string& name) const;
  /// Whether a variable's value needs the class itself, so that a target which goes down a class body in
  /// order must set the variables last.
  [[nodiscard]] static bool setsVariablesLast(const Class& owner);
  /// Refuses the members that have one of these modifiers.
  void refuseModifiers(const Class& owner, std::initializer_list<Modifier> modifiers,
                       bool operatorsToo) const;
  [[nodiscard]] virtual bool hasQualifiers() const { return false; }
  [[nodiscard]] virtual bool hasOperatorFunctions() const { return false; }

  // write_phrases.cpp
  Operand operand(const Expr& expr) { return {value(expr), expr.type, &expr}; }
  OperandList operands(Operands all);
  std::optional<Code> tryPhrase(std::string_view name, const OperandList& all, bool isNegated = false,
                                const Expr* site = nullptr);
  Code phrase(std::string_view name, const OperandList& all, std::uint32_t line, bool isNegated = false,
              const Expr* site = nullptr);
  /// The operand, ready for a place of that type.
  virtual Code fitted(const Operand& from, const Type& /*to*/) { return from.code; }
  virtual Code exact(const Operand& from) { return from.code; }
  Code asItem(const Operand& from, const Slot* items) {
    return fitted({exact(from), from.type, from.expr}, typeIn(items));
  }
  virtual std::string typeName(const Type& /*type*/, std::uint32_t /*line*/) { return {}; }
  virtual std::string callText(const std::string& callee, const Texts& arguments);
  virtual Code builtin(const Expr& call);
  /// A callee or a receiver.
  virtual std::string receiver(const Expr& expr);

  // write_expressions.cpp
  virtual Code value(const Expr& expr);
  /// In the target's own truth.
  virtual Code condition(const Expr& expr, bool isNegated);
  Code condition(const Expr& expr) { return condition(expr, false); }
  Texts values(Operands all);
  virtual Code number(const Expr& literal);
  virtual Code quoted(const std::string& text);
  virtual Code variable(const Expr& name) { return {nameOf(*name.variable)}; }
  virtual Code binary(const Expr& node, const OperandList& both, bool isNegated);
  virtual Code choice(const Expr& whole, const Code& test, const Operand& ifTrue, const Operand& ifFalse);
  Code logical(const Expr& node);
  virtual Code get(const Expr& node) = 0;
  virtual Code send(const Expr& node) = 0;
  virtual Code call(const Expr& node) = 0;
  /// Whether it makes an instance. Refuses a callee that is only sometimes a class.
  [[nodiscard]] bool constructs(const Expr& node) const;
  virtual Code index(const Expr& node);
  Code assign(const Expr& node);
  virtual Code store(const Expr& target, const Operand& source);
  virtual Code list(const Expr& node);
  virtual Code lambda(const Function& function) = 0;
  virtual Code object(const Expr& node);
  /// A statement that gives a new local its value.
  virtual std::string temporary(const std::string& name, const Operand& source);

  // write_statements.cpp
  [[nodiscard]] std::string comment(const std::string& text) const;
  [[nodiscard]] std::string remarked(std::string text, const std::string& remark) const;
  [[nodiscard]] std::string indent(std::string_view text) const { return indented(text, dialect.indent); }
  /// What `write` gives, after the statements that it has put in `hoisted`.
  std::string withHoisted(const std::function<std::string()>& write);
  virtual std::string statements(const Statements& body);
  std::string statement(const Stmt& stmt);
  /// Each with its comments.
  std::string members(const Class& owner, const std::function<std::string(const Member&)>& write,
                      bool variablesLast = false);
  Texts parameterNames(const Function& function);
  virtual std::string evaluate(const Expr& expr) { return value(expr).text; }
  virtual std::string returns(const Stmt& stmt) = 0;
  virtual std::string declare(const Stmt& stmt) = 0;
  virtual std::string function(const Stmt& stmt) = 0;
  virtual std::string declareClass(const Stmt& stmt) = 0;
  virtual std::string block(const Stmt& stmt) { return statements(stmt.body); }
  virtual std::string branch(const Stmt& stmt) = 0;
  virtual std::string loop(const Stmt& stmt) = 0;
  virtual std::string forIn(const Stmt& stmt) = 0;
  virtual std::string jump(const Stmt& stmt) = 0;
  virtual std::string nonlocal(const Stmt& /*stmt*/) { return {}; }
  /// An `if` and its `else if`s. `otherwise` of the last is the `else`.
  static std::vector<const Stmt*> clausesOf(const Stmt& first);
  /// The same for a language whose clauses start with words, and have no brackets.
  struct BranchWords {
    std::string_view elseIf;
    std::string_view afterCondition;
  };
  std::string clauses(const Stmt& stmt, const BranchWords& words);
  /// The head, and the text indented under it.
  virtual std::string suite(const std::string& head, const std::string& text) {
    return lines({head, indent(text)});
  }
  Code loopCondition(const Stmt& stmt);
  /// That of the innermost loop as a statement, for a language whose `for` is a `while`.
  std::string increment();
  Code sequence(const Stmt& stmt) { return phrase("each", {operand(*stmt.value)}, stmt.line); }

  const Program& program;
  const Dialect dialect;
  Names names;
  Facts facts;
  const Function* current;
  std::vector<const Stmt*> loops;
  Texts hoisted;  ///< Statements that must come before the one that is being written.

 private:
  void noteFacts();
  void check();
  Code fillHole(char letter, const Operand& from, const OperandList& all);
  std::string bareStatement(const Stmt& stmt);

  Phrasebook book_;
  std::map<std::string, std::string, std::less<>> helperNames_;
  std::map<const Expr*, Code> pinned_;  ///< The parts of a compound assignment's target, which it uses twice.
};

}  // namespace paralox::lab::translation
