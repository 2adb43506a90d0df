#pragma once

#include <optional>
#include <span>
#include <vector>

#include "paralox/core/binding/resolution.hpp"
#include "paralox/core/compiler/unit_builder.hpp"
#include "paralox/core/support/hash_map.hpp"

namespace paralox {

/// What the compilers of all functions in one source text share.
struct CompileContext {
  const ast::Tree& tree;
  const Resolution& resolution;
  const BindingRules& rules;
  Budget& budget;
  UnitBuilder unit;
  std::vector<Register> registers;  ///< By variable; 0 until it has one.
  bool observed;
  bool resumable;
  HashMap<Symbol, std::uint32_t> privateNames = {};  ///< How often the open class bodies declare each.
};

/// A function is too large for the instruction set.
struct LimitExceeded {
  Diagnostic diagnostic;
};

/// Turns one function into register code. Registers are handed out as a stack.
class FunctionCompiler {
 public:
  FunctionCompiler(CompileContext& context, const FunctionFacts& facts, const FunctionCompiler* parent);
  /// `yieldsLastValue` makes a script return the value of its last statement, if that is an expression.
  void compile(bool yieldsLastValue = false);

 private:
  /// The jumps that wait for one target.
  using Label = std::vector<std::uint32_t>;
  struct OpenLoop {
    Label breaks;
    Label continues;
    std::uint32_t dynamicBindings;
  };
  /// Gives back, when it ends, the registers that were taken while it lived.
  class Temporaries {
   public:
    explicit Temporaries(FunctionCompiler& compiler) : top_(compiler.top_), saved_(top_) {}
    ~Temporaries() { top_ = saved_; }
    Temporaries(const Temporaries&) = delete;
    Temporaries& operator=(const Temporaries&) = delete;

   private:
    std::uint32_t& top_;
    std::uint32_t saved_;
  };
  /// Where a value must end up. A scratch register may also hold steps on the way; a variable may not.
  struct Target {
    Register reg;
    bool isScratch = true;
    Register type = 0;  ///< If set, it gets the value's declared type, or what is no type if there is none.
  };
  /// A value, and its declared type if the model is to be told of one.
  struct Typed {
    Register reg;
    Register type = 0;
    bool isThis = false;
  };
  /// The registers that hold the types with which a variable is declared; 0 for none.
  struct DeclaredTypes {
    Register annotation;
    Register declared;
  };

  // compile.cpp
  void body(bool yieldsLastValue);
  Register reserve(std::size_t count = 1);
  void emit(const Instruction& instruction);
  void emitJump(Label& label, const Instruction& instruction);
  void land(const Label& label, std::optional<std::uint32_t> target = {});
  [[nodiscard]] std::uint32_t here() const { return function_.code.size(); }
  void move(Register to, Register from);
  template <class Value>
  void loadConstant(Register to, Value value) {
    emit({.op = Op::LoadConstant, .a = to, .k = unit_.constant(value)});
  }
  [[noreturn]] void tooMany(const char* things) const;

  // compile_variables.cpp
  /// Where a variable, or its box, is kept: `hops` declarers out, in a register or a closure.
  struct Location {
    Register hops;
    bool isCapture;
    Register index;
  };
  [[nodiscard]] Use useOf(const ast::Name& name) const { return context_.resolution.useOf(name); }
  [[nodiscard]] std::string_view nameOf(const Variable& variable) const {
    return context_.tree.map->spelling(variable.name);
  }
  [[nodiscard]] InternalError lost(const Variable& variable) const;
  [[nodiscard]] bool isInGlobal(const Variable& variable) const;
  [[nodiscard]] Location locate(const Variable& variable) const;
  [[nodiscard]] Register hopsTo(const FunctionFacts& declarer) const;
  [[nodiscard]] std::optional<Register> plainRegister(const Use& use) const;
  [[nodiscard]] std::optional<Register> assignableRegister(const Use& use) const;
  std::uint32_t globalOf(const Variable& variable, GlobalPart part = GlobalPart::Value);
  Register place(const Variable& variable, Register reg);
  Register fetchCell(const Variable& variable, Register scratch);
  void load(const Variable& variable, Register to);
  void store(const Variable& variable, Register from);
  void loadUse(const Use& use, Target to, bool mustBeSet = true);
  void storeUse(const Use& use, Register from);
  void initialize(const Variable& variable, Register reg);
  void startUnset(const Variable& variable, Register reg);
  Register registerToDefine(const Use& declaration);
  void define(const Use& declaration, Register value, DeclaredTypes types = {0, 0});
  [[gnu::noinline]] void unbindDownTo(std::uint32_t count);

  // compile_types.cpp
  [[nodiscard]] bool mayBeAnnotated(const Variable& variable) const;
  void checkAgainst(Register annotation, Register value, Question question, Symbol name);
  void check(const Variable& variable, Register value);
  [[gnu::noinline]] Register checkResult(const ast::Expr& value, Question question);
  Register registerForType(const Variable* type);
  void defineTypes(const Variable& variable, DeclaredTypes types);
  void bindAnnotation(const Variable& variable);
  void loadType(const Use& use, Register to);
  Typed typedOperand(const ast::Expr& expression, bool wantsType, ast::Effects later = {},
                     std::optional<Register> scratch = {});

  // compile_notes.cpp
  [[nodiscard]] bool isNoted(const Variable& variable) const;
  void note(NoteInfo::Kind kind, const Variable& variable, Register value,
            const ModelsReason* reason = nullptr);
  [[nodiscard]] Resolution::Capture captureOf(const Variable& variable) const;
  void noteStatement();
  void openLocal(const Variable& variable, Register reg);
  void closeLocals(std::size_t first);

  // compile_declarations.cpp
  void presetGlobals();
  void enterScope(const ast::Block& block);
  Register annotations(const FunctionFacts& facts);
  void closure(const FunctionFacts& facts, Register to, Register annotationWindow,
               const Variable* ownName = nullptr);
  Register copyBox(const Variable& variable);
  void anonymousClosure(const ast::Function& syntax, Register to, bool isLoose);
  void newGeneric(const Variable& generic);
  void declareFunction(const ast::Function& syntax);
  void declareMethod(const FunctionFacts& facts, const Use& name);
  void declareVariable(const ast::Var& node, bool isNoted);

  // compile_members.cpp
  void create(const ast::Body& body, Question question, Symbol name, Register to, const Use& earlier = {});
  void declareClass(const ast::Class& node);
  void members(const ast::Body& body, Symbol className, Register holder);
  void offer(Question question, const ast::Member& member, Register value, Register holder);
  [[gnu::noinline]] void initializer(const ast::Member& variable);

  // compile_loops.cpp
  template <class Turn, class Test>
  void loop(const ast::Block& start, bool testsFirst, Turn turn, Test test);
  void renew(const ast::Block& start);
  Register saveCounter(const ast::Block& start);

  // compile_statements.cpp
  // What is `noinline` would add its locals to a frame that every level of nesting has, and a browser's stack
  // is small.
  [[gnu::noinline]] void takeParameters();
  [[gnu::noinline]] void finishCode();
  void statement(const ast::Stmt& node);
  void leave(const ast::Expr* value);
  [[gnu::noinline]] void leave(const ast::Logical& value);
  void leaveScope(std::uint32_t outerBindings, std::size_t outerLocals);
  void visit(const ast::Evaluate& node) { discard(*node.value); }
  void visit(const ast::Print& node);
  void visit(const ast::Return& node) { leave(node.value); }
  void visit(const ast::Var& node) { declareVariable(node, true); }
  void visit(const ast::Fun& node);
  void visit(const ast::Class& node);
  void visit(const ast::Block& node);
  void visit(const ast::If& node);
  void visit(const ast::Loop& node);
  void visit(const ast::Leave& node);
  void visit(const ast::ForIn& node);
  static void visit(const ast::Nonlocal& /*node*/) {}
  static void visit(const ast::Import& /*node*/) {}  // The file's statements stand just before it.

  // compile_expressions.cpp
  std::uint32_t constantOf(const ast::Literal& literal);
  void into(const ast::Expr& expression, Target to);
  Register operand(const ast::Expr& expression, ast::Effects later = {},
                   std::optional<Register> scratch = {});
  void discard(const ast::Expr& expression);
  Register scratchFor(Target to) { return to.isScratch ? to.reg : reserve(); }
  Register assign(const ast::Assign& node);
  Register assign(const ast::Store& node);
  [[nodiscard]] bool wantsLeftType(const ast::Step& node) const;
  Typed prefix(const ast::Chain& chain, Register scratch);
  [[gnu::noinline]] Typed middleSteps(const ast::Chain& chain, bool skipsFirst, Typed left, Register scratch);
  /// `isCalled` says that the next step is a call.
  void step(const ast::Step& node, Typed left, Target to, bool isCalled = false);
  [[gnu::noinline]] bool shortcut(const ast::Chain& chain, Register to, Register scratch);
  void visit(const ast::Conditional& node, Target to);
  void visit(const ast::Literal& node, Target to);
  void visit(const ast::Word& node, Target to);
  [[nodiscard]] bool isEarlyThis(const ast::Name& name) const;
  void visit(const ast::Name& node, Target to);
  void visit(const ast::Unary& node, Target to);
  void visit(const ast::Logical& node, Target to);
  void visit(const ast::Chain& node, Target to);
  void visit(const ast::Super& node, Target to);
  void visit(const ast::Assign& node, Target to) { move(to.reg, assign(node)); }
  void visit(const ast::Store& node, Target to) { move(to.reg, assign(node)); }
  void visit(const ast::List& node, Target to);
  void visit(const ast::Lambda& node, Target to);
  void visit(const ast::Object& node, Target to);

  // compile_look_ups.cpp
  Register arguments(const ast::NodeList<ast::Expr>& values);
  Register typedArguments(const ast::NodeList<ast::Expr>& values, SiteInfo& site);
  void passType(SiteInfo& site, std::uint8_t argument, Register type);
  void lookUp(const ast::Step& node, Typed subject, Target to, const ast::Super* super = nullptr,
              bool isCalled = false);
  SiteInfo siteFor(Question question, const ast::Step& node, Typed subject, const ast::Super* super);
  void ask(SiteInfo site, const ast::Step& node, Typed subject, Target to, const ast::Super* super);
  void write(const ast::Step& place, Typed object, Register value);

  // compile_operators.cpp
  [[nodiscard]] bool passesOperandTypes() const;
  [[nodiscard]] const Variable* scopeOf(Position at, Operator op) const;
  [[nodiscard]] bool mayNeedSite(const ast::Chain& chain, const ast::Step& node) const;
  void emitSwapped(const Instruction& instruction);
  void binary(TokenKind sign, Position at, Typed left, const ast::Expr& other, Register to);
  void operate(Operator op, const Instruction& plain, std::initializer_list<Typed> operands);

  // compile_conditions.cpp
  /// Jumps to `label` if the condition's truth is `when`.
  void branch(const ast::Expr& condition, bool when, Label& label);
  void branch(const ast::Logical& condition, bool when, Label& label);
  void compare(const ast::Chain& chain, bool when, Label& label);

  CompileContext& context_;
  UnitBuilder& unit_;
  const FunctionFacts& facts_;
  const FunctionCompiler* parent_;
  Function& function_;
  HashMap<const Variable*, Register> captures_;
  std::vector<OpenLoop> loops_;
  std::vector<std::size_t> openLocals_;
  std::uint32_t top_ = kFirstParameter;
  std::uint32_t dynamicBindings_ = 0;
  Position at_;  ///< Of the next instruction.
};

bool isEquality(const ast::Expr& expression);

/// The expression, if it is a number literal, or null.
inline const ast::Literal* numberIn(const ast::Expr& expression) {
  return expression.token == TokenKind::Number ? expression.as<ast::Literal>() : nullptr;
}

}  // namespace paralox
