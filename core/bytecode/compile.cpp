#include "paralox/core/bytecode/compile.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "paralox/core/bytecode/function_compiler.hpp"

namespace paralox {

Compilation compile(std::string_view text, SourceKind kind, const BindingRules& rules,
                    const Surroundings& surroundings) {
  Compilation result{parse(text, kind), {}, {}, {}};
  result.diagnostics = result.parsed.diagnostics;
  if (!result.diagnostics.empty()) return result;
  result.resolution = resolve(result.parsed.tree, rules, surroundings);
  result.diagnostics = result.resolution.diagnostics;
  if (!result.diagnostics.empty()) return result;

  result.unit.functions.resize(result.resolution.functions.size());
  CompileContext context{result.resolution, rules, UnitBuilder(result.unit),
                         std::vector<Register>(result.resolution.variables.size()), surroundings.observed};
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
      span_(facts.syntax->name.span) {
  const ast::Function& syntax = *facts.syntax;
  function_.name = syntax.name.text;
  function_.span = span_;
  function_.parent = parent != nullptr ? parent->facts_.syntax->id : 0;
  function_.isMethod = syntax.isMethod;
  function_.isInitializer = syntax.isInitializer;
  function_.isLifted = facts.lifted;
  function_.isGeneric = facts.isLoneMethod();
  for (const ast::Parameter& parameter : syntax.parameters) {
    function_.parameters.push_back({std::string(parameter.name.text),
                                    std::string(parameter.annotation ? parameter.annotation->text : "")});
  }
  if (facts.lifted) return;
  if (facts.freeVariables.size() > kMaxFrameSize) tooMany("closure variables");
  for (const Variable* variable : facts.freeVariables) {
    captures_.emplace(variable, static_cast<Register>(captures_.size()));
    const bool isNamed = variable->role != Variable::Role::Home && variable->role != Variable::Role::Type &&
                         variable->role != Variable::Role::Generic;
    function_.captureNames.emplace_back(isNamed ? variable->name : "");
  }
}

void FunctionCompiler::compile(bool yieldsLastValue) {
  const ast::Function& syntax = *facts_.syntax;
  const Register first = reserve(syntax.parameters.size());
  for (std::size_t i = 0; i < syntax.parameters.size(); ++i) {
    initialize(*useOf(syntax.parameters[i].name).variable(), static_cast<Register>(first + i));
  }
  enterScope(syntax.body);
  for (const ast::Stmt* each : syntax.body.statements) {
    if (parent_ == nullptr) function_.statementStarts.push_back(here());
    const auto* last = std::get_if<ast::Evaluate>(&each->node);
    if (yieldsLastValue && each == syntax.body.statements.back() && last != nullptr)
      return leave(last->value);
    statement(*each);
    if (std::holds_alternative<ast::Return>(each->node) && each == syntax.body.statements.back()) return;
  }
  if (parent_ == nullptr) function_.statementStarts.push_back(here());
  span_ = syntax.end;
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
  throw LimitExceeded{
      {span_, "", fmt::format("Too many {} in function: the limit is {}.", things, kMaxFrameSize)}};
}

void FunctionCompiler::emit(const Instruction& instruction) {
  function_.code.push_back(instruction);
  function_.spans.push_back(span_);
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
