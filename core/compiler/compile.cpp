// From source text to bytecode: parse, resolve the names, then compile each function. The code is for a
// register machine, so `a + b` is one instruction that names its operands, where clox's stack machine takes
// three. The other compile_*.cpp files each hold one subject of `FunctionCompiler`.

#include "paralox/core/compiler/compile.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "paralox/core/compiler/function_compiler.hpp"
#include "paralox/core/syntax/notes/notes.hpp"

namespace paralox {

Compilation compile(std::string_view text, SourceKind kind, const BindingRules& rules,
                    const Surroundings& surroundings, Budget budget, const FileName& file,
                    const ImportAccess& access) {
  Compilation result;
  result.parsed = parseWithImports(text, kind, budget, file, access, result.imports);
  const ast::Tree& tree = result.parsed.tree;
  result.diagnostics = result.parsed.diagnostics;
  if (!result.diagnostics.empty()) return result;
  result.resolution = resolve(tree, rules, surroundings, budget);
  result.diagnostics = result.resolution.diagnostics;
  notes::explainNames(text, result.diagnostics);
  if (!result.diagnostics.empty()) return result;

  budget.take(price::kFunction * tree.functionCount);
  result.unit.functions.resize(tree.functionCount);
  result.unit.source = tree.map;
  result.unit.reasons = result.resolution.reasons;
  CompileContext context{tree,
                         result.resolution,
                         rules,
                         budget,
                         UnitBuilder(result.unit, budget),
                         std::vector<Register>(result.resolution.variables().size()),
                         surroundings.observed,
                         surroundings.resumable};
  for (const Symbol name : tree.typedNames) result.unit.typedNames.push_back(context.unit.name(name));
  try {
    FunctionCompiler(context, result.resolution.functions.front(), nullptr)
        .compile(kind == SourceKind::Entry);
  } catch (const LimitExceeded& limit) {
    result.diagnostics.push_back(limit.diagnostic);
  }
  return result;
}

FunctionCompiler::FunctionCompiler(CompileContext& context, const FunctionFacts& facts,
                                   const FunctionCompiler* parent)
    : context_(context),
      unit_(context.unit),
      facts_(facts),
      parent_(parent),
      function_(unit_.function(facts.syntax->id)),
      at_(facts.syntax->at) {
  const ast::Tree& tree = context.tree;
  const ast::Function& syntax = *facts.syntax;
  const auto copyOf = [&](const ast::Name* name) {
    const std::string_view text = name != nullptr ? tree.text(*name) : "";
    context.budget.take(text.size());
    return std::string(text);
  };
  function_.name = copyOf(syntax.name);
  function_.span = tree.span(syntax);
  function_.at = syntax.at;
  function_.parent = parent != nullptr ? parent->facts_.syntax->id : 0;
  function_.isMethod = syntax.isMethod;
  function_.isInitializer = syntax.isInitializer;
  function_.isLifted = facts.lifted;
  function_.isGeneric = facts.isLoneMethod();
  function_.isVariable = syntax.variable != nullptr;
  function_.isImplicit = syntax.modifiers.has(Modifier::Get) || syntax.modifiers.has(Modifier::Set) ||
                         ast::operatorNamed(syntax.name->symbol);
  function_.modifiers = syntax.modifiers;
  for (const ast::Name& modifier : syntax.modifierNames)
    function_.modifierNames.push_back(tree.text(modifier));
  function_.callsSuperInit = facts.superInitAt != kNowhere;
  function_.computesSuperArguments = facts.computesSuperArguments;
  context.budget.take(price::kLocal * facts.usesOfThis.size());
  for (const ast::Step* use : facts.usesOfThis)
    function_.usesOfThis.push_back({tree.text(*use->name()), use->kind == ast::Kind::Send});
  if (facts.ownInit != nullptr)
    function_.ownInitArguments = static_cast<std::uint16_t>(facts.ownInit->operands.size());
  function_.passesThis = facts.passesThis;
  function_.lacksValue = syntax.variable != nullptr && syntax.variable->value == nullptr;
  if (facts.result != nullptr) function_.result = tree.text(*syntax.result);
  function_.parameters.reserve(syntax.parameters.size());
  for (const ast::Parameter& parameter : syntax.parameters) {
    context.budget.take(price::kParameter);
    function_.parameters.push_back(
        {copyOf(parameter.name), copyOf(facts.isAnnotated ? parameter.annotation.get() : nullptr)});
  }
  if (facts.lifted) return;
  if (facts.freeVariables.size() > kMaxFrameSize) tooMany("closure variables");
  for (const Variable* variable : facts.freeVariables) {
    captures_.emplace(variable, static_cast<Register>(captures_.size()));
    const bool isNamed = variable->role != Variable::Role::Home && variable->role != Variable::Role::Type &&
                         variable->role != Variable::Role::Generic &&
                         variable->role != Variable::Role::Forward;
    function_.captureNames.push_back(isNamed ? nameOf(*variable) : "");
  }
}

void FunctionCompiler::compile(bool yieldsLastValue) {
  takeParameters();
  if (const ast::Member* variable = facts_.syntax->variable) {
    initializer(*variable);
  } else {
    body(yieldsLastValue);
  }
  finishCode();
}

void FunctionCompiler::takeParameters() {
  Register reg = reserve(function_.parameters.size());
  for (const ast::Parameter& parameter : facts_.syntax->parameters)
    initialize(*useOf(*parameter.name).variable(), reg++);
}

void FunctionCompiler::finishCode() {
  const Instruction* first = std::find_if(function_.code.begin(), function_.code.end(),
                                          [](const Instruction& each) { return each.op != Op::Note; });
  function_.startsWithThis = function_.isMethod && first->op == Op::GetField && first->c == kFirstParameter;
  function_.code.shrink_to_fit();
  function_.positions.shrink_to_fit();
  function_.locals.shrink_to_fit();
}

void FunctionCompiler::body(bool yieldsLastValue) {
  const ast::Block& block = *facts_.syntax->body;
  const auto startStatement = [&] {
    if (parent_ != nullptr || !(context_.resumable || function_.statementStarts.empty())) return;
    context_.budget.take(price::kOffset);
    function_.statementStarts.push_back(here());
  };
  if (parent_ == nullptr) presetGlobals();
  enterScope(block);
  for (const ast::Stmt& each : block.statements) {
    startStatement();
    const bool isLast = &each == &block.statements.back();
    if (const auto* last = each.as<ast::Evaluate>(); yieldsLastValue && isLast && last != nullptr)
      return leave(last->value);
    statement(each);
    if (isLast && each.kind == ast::Kind::Return) return;
  }
  startStatement();
  at_ = facts_.syntax->end;
  leave(nullptr);
}

Register FunctionCompiler::reserve(std::size_t count) {
  const auto first = static_cast<Register>(top_);
  top_ += static_cast<std::uint32_t>(count);
  if (top_ > kMaxFrameSize) tooMany("local variables");
  function_.frameSize = std::max(function_.frameSize, top_);
  return first;
}

void FunctionCompiler::tooMany(const char* things) const {
  throw LimitExceeded{{context_.tree.map->spanAt(at_), "",
                       fmt::format("Too many {} in function: the limit is {}.", things, kMaxFrameSize)}};
}

void FunctionCompiler::emit(const Instruction& instruction) {
  context_.budget.take(price::kInstruction);
  function_.code.push_back(instruction);
  function_.positions.push_back(at_);
}

void FunctionCompiler::emitJump(Label& label, const Instruction& instruction) {
  label.push_back(here());
  emit(instruction);
}

void FunctionCompiler::land(const Label& label, std::optional<std::uint32_t> target) {
  for (const std::uint32_t jump : label) function_.code[jump].target = target.value_or(here());
}

void FunctionCompiler::move(Register to, Register from) {
  if (to != from) emit({Op::Move, to, from});
}

}  // namespace paralox
